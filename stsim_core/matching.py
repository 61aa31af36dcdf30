"""Each word's best match in another set of words, for very many pairs of sets at once.

Sense identification (gloss against context) and sentence similarity both rest on this.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from stsim_core.hierarchy import Meeting
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.ragged import Bools, Floats, Ints, Ragged
from stsim_core.settings import Settings
from stsim_core.word_measures import word_measure

_BLOCK_CELLS = 150_000  # small enough to stay in the processor's cache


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


class _Routes:
    """Sets of items, with each item repeated for every route to its sense; then one blank."""

    def __init__(self, sets: Ragged, sense_of: Ints) -> None:
        routes = wordnet().routes(np.append(sense_of[sets.values], NO_SENSE))
        self.sets = Ragged(routes.starts[sets.starts], routes.values)
        self.route = routes.values
        self.item = np.repeat(np.append(sets.values, -1).astype(np.int32), routes.sizes)
        self.is_first = np.zeros(len(self.route), bool)
        self.is_first[routes.starts[:-2]] = True


def best_matches(sets: Comparisons, measure: str, settings: Settings) -> Iterator[Block]:
    """Comparisons with an empty side are left out."""
    chosen = word_measure(measure)
    left, right = _Routes(sets.left, sets.sense_of), _Routes(sets.right, sets.sense_of)
    widths, heights = left.sets.sizes[sets.i], right.sets.sizes[sets.j]
    for k in _blocks(widths, heights):
        # One table: the left sets side by side as columns, each with its right set as rows.
        columns = left.sets.positions(sets.i[k])
        down = np.arange(heights[k[-1]])[:, None]
        rows = np.where(down < heights[k], right.sets.starts[sets.j[k]] + down, -1)
        spread = partial(np.repeat, repeats=columns.sizes, axis=1)

        m = Meeting(left.route.take(columns.values), right.route.take(rows), settings.ic, spread)
        same = spread(right.item.take(rows)) == left.item.take(columns.values)
        ranks = chosen.ranks(m, settings, same)

        is_first = left.is_first.take(columns.values)
        firsts = np.flatnonzero(is_first)
        best_left = np.maximum.reduceat(ranks.max(axis=0), firsts)
        best_right = np.maximum.reduceat(ranks, columns.starts[:-1], axis=1)
        is_item = right.is_first.take(rows)
        for row in range(len(rows) - 1, 0, -1):  # hand a later route's best up to the first
            above = best_right[row - 1]
            np.maximum(above, best_right[row] * ~is_item[row], out=above)
        yield Block(
            comparisons=k,
            left=Ragged(np.searchsorted(firsts, columns.starts), chosen.entries(best_left)),
            right=chosen.entries(best_right * is_item),
            is_item=is_item,
            shared=np.add.reduceat(same.any(axis=0) & is_first, columns.starts[:-1], dtype=int),
        )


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
