"""One sense per discourse (Gale, Church and Yarowsky 1992), as a pull and not a rule."""

import numpy as np

from stsim_core.base.ragged import Floats, Ints
from stsim_core.senses.expectation import readings_of
from stsim_core.text.reading import Reading


def pooled(reading: Reading, scores: Floats, documents: Ints, pull: float) -> Floats:
    """Each word's log odds, drawn toward their mean in the other sentences of its document.

    `scores` are probabilities, and `documents` is by passage. The more other uses, the nearer the
    pull comes to `pull`. It acts within a part of speech: to plant says nothing of a plant.
    """
    if not pull or not len(scores):
        return scores
    candidates, run = reading.candidates, readings_of(reading).rows
    mass = _sums(run, scores)
    own = np.log(np.maximum(scores / np.maximum(mass, 1e-300), 1e-9))
    passage = reading.targets.rows[candidates.rows]
    lemma = reading.base[reading.targets.values][candidates.rows]
    texts: dict[str, int] = {}
    sentence = np.array([texts.setdefault(each.text, len(texts)) for each in reading.passages])
    everywhere = _groups(documents[passage], lemma, candidates.values)
    here = _groups(everywhere, sentence[passage])

    def elsewhere(values: Floats) -> Floats:
        return _sums(everywhere, values) - _sums(here, values)

    others = elsewhere(mass)
    drawn = scores * np.exp(pull * (elsewhere(mass * own) - others * own) / (others + 1))
    return drawn * (mass / np.maximum(_sums(run, drawn), 1e-300))


def _sums(group: Ints, values: Floats) -> Floats:
    """Beside each value, the sum over its group."""
    return np.asarray(np.bincount(group, values), float)[group]


def _groups(first: Ints, *others: Ints) -> Ints:
    """Equal where all the columns are."""
    for column in others:
        first = np.unique(first.astype(np.int64) << 32 | column + 1, return_inverse=True)[1]
    return first
