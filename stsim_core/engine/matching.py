"""Each word's best match in another set of words, for very many pairs of sets at once.

Sense identification (gloss against context) and sentence similarity both rest on this.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.base.settings import Settings
from stsim_core.engine.hierarchy import Meeting
from stsim_core.engine.word_measures import WordMeasure, word_measure
from stsim_core.lexicon import NO_SENSE, wordnet

_BLOCK_CELLS = 150_000  # small enough to stay in the processor's cache
_KEPT_CELLS = 500_000  # tables up to this size are kept for the next measure


@dataclass(frozen=True, eq=False)
class Comparisons:
    """Comparison k sets `left[i[k]]` against `right[j[k]]`.

    The rows hold *items*, each at most once: integers that are equal for equal words, and whose
    senses are `sense_of[item]`. An item with no sense matches only itself.
    """

    left: Ragged
    right: Ragged
    sense_of: Ints
    i: Ints
    j: Ints
    tables: dict[str, list[tuple[Ints, "_Table"]]] = field(default_factory=dict, init=False)

    @classmethod
    def row_by_row(cls, left: Ragged, right: Ragged, sense_of: Ints) -> "Comparisons":
        return cls(left, right, sense_of, np.arange(len(left)), np.arange(len(right)))


@dataclass(frozen=True, eq=False)
class Block:
    """The best matches for some comparisons."""

    comparisons: Ints
    left: Ragged  # by comparison: each left item's best match on the right
    right: Floats  # a column per comparison: each right item's best match on the left ...
    is_item: Bools  # ... where this is set, in order; elsewhere 0
    shared: Ints  # by comparison: the items on both sides
    grid: Callable[[int], Floats]  # for the nth of them: each left item against each right item


class _Routes:
    """Sets of items, with each item repeated for every route to its sense; then one blank."""

    def __init__(self, sets: Ragged, sense_of: Ints) -> None:
        routes = wordnet().routes(np.concatenate([sense_of[sets.values], [NO_SENSE]]))
        self.sets = Ragged(routes.starts[sets.starts], routes.values)
        self.route = routes.values
        self.item = np.repeat(np.concatenate([sets.values, [-1]], dtype=np.int32), routes.sizes)
        self.is_first = np.zeros(len(self.route), bool)
        self.is_first[routes.starts[:-2]] = True


class _Table:
    """Some comparisons side by side: each left set's routes are columns, its right set's rows."""

    def __init__(self, left: _Routes, right: _Routes, i: Ints, j: Ints, ic: str) -> None:
        columns, heights = left.sets.positions(i), right.sets.sizes[j]
        down = np.arange(heights.max())[:, None]
        rows = np.where(down < heights, right.sets.starts[j] + down, -1)
        spread = partial(np.repeat, repeats=columns.sizes, axis=1)
        self.meeting = Meeting(left.route.take(columns.values), right.route.take(rows), ic, spread)
        self.same = spread(right.item.take(rows)) == left.item.take(columns.values)

        is_first = left.is_first.take(columns.values)
        self.set_starts, self.item_starts = columns.starts[:-1], np.flatnonzero(is_first)
        self.items_by_set = np.searchsorted(self.item_starts, columns.starts)
        self.is_item = right.is_first.take(rows)
        self.shared = np.add.reduceat(self.same.any(axis=0) & is_first, self.set_starts, dtype=int)

    def grid(self, ranks: NDArray[Any], chosen: WordMeasure, n: int) -> Floats:
        """The nth comparison alone, as entries, with the best of each item's routes."""
        columns = self.item_starts[self.items_by_set[n] : self.items_by_set[n + 1]]
        end = self.set_starts[n + 1] if n + 1 < len(self.set_starts) else None
        by_item = np.maximum.reduceat(ranks[:, :end], columns, axis=1)
        return chosen.entries(np.maximum.reduceat(by_item, np.flatnonzero(self.is_item[:, n]))).T


def _tables(sets: Comparisons, ic: str) -> Iterable[tuple[Ints, _Table]]:
    if ic in sets.tables:
        return sets.tables[ic]
    left, right = _Routes(sets.left, sets.sense_of), _Routes(sets.right, sets.sense_of)
    widths, heights = left.sets.sizes[sets.i], right.sets.sizes[sets.j]
    tables = ((k, _Table(left, right, sets.i[k], sets.j[k], ic)) for k in _blocks(widths, heights))
    return sets.tables.setdefault(ic, list(tables)) if widths @ heights < _KEPT_CELLS else tables


def best_matches(sets: Comparisons, measure: str, settings: Settings) -> Iterator[Block]:
    """Comparisons with an empty side are left out."""
    chosen = word_measure(measure)
    for comparisons, table in _tables(sets, settings.ic):
        ranks, is_item = chosen.ranks(table.meeting, settings, table.same), table.is_item
        best_left = np.maximum.reduceat(ranks.max(axis=0), table.item_starts)
        best_right = np.maximum.reduceat(ranks, table.set_starts, axis=1)
        for row in range(len(is_item) - 1, 0, -1):  # hand a later route's best up to the first
            above = best_right[row - 1]
            np.maximum(above, best_right[row] * ~is_item[row], out=above)
        left = Ragged(table.items_by_set, chosen.entries(best_left))
        right, grid = chosen.entries(best_right * is_item), partial(table.grid, ranks, chosen)
        yield Block(comparisons, left, right, is_item, table.shared, grid)


def _blocks(widths: Ints, heights: Ints) -> Iterator[Ints]:
    """The comparisons in groups of like height, so that little of a table is padding."""
    order = np.flatnonzero(widths * heights)
    order = order[np.argsort(heights[order].astype(np.uint16), kind="stable")]
    heights = heights[order]
    group = np.cumsum(widths[order] * heights) // _BLOCK_CELLS + np.frexp(heights // 16)[1]
    cuts = [*np.flatnonzero(np.diff(group, prepend=-1)), len(order)]
    return (order[start:end] for start, end in pairwise(cuts))


def matches(sets: Comparisons, measure: str, settings: Settings) -> tuple[Ragged, Ragged]:
    """By comparison: each left item's best match, and each right item's. Entries are in [0, 1]."""
    left, right = sets.left.positions(sets.i), sets.right.positions(sets.j)
    best_left, best_right = np.zeros(len(left.values)), np.zeros(len(right.values))
    for block in best_matches(sets, measure, settings):
        best_left[left.positions(block.comparisons).values] = block.left.values
        best_right[right.positions(block.comparisons).values] = block.right.T[block.is_item.T]
    return Ragged(left.starts, best_left), Ragged(right.starts, best_right)
