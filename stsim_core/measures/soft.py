"""Best matches in which a word keeps all its likely senses, and always matches itself.

Of the uses of senses that were tried, this one helped most: a wrong choice costs little.
"""

from collections.abc import Iterator

import numpy as np

from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.engine.word_measures import similarity_table
from stsim_core.measures.idf_corpus import word_corpus, word_idf
from stsim_core.measures.measure import Measure, WeightedWords, WordGrid, ratio
from stsim_core.measures.mihalcea import BestMatchTrace
from stsim_core.measures.pairs import Pairs
from stsim_core.senses.result import overridden

UNLIKELY = 0.01  # a sense less likely than this is left out, unless it is the one chosen


def _beliefs(pairs: Pairs, variant: str) -> tuple[Ragged, Floats]:
    """By token: its senses, and beside those how likely each is."""
    reading, choices = pairs.reading, pairs.choices
    senses = reading.candidates.values
    token = reading.targets.values[reading.candidates.rows]
    chosen = senses == pairs.sense[token]
    weights = 1.0 * chosen
    if variant == "probabilities" and pairs.method.probabilities:
        by_hand = [
            reading.starts[row] + position
            for row, overrides in enumerate(pairs.overrides)
            for position in overridden(reading.passages[row], overrides)
        ]
        certain = choices.fallback[reading.candidates.rows] | np.isin(token, by_hand)
        weights = np.where(certain, weights, choices.scores.values)
    kept = chosen | (weights >= UNLIKELY)
    starts = np.searchsorted(token[kept], np.arange(len(reading.words) + 1))
    return Ragged(starts, senses[kept]), weights[kept]


def _tables(pairs: Pairs, variant: str) -> Iterator[tuple[Ints, Ints, Floats]]:
    """By pair: each text's content tokens, and the first's against the second's."""
    reading, (senses, weights) = pairs.reading, _beliefs(pairs, variant)
    lemmas = [{word.form, *(entry // 4 for entry in word.entries)} for word in reading.words]
    for row in range(0, len(pairs.texts), 2):
        a, b = reading.content[row], reading.content[row + 1]
        at = senses.positions(np.append(a, b))
        known, column = np.unique(senses.values[at.values], return_inverse=True)
        p = np.zeros((len(at), len(known)))
        p[at.rows, column] = weights[at.values]
        expected = p @ similarity_table(known, known, "path", entries=True) @ p.T
        # Otherwise a word with many likely senses would be unlike even its own synonyms.
        own = np.sqrt(np.diagonal(expected))
        table = np.minimum(ratio(expected, np.outer(own, own))[: len(a), len(a) :], 1)
        same = [not lemmas[i].isdisjoint(lemmas[j]) for i in a.tolist() for j in b.tolist()]
        yield a, b, np.where(np.reshape(same, table.shape), 1, table)


def _idf(pairs: Pairs) -> Floats:
    """By token."""
    return word_idf(pairs.job, pairs.reading.settings, [word.form for word in pairs.reading.words])


def _means(table: Floats, first: Floats, second: Floats) -> tuple[float, float]:
    best = table.max(axis=1, initial=0), table.max(axis=0, initial=0)
    one, other = np.minimum(
        ratio([best[0] @ first, best[1] @ second], [sum(first), sum(second)]), 1
    )
    return float(one), float(other)


def score(pairs: Pairs, variant: str) -> Floats:
    idf = _idf(pairs)
    return np.array([sum(_means(t, idf[a], idf[b])) / 2 for a, b, t in _tables(pairs, variant)])


def explain(pair: Pairs, variant: str) -> BestMatchTrace:
    ((a, b, table),), idf, words = _tables(pair, variant), _idf(pair), pair.reading.words
    first, second = (
        WeightedWords.of([words[t].form for t in own], idf[own], pair.sense[own]) for own in (a, b)
    )
    means = _means(table, idf[a], idf[b])
    return BestMatchTrace(
        score=sum(means) / 2,
        corpus=word_corpus(pair.job, pair.reading.settings).description,
        grid=WordGrid.of_best_matches(first, second, table),
        means=means,
    )


SOFT = Measure(
    name="soft",
    title="Soft senses",
    family="Senses",
    summary="Like Mihalcea et al. with Path, but a word always matches itself, and keeps all its "
    "likely senses if the sense method gives probabilities (Embedding and PageRank do).",
    formula="Mihalcea et al.'s, with E(a, b) / √(E(a, a) · E(b, b)) between words, "
    "where E(a, b) = Σ P(s | a) · P(t | b) · path(s, t)",
    source="This project",
    variants={"probabilities": "probabilities", "choices": "hard choices"},
    score=score,
    explain=explain,
    uses_senses=True,
    uses_probabilities=True,
    uses_corpus=True,
)
