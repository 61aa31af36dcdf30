"""The word measures against people's ratings of word pairs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stsim_core.base.cache import remembered
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER, Settings
from stsim_core.corpora.catalogue import CORPORA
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


def score_ratings(file: bytes, ic: str = PAPER.ic) -> Rated:
    """From a file of two words and a rating on each line, with tabs between."""
    return _scored(file, ic, tuple(WORD_MEASURES))


@remembered(size=lambda rated: 2_000 * len(rated.words))
def _scored(file: bytes, ic: str, measures: tuple[str, ...]) -> Rated:
    settings, names = Settings(ic=ic), wordnet().names
    lines = [line.split("\t") for line in file.decode().splitlines() if line.strip()]
    rows = [(Senses.of(a), Senses.of(b), float(rating)) for a, b, rating in lines]
    known = [row for row in rows if row[0].ids and row[1].ids]
    values, first_senses, senses = {}, {}, {}
    for measure in measures:
        tables = [sense_table(a, b, measure, settings) for a, b, _ in known]
        # Neither a plot nor Pearson's r can take an infinite value, as J&C's is for synonyms.
        cap = np.inf if all(np.isfinite(table).all() for table in tables) else 1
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
