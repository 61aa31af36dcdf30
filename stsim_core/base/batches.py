"""Long jobs in batches, so that memory stays flat and progress keeps moving."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from stsim_core.base.ragged import Ints, starts_of

Progress = Callable[[int, int], None]  # called with (done, total)

_CHARACTERS, _CHARACTERS_IF_SLOW = 260_000, 25_000
_LONG = 1_000  # characters: a text this long costs twice as much for each, as words meet in pairs


def batches(
    lengths: Sequence[int] | Ints,
    progress: Progress | None = None,
    slow: bool = False,
    most: int | None = None,
) -> Iterator[slice]:
    """Consecutive slices of some texts, of about equal cost.

    With `most`, the lengths are costs in the caller's own unit, and a slice holds about that much.

    >>> list(batches([4, 4, 29, 4, 4], most=10))
    [slice(0, 2, None), slice(2, 3, None), slice(3, 5, None)]
    """
    costs = np.asarray(lengths, np.intp) + 1
    if most is None:
        costs, most = costs + costs**2 // _LONG, _CHARACTERS_IF_SLOW if slow else _CHARACTERS
    cuts = np.flatnonzero(np.diff(starts_of(costs)[:-1] // most, prepend=-1)).tolist()
    for start, end in zip(cuts, [*cuts[1:], len(costs)], strict=False):
        yield slice(start, end)
        if progress:
            progress(end, len(costs))
