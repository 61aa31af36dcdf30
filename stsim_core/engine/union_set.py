"""Section 3.1: the union set U, the semantic vectors V1 and V2, and their cosine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import hypot

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.base.settings import Settings
from stsim_core.base.showing import Brief
from stsim_core.engine.links import Link, link
from stsim_core.engine.matching import Block, Comparisons, best_matches
from stsim_core.engine.word_measures import word_measure
from stsim_core.lexicon import NO_SENSE, wordnet

_Found = dict[int, tuple[float, int]]  # item -> its best match, and that word's place in its set


def cosines(sets: Comparisons, measure: str, settings: Settings) -> Floats:
    """cos(V1, V2) for each comparison; 0 where a side is empty.

    With dog and cat on the left and dog and wolf on the right, under Path:

        U     dog   cat   wolf
        V1    1     1     1/3     wolf's best match on the left
        V2    1     1/5   1       cat's best match on the right

    >>> senses = np.array([wordnet().sense(f"{word}.n.01") for word in ("dog", "cat", "wolf")])
    >>> sets = Comparisons.row_by_row(Ragged.of([[0, 1]]), Ragged.of([[0, 2]]), senses)
    >>> cosines(sets, "path", Settings()).round(4)
    array([0.7389])
    >>> round((1 + 1 / 5 + 1 / 3) / (hypot(1, 1, 1 / 3) * hypot(1, 1 / 5, 1)), 4)
    0.7389
    """
    scores = np.zeros(len(sets.i))
    for block in best_matches(sets, measure, settings):
        scores[block.comparisons] = _cosines(block)
    return scores


def _cosines(block: Block) -> Floats:
    """U is never built. V1 is 1 for each left item and the best match for each right item, and V2
    the reverse. An item on both sides has one place in U, so it is taken off each sum once."""
    left, right = block.best_left, block.best_right
    only_left = block.left.is_item.sum(axis=0, dtype=np.int16) - block.shared
    only_right = block.right.is_item.sum(axis=0, dtype=np.int16) - block.shared
    dot = left.sum(axis=0) + right.sum(axis=0) - block.shared
    v1_squared = only_left + np.einsum("ij,ij->j", right, right)
    v2_squared = only_right + np.einsum("ij,ij->j", left, left)
    return np.minimum(dot / np.sqrt(v1_squared * v2_squared), 1)


@dataclass(frozen=True)
class Item:
    """A member of U: a word and the sense that it stands for."""

    word: str
    id: int  # NO_SENSE for a word that WordNet lacks
    number: int | None = field(default=0, compare=False)  # its place among the word's candidates

    @property
    def sense(self) -> str | None:
        return None if self.id == NO_SENSE else wordnet().names[self.id]

    @property
    def gloss(self) -> str | None:
        return None if self.id == NO_SENSE else wordnet().gloss(self.id)


@dataclass(frozen=True)
class Cell:
    """An entry of V1 or V2."""

    item: Item
    value: float
    member: bool  # the item is in this vector's own set, so the value is 1
    source: Item | None  # the word of that set that gave the value; None for a 0
    others: tuple[Item, ...] = field(repr=False)  # that set
    measure: str = field(repr=False)
    settings: Settings = field(repr=False)

    @cached_property
    def nearest(self) -> Item | None:
        """The source; for a 0, a word that shows why, in the same part of speech if possible."""
        if self.source:
            return self.source
        pos = wordnet().pos.data
        alike = (other for other in self.others if pos[other.id] == pos[self.item.id])
        return next((o for o in chain(alike, self.others) if o.id != NO_SENSE), None)

    @cached_property
    def link(self) -> Link | None:
        """The path behind the value, or the reason for a 0."""
        if self.member or self.item.id == NO_SENSE or not self.nearest:
            return None
        return link(self.item.id, self.nearest.id, self.measure, self.settings)


@dataclass(frozen=True)
class Vectors(Brief):
    """One comparison in full. U lists the first set, then what the second adds."""

    left: tuple[Item, ...]
    right: tuple[Item, ...]
    v1: tuple[Cell, ...]
    v2: tuple[Cell, ...]
    cosine: float

    @property
    def union(self) -> tuple[Item, ...]:
        return tuple(cell.item for cell in self.v1)

    @property
    def products(self) -> tuple[float, ...]:
        return tuple(a.value * b.value for a, b in zip(self.v1, self.v2, strict=True))

    @property
    def dot(self) -> float:
        return sum(self.products)

    @property
    def norms(self) -> tuple[float, float]:
        return hypot(*(c.value for c in self.v1)), hypot(*(c.value for c in self.v2))


def vectors(
    lefts: Sequence[Sequence[Item]],
    right: Sequence[Item],
    measure: str,
    settings: Settings,
    as_scored: Sequence[Item] = (),
) -> list[Vectors]:
    """The trace of each left set against the right set, from one run of the batch scorer.

    `as_scored` lists the items as a batch numbered them. The sums then run in the same order, and
    the cosine is the batch's to the last digit.
    """
    sets = [tuple(dict.fromkeys(items)) for items in (*lefts, right)]
    ids = {item: n for n, item in enumerate(dict.fromkeys(chain(as_scored, *sets)))}
    *left_sets, right = sets
    rows = Ragged.of([[ids[item] for item in items] for items in sets]).unique()
    sense_of, i = np.array([item.id for item in ids], np.intp), np.arange(len(lefts))
    both = Comparisons(rows.take(i), rows.take([len(i)]), sense_of, i, 0 * i)

    def trace(left: tuple[Item, ...], v1: _Found, v2: _Found, cosine: float) -> Vectors:
        def cells(own: tuple[Item, ...], found: _Found) -> Iterator[Cell]:
            members = set(own)
            for item in dict.fromkeys((*left, *right)):
                value, place = found.get(ids[item], (0.0, 0))
                if item in members:
                    yield Cell(item, 1.0, True, item, own, measure, settings)
                else:
                    source = own[place] if value else None
                    yield Cell(item, value, False, source, own, measure, settings)

        return Vectors(left, right, tuple(cells(left, v1)), tuple(cells(right, v2)), cosine)

    def places(items: tuple[Item, ...], slots: Ints) -> Ints:
        place = {ids[item]: n for n, item in enumerate(items)}
        return np.array([place.get(item, len(items)) for item in slots.tolist()], np.int16)

    traces = {}
    for block in best_matches(both, measure, settings, traced=True):
        scores = _cosines(block).tolist()
        for n, k in enumerate(block.comparisons.tolist()):
            table = word_measure(measure).entries(block.ranks[..., n])
            down, across = block.left.item[:, n], block.right.item[:, n]
            v1 = _found(table.T, across, places(left_sets[k], down))
            v2 = _found(table, down, places(right, across))
            traces[k] = trace(left_sets[k], v1, v2, scores[n])
    return [traces.get(k) or trace(left, {}, {}, 0.0) for k, left in enumerate(left_sets)]


def _found(table: Floats, items: Ints, places: Ints) -> _Found:
    """For the rows' items. Of equal matches, the one that comes first in its text is taken."""
    best = table.max(axis=1)
    first = np.where(table == best[:, None], places, places.max()).min(axis=1)
    order = np.lexsort((-first, best))  # of an item's routes, the last one stands
    found = zip(best[order].tolist(), first[order].tolist(), strict=True)
    return dict(zip(items[order].tolist(), found, strict=True))
