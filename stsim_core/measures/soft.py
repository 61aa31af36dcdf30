"""Best matches in which a word keeps all its likely senses, and always matches itself."""

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.engine.word_measures import similarity_table
from stsim_core.lexicon.lemmas import lemma_of
from stsim_core.measures.measure import Measure
from stsim_core.measures.mihalcea import BestMatchTrace, Tables, best_match_trace, mean_best_matches
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.word_tables import word_table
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


def _tables(pairs: Pairs, variant: str) -> Tables:
    reading, (senses, weights) = pairs.reading, _beliefs(pairs, variant)

    def between(rows: Ints, columns: Ints) -> Floats:
        paths = similarity_table(senses.values[rows], senses.values[columns], "path", entries=True)
        return paths * np.outer(weights[rows], weights[columns])

    def expected(a: Ints, b: Ints) -> Floats:
        return word_table(senses.positions(a), senses.positions(b), between, np.add)

    # Undivided, a word with many likely senses would be unlike even its own synonyms.
    own, known = np.ones(len(senses)), np.flatnonzero(senses.sizes)
    for some in batches(senses.sizes[known].tolist(), most=200):
        own[known[some]] = np.diagonal(expected(known[some], known[some])) ** 0.5
    forms = (-1 - reading.form).tolist()  # apart from the lemmas' numbers
    spellings = zip(forms, reading.words, strict=True)
    lemmas = Ragged.of([[form, *map(lemma_of, word.entries)] for form, word in spellings])
    for row in range(0, len(pairs.texts), 2):
        a, b = reading.content[row], reading.content[row + 1]
        table = expected(a, b)
        table /= own[a, None]
        table /= own[b]
        table += word_table(lemmas.take(a), lemmas.take(b), np.equal.outer)
        yield a, b, np.minimum(table, 1, out=table)


def score(pairs: Pairs, variant: str) -> Floats:
    return mean_best_matches(pairs, pairs.reading, _tables(pairs, variant))


def explain(pair: Pairs, variant: str) -> BestMatchTrace:
    ((a, b, table),) = _tables(pair, variant)
    return best_match_trace(pair, pair.reading, a, b, table, chosen=True)


SOFT = Measure(
    name="soft",
    title="Soft senses",
    summary="Like Mihalcea et al. with Path, but a word always matches itself, and keeps all its "
    "likely senses if the sense method gives probabilities (Embedding and PageRank do).",
    formula="Mihalcea et al.'s, with E(a, b) / √(E(a, a) · E(b, b)) between words, "
    "where E(a, b) = Σ P(s | a) · P(t | b) · path(s, t)",
    source="This project",
    variants={"probabilities": "probabilities", "choices": "hard choices"},
    score=score,
    explain=explain,
    pace=0.15,
    uses_senses=True,
    uses_probabilities=True,
    uses_corpus=True,
)
