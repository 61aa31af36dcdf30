"""A reading's targets a few at a time. In a long text every word meets every other, so all of
them at once would take hundreds of megabytes."""

from collections.abc import Iterator
from copy import copy

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.ragged import Ints, Ragged
from stsim_core.text.reading import Reading

_MOST = 1_200_000  # array elements, of which a method holds some 60 bytes each


def in_parts(reading: Reading, per_candidate: Ints | int = 0) -> Iterator[Reading]:
    """Readings of the same tokens, whose `targets` and `candidates` follow on from each other.

    A target costs one for each word of its context, and `per_candidate` for each candidate.
    """
    costs = context_sizes(reading) + per_candidate * reading.candidates.sizes
    if costs.sum() <= _MOST:
        yield reading
        return
    for some in batches(costs, most=_MOST):
        part, targets = copy(reading), reading.targets
        starts = np.clip(targets.starts, some.start, some.stop) - some.start
        part.targets = Ragged(starts, targets.values[some])
        part.candidates = reading.candidates.take(np.arange(some.start, some.stop))
        vars(part).pop("contexts", None)
        yield part


def context_sizes(reading: Reading) -> Ints:
    """By target, at most."""
    sizes, window = reading.content.sizes[reading.targets.rows], reading.settings.window
    return np.minimum(sizes, 2 * window) if isinstance(window, int) else sizes
