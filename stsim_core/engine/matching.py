"""Each word's best match in another set of words, for very many pairs of sets at once.

Sense identification (gloss against context) and sentence similarity both rest on this.

A set is a column of *slots*: one for each route to each item's sense, then blanks. Comparisons of
like size stand side by side, so that every step runs along the last axis, with no loop over words.
Here are {dog, cat} against {wolf}, and {cat} against {dog}. Dog has two routes.

    left slots        right slots       the first comparison's cells      best by item
    dog   cat         wolf  dog                 wolf   blank              dog   1/3
    dog'  blank       blank dog'          dog   1/10   0                  cat   1/5
    cat   blank                           dog'  1/3    0                  wolf  1/3
                                          cat   1/5    0

>>> senses = np.array([wordnet().sense(f"{word}.n.01") for word in ("dog", "cat", "wolf")])
>>> sets = Comparisons.row_by_row(Ragged.of([[0, 1], [1]]), Ragged.of([[2], [0]]), senses)
>>> (block,) = best_matches(sets, "path", Settings())
>>> block.left.item
array([[ 0,  1],
       [ 0, -1],
       [ 1, -1]], dtype=int32)
>>> left, right = matches(sets, "path", Settings())
>>> left[0].round(3), right[0].round(3)
(array([0.333, 0.2  ]), array([0.333]))
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.base.settings import Settings
from stsim_core.engine.hierarchy import Meeting, Side
from stsim_core.engine.word_measures import word_measure
from stsim_core.lexicon import NO_SENSE, wordnet

_BLOCK_SLOTS = 60_000  # in the comparisons that stand side by side
_SLAB_CELLS = 150_000  # worked out at once: small enough to stay in the processor's cache
_KEPT_CELLS = 400_000  # tables up to this size are kept for the next measure

# Once it has seen a block this large freed, glibc reuses freed memory instead of handing it back
# to the system after each slab. That saves a tenth of the time on a corpus.
np.empty(8 << 20, np.uint8)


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
    tables: dict[str, list["_Table"]] = field(default_factory=dict, init=False)

    @classmethod
    def row_by_row(cls, left: Ragged, right: Ragged, sense_of: Ints) -> "Comparisons":
        return cls(left, right, sense_of, np.arange(len(left)), np.arange(len(right)))


class _Routes:
    """A blank, and then all the sets' slots end to end."""

    def __init__(self, sets: Ragged, sense_of: Ints) -> None:
        routes = wordnet().routes(np.concatenate([[NO_SENSE], sense_of.take(sets.values)]))
        self.sets = Ragged(routes.starts[sets.starts + 1], routes.values)
        self.item = np.repeat(np.concatenate([[-1], sets.values], dtype=np.int32), routes.sizes)
        last = np.repeat(routes.starts[1:] - 1, routes.sizes)
        self.after = (last - np.arange(len(last))).astype(np.uint8)  # its item's further routes


class Slots:
    """One side of some comparisons. Each array is (slots, comparisons)."""

    def __init__(self, routes: _Routes, sets: Ints) -> None:
        sizes = routes.sets.sizes[sets]
        down = np.arange(sizes.max())[:, None]
        at = routes.sets.starts[sets] + down
        at *= down < sizes
        self.route, self.item = routes.sets.values.take(at), routes.item.take(at)
        self._after = routes.after.take(at)
        self.is_item: Bools = self.item >= 0  # an item's first slot
        self.is_item[1:] &= self._after[:-1] == 0

    def by_item(self, ranks: NDArray[Any]) -> NDArray[Any]:
        """In each item's first slot the best of its routes, and 0 elsewhere. Overwrites `ranks`."""
        for bit in range(int(self._after.max()).bit_length()):  # look 1, 2, 4... slots ahead
            ahead = 1 << bit
            later = ranks[ahead:] * (self._after[:-ahead] >= ahead)
            np.maximum(ranks[:-ahead], later, out=ranks[:-ahead])
        return ranks * self.is_item


@dataclass(frozen=True, eq=False)
class Block:
    """The best matches for some comparisons."""

    comparisons: Ints
    left: Slots
    right: Slots
    best_left: Floats  # beside the left slots: each item's best match on the right; elsewhere 0
    best_right: Floats
    shared: Ints  # by comparison: the items on both sides
    ranks: NDArray[Any]  # (left slots, right slots, comparisons) for a trace; otherwise empty


