"""A reading's targets a few at a time. In a long text every word meets every other, so all of
them at once would take hundreds of megabytes."""

import os
import threading
from collections.abc import Callable, Iterator
from copy import copy

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.text.reading import Reading

_MOST = 1_200_000  # array elements, of which a method holds some 60 bytes each
_WORTH_SHARING = 200_000


def on_two_cores(
    score: Callable[[Reading], Floats], reading: Reading, per_candidate: int
) -> Floats:
    """For a `score` that spends its time in NumPy, which lets another thread run meanwhile.

    Only the main thread gets a second core. Other threads, as in the app, already share them out.
    """
    total = int(_costs(reading, per_candidate).sum())
    alone = threading.current_thread() is threading.main_thread() and (os.cpu_count() or 1) > 1
    if total < _WORTH_SHARING or not alone:
        return np.concatenate([*map(score, in_parts(reading, per_candidate))])
    from concurrent.futures import ThreadPoolExecutor

    each = min(total, _MOST) // 2 + len(reading.candidates)
    with ThreadPoolExecutor(2) as pool:
        return np.concatenate([*pool.map(score, in_parts(reading, per_candidate, each))])


def in_parts(
    reading: Reading, per_candidate: Ints | int = 0, most: int | None = None
) -> Iterator[Reading]:
    """Readings of the same tokens, whose `targets` and `candidates` follow on from each other.

    A target costs one for each word of its context, and `per_candidate` for each candidate.
    """
    costs, most = _costs(reading, per_candidate), most or _MOST
    if costs.sum() <= most:
        yield reading
        return
    for some in batches(costs, most=most):
        part, targets = copy(reading), reading.targets
        starts = np.clip(targets.starts, some.start, some.stop) - some.start
        part.targets = Ragged(starts, targets.values[some])
        part.candidates = reading.candidates.take(np.arange(some.start, some.stop))
        vars(part).pop("contexts", None)
        yield part


def _costs(reading: Reading, per_candidate: Ints | int) -> Ints:
    return context_sizes(reading) + per_candidate * reading.candidates.sizes


def context_sizes(reading: Reading) -> Ints:
    """By target, at most."""
    sizes, window = reading.content.sizes[reading.targets.rows], reading.settings.window
    return np.minimum(sizes, 2 * window) if isinstance(window, int) else sizes
