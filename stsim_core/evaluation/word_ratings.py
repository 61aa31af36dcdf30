"""The six word measures against people's ratings of word pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER, Settings
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.pair_rows import read_pairs
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses, closest, sense_table
from stsim_core.evaluation.graded import correlation
from stsim_core.evaluation.intervals import Estimate
from stsim_core.lexicon import wordnet


@dataclass(frozen=True)
class RatingSet:
    title: str
    file: str
    top: int  # of the raters' scale, which starts at 0
    credit: str


RATING_SETS = {
    "rg-65": RatingSet("RG-65", "EN-RG-65.txt", 4, "Rubenstein and Goodenough 1965"),
    "wordsim-353": RatingSet(
        "WordSim-353",
        "EN-WS-353-SIM.txt",
        10,
        "Finkelstein et al. 2002; the similarity part, as chosen by Agirre et al. 2009",
    ),
}


@dataclass(frozen=True, eq=False)
class Rated:
    """Arrays by pair. People rated words, not senses, so a pair scores as its closest senses."""

    words: tuple[tuple[str, str], ...]
    ratings: Floats
    values: Mapping[str, Floats]  # by measure
    first_senses: Mapping[str, Floats]  # by measure: the value for each word's first sense
    senses: Mapping[str, tuple[tuple[str, str], ...]]  # by measure: the closest two
    unknown: tuple[tuple[str, str], ...]  # left out, as WordNet lacks one of the words

    def correlation(self, measure: str, kind: str, first_senses: bool = False) -> Estimate:
        values = (self.first_senses if first_senses else self.values)[measure]
        return correlation(values, self.ratings, kind)


def rated(name: str, settings: Settings = PAPER) -> Rated:
    return score_ratings(CORPORA["word-pairs"].read(RATING_SETS[name].file), settings.ic)


@lru_cache(maxsize=6)
def score_ratings(file: bytes, ic: str = PAPER.ic) -> Rated:
    """From a file of two words and a rating on each line."""
    pairs = read_pairs(file, header=False).dropna()
    settings, names = Settings(ic=ic), wordnet().names
    rows = [(Senses.of(a), Senses.of(b), rating) for a, b, rating in pairs.to_numpy().tolist()]
    known = [row for row in rows if row[0].ids and row[1].ids]
    values, first_senses, senses = {}, {}, {}
    for measure in WORD_MEASURES:
        tables = [sense_table(a, b, measure, settings) for a, b, _ in known]
        # J&C is infinite for synonyms, which neither a plot nor Pearson's r can take.
        cap = 1 if measure == "jcn" else np.inf
        values[measure] = np.minimum([table.max() for table in tables], cap)
        first_senses[measure] = np.minimum([table[0, 0] for table in tables], cap)
        senses[measure] = tuple(
            (names[a.ids[i]], names[b.ids[j]])
            for (a, b, _), (i, j) in zip(known, map(closest, tables), strict=True)
        )
    return Rated(
        tuple((a.word, b.word) for a, b, _ in known),
        np.array([rating for *_, rating in known], float),
        values,
        first_senses,
        senses,
        tuple((a.word, b.word) for a, b, _ in rows if not (a.ids and b.ids)),
    )