@dataclass(frozen=True, eq=False)
class _Table:
    comparisons: Ints
    left: Slots
    right: Slots
    slabs: Iterable[tuple[Meeting, Bools]]  # a few left slots each; and where the items are equal


def _tables(sets: Comparisons, ic: str) -> Iterable[_Table]:
    if ic in sets.tables:
        return sets.tables[ic]
    lefts, rights = _Routes(sets.left, sets.sense_of), _Routes(sets.right, sets.sense_of)
    widths, heights = lefts.sets.sizes[sets.i], rights.sets.sizes[sets.j]
    kept = widths @ heights < _KEPT_CELLS

    def table(comparisons: Ints) -> _Table:
        left, right = Slots(lefts, sets.i[comparisons]), Slots(rights, sets.j[comparisons])
        step = max(_SLAB_CELLS // right.route.size, 1)
        across = Side(right.route, ic)
        slabs = (
            (
                Meeting(Side(left.route[at : at + step, None], ic), across),
                left.item[at : at + step, None] == right.item,
            )
            for at in range(0, len(left.route), step)
        )
        return _Table(comparisons, left, right, list(slabs) if kept else slabs)

    tables = map(table, _blocks(widths, heights))
    return sets.tables.setdefault(ic, list(tables)) if kept else tables


def _blocks(widths: Ints, heights: Ints) -> Iterator[Ints]:
    """The comparisons in groups of like size, so that few slots are blank."""
    order = np.flatnonzero(widths * heights)
    widths, heights = widths[order], heights[order]
    largest = max(widths.max(initial=0), heights.max(initial=0))
    # Sizes within about two thirds of each other go together. A small job is a single group.
    fineness = 2 if len(order) * widths.max(initial=0) * largest > _SLAB_CELLS / 2 else 0
    grade = (fineness * np.log1p(np.arange(largest + 1) / 4)).astype(np.uint16)
    group = grade[widths] << 8 | grade[heights]
    by_group = np.argsort(group, kind="stable")
    for members in np.split(by_group, np.flatnonzero(np.diff(group[by_group])) + 1):
        if slots := int((widths[members] + heights[members]).sum()):
            yield from np.array_split(order[members], slots // _BLOCK_SLOTS + 1)


def best_matches(
    sets: Comparisons, measure: str, settings: Settings, traced: bool = False
) -> Iterator[Block]:
    """Comparisons with an empty side are left out."""
    chosen = word_measure(measure)
    for table in _tables(sets, settings.ic):
        left, right = table.left, table.right
        of_left, on_both_sides, all_ranks = [], [], []
        of_right: NDArray[Any] = np.zeros(1, np.uint8)
        for meeting, same in table.slabs:
            ranks = chosen.ranks(meeting, settings, same)
            of_left.append(ranks.max(axis=1))
            of_right = np.maximum(of_right, ranks.max(axis=0))
            on_both_sides.append(same.any(axis=1))
            all_ranks += [ranks] * traced
        yield Block(
            table.comparisons,
            left,
            right,
            chosen.entries(left.by_item(np.concatenate(of_left))),
            chosen.entries(right.by_item(of_right)),
            (np.concatenate(on_both_sides) & left.is_item).sum(axis=0, dtype=np.int16),
            np.concatenate(all_ranks) if traced else np.zeros(0),
        )


def matches(sets: Comparisons, measure: str, settings: Settings) -> tuple[Ragged, Ragged]:
    """By comparison: each left item's best match, and each right item's. Entries are in [0, 1]."""
    left, right = sets.left.positions(sets.i), sets.right.positions(sets.j)
    best_left, best_right = np.zeros(len(left.values)), np.zeros(len(right.values))
    for b in best_matches(sets, measure, settings):
        best_left[left.positions(b.comparisons).values] = b.best_left.T[b.left.is_item.T]
        best_right[right.positions(b.comparisons).values] = b.best_right.T[b.right.is_item.T]
    return Ragged(left.starts, best_left), Ragged(right.starts, best_right)
