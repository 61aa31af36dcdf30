"""Rows of unequal length in one flat array, so that a whole corpus is handled without a loop."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stsim_core.base.cache import cached_property

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


def starts_of(sizes: Ints | Sequence[int]) -> Ints:
    """Where each row begins, and last where the final one ends."""
    starts = np.zeros(len(sizes) + 1, np.intp)
    np.cumsum(sizes, out=starts[1:])
    return starts


@dataclass(frozen=True, eq=False)
class Ragged:
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Ints
    values: NDArray[Any]

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]], dtype: type = np.int32) -> Ragged:
        starts = starts_of([len(row) for row in rows])
        return cls(starts, np.fromiter(chain.from_iterable(rows), dtype, starts[-1]))

    @classmethod
    def ranges(cls, first: Ints, sizes: Ints) -> Ragged:
        """Row `i` counts `sizes[i]` numbers up from `first[i]`."""
        starts = starts_of(sizes)
        values = np.repeat(first - starts[:-1], sizes)
        values += np.arange(len(values))
        return cls(starts, values)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int | np.integer[Any]) -> NDArray[Any]:
        return self.values[self.starts[row] : self.starts[row + 1]]

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def rows(self) -> Ints:
        """The row that each value is in."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def positions(self, rows: ArrayLike) -> Ragged:
        """Where the values of these rows lie in `values`."""
        rows = np.asarray(rows, np.intp)
        first = self.starts[rows]
        return Ragged.ranges(first, self.starts[rows + 1] - first)

    def take(self, rows: ArrayLike) -> Ragged:
        return self.positions(rows).lookup(self.values)

    def lookup(self, table: NDArray[Any]) -> Ragged:
        """Each value replaced by `table[value]`."""
        return Ragged(self.starts, table.take(self.values))

    def select(self, keep: Bools) -> Ragged:
        kept = np.flatnonzero(keep)
        return Ragged(np.searchsorted(kept, self.starts), self.values.take(kept))

    def unique(self) -> Ragged:
        """Each row as a sorted set. Values must fit 31 bits and not be negative."""
        coded = np.sort(self.rows << 32 | self.values)
        as_sorted = Ragged(self.starts, coded.astype(np.int32))
        return as_sorted.select(np.diff(coded, prepend=-1) != 0)

    def sums(self) -> Floats:
        return np.bincount(self.rows, self.values, len(self)).astype(np.float64)
