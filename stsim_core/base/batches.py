"""Long jobs in batches, so that memory stays flat and progress keeps moving."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from stsim_core.base.ragged import starts_of

Progress = Callable[[int, int], None]  # called with (done, total)

_CHARACTERS, _CHARACTERS_IF_SLOW = 150_000, 20_000


def batches(
    lengths: Sequence[int], progress: Progress | None = None, slow: bool = False
) -> Iterator[slice]:
    """Consecutive slices of some texts. The work grows with their length, so that sets the cuts."""
    done = starts_of([length + 1 for length in lengths])[:-1]
    step = done // (_CHARACTERS_IF_SLOW if slow else _CHARACTERS)
    cuts = np.flatnonzero(np.diff(step, prepend=-1)).tolist()
    for start, end in zip(cuts, [*cuts[1:], len(lengths)], strict=False):
        yield slice(start, end)
        if progress:
            progress(end, len(lengths))
