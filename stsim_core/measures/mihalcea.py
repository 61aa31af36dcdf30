"""Mihalcea et al.: each word's best match in the other text, averaged with idf weights."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.base.settings import Settings
from stsim_core.engine.matching import matches
from stsim_core.engine.word_measures import WORD_MEASURES, similarity_table
from stsim_core.lexicon import wordnet
from stsim_core.measures import associations, glosses
from stsim_core.measures.idf_corpus import word_corpus, word_idf
from stsim_core.measures.measure import Measure, Trace, WeightedWords, WordGrid, ratio
from stsim_core.measures.pairs import Pairs

_ASSOCIATIONS = {"lsa": associations.lsa, "pmi": associations.pmi}


@dataclass(frozen=True, kw_only=True)
class BestMatchTrace(Trace):
    grid: WordGrid
    means: tuple[float, float]  # each text's weighted mean; the score is halfway between


def _idf(pairs: Pairs) -> Floats:
    """By item."""
    return word_idf(pairs.job, pairs.reading.settings, pairs.item_forms)


def _normalised(settings: Settings) -> Settings:
    """That paper divides each word measure by its maximum."""
    return replace(settings, scaling="normalise")


def _tables(pairs: Pairs, variant: str) -> Iterator[Floats]:
    """By pair: the first text's items (rows) against the second's."""
    sets, forms = pairs.sets, pairs.item_forms
    both = [(sets.left[k], sets.right[k]) for k in range(len(pairs))]
    if variant in _ASSOCIATIONS:
        words = [[forms[item] for item in items] for pair in both for items in pair]
        pos = wordnet().pos[sets.sense_of]
        tables = associations.tables(_ASSOCIATIONS[variant], words)
        for (a, b), table in zip(both, tables, strict=True):
            yield table * (pos[a, None] == pos[b])
    else:
        for a, b in both:
            senses = sets.sense_of[a], sets.sense_of[b]
            table = similarity_table(*senses, variant, _normalised(pairs.settings), entries=True)
            yield np.where(a[:, None] == b, 1, table)


def _best(pairs: Pairs, variant: str) -> tuple[Floats, Floats]:
    """Each item's best match, beside the values of `pairs.sets.left` and `.right`."""
    if variant in WORD_MEASURES:
        left, right = matches(pairs.sets, variant, _normalised(pairs.settings))
        return left.values, right.values
    best = [(t.max(axis=1, initial=0), t.max(axis=0, initial=0)) for t in _tables(pairs, variant)]
    return np.concatenate([a for a, _ in best]), np.concatenate([b for _, b in best])


def _means(pairs: Pairs, variant: str) -> list[Floats]:
    idf = _idf(pairs)
    return [
        ratio(Ragged(items.starts, best * idf[items.values]).sums(), items.lookup(idf).sums())
        for items, best in zip(
            (pairs.sets.left, pairs.sets.right), _best(pairs, variant), strict=True
        )
    ]


def score(pairs: Pairs, variant: str) -> Floats:
    return np.mean(_means(pairs, variant), axis=0)


def explain(pair: Pairs, variant: str) -> BestMatchTrace:
    (table,), idf = _tables(pair, variant), _idf(pair)
    first, second = (float(mean[0]) for mean in _means(pair, variant))
    orders = [pair.item_order(row) for row in (0, 1)]
    sides = [
        WeightedWords.of(
            [pair.item_forms[item] for item in items], idf[items], pair.sets.sense_of[items]
        )
        for items in (pair.sets.left[0][orders[0]], pair.sets.right[0][orders[1]])
    ]
    corpus = word_corpus(pair.job, pair.reading.settings).description
    if variant in _ASSOCIATIONS:
        corpus += f" for idf; {glosses.TITLE} for {variant.upper()}"
    return BestMatchTrace(
        score=(first + second) / 2,
        corpus=corpus,
        grid=WordGrid.of_best_matches(sides[0], sides[1], table[np.ix_(*orders)]),
        means=(first, second),
    )


MIHALCEA = Measure(
    name="mihalcea",
    title="Mihalcea et al.",
    family="Compared systems",
    summary="Finds each word's best match of the same part of speech in the other text, and "
    "averages the matches, with more weight on rare words.",
    formula="½ (m(T1, T2) + m(T2, T1)), where m = Σ idf(w) · best(w) / Σ idf(w)",
    source="Mihalcea, Corley and Strapparava 2006",
    variants={"lin": "Lin"}
    | {name: word.title for name, word in WORD_MEASURES.items()}
    | {"lsa": "LSA", "pmi": "PMI"},
    score=score,
    explain=explain,
    uses_senses=True,
    uses_corpus=True,
)
