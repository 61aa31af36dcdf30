"""Section 3.1: the union set U, the semantic vectors V1 and V2, and their cosine."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from math import hypot

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Floats, Ragged
from stsim_core.base.settings import Settings
from stsim_core.engine.links import Link, link
from stsim_core.engine.matching import Comparisons, best_matches, matches
from stsim_core.engine.word_measures import similarity_table
from stsim_core.lexicon import NO_SENSE, wordnet


def cosines(sets: Comparisons, measure: str, settings: Settings) -> Floats:
    """cos(V1, V2) for each comparison; 0 where a side is empty.

    V1 holds 1 for each left item and the best match for each right item, and V2 the reverse.
    An item on both sides has one place in U, so it is taken off each sum once.
    """
    scores = np.zeros(len(sets.i))
    for block in best_matches(sets, measure, settings):
        left, right, firsts = block.left.values, block.right, block.left.starts[:-1]
        dot = np.add.reduceat(left, firsts) + right.sum(axis=0) - block.shared
        v1_squared = block.left.sizes + np.einsum("ij,ij->j", right, right) - block.shared
        v2_squared = sets.right.sizes[sets.j[block.comparisons]] - block.shared
        v2_squared = v2_squared + np.add.reduceat(left * left, firsts)
        scores[block.comparisons] = np.minimum(dot / np.sqrt(v1_squared * v2_squared), 1)
    return scores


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
class Vectors:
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
    lefts: Sequence[Sequence[Item]], right: Sequence[Item], measure: str, settings: Settings
) -> list[Vectors]:
    """The trace of each left set against the right set, read off the batch scorer's arrays."""
    sets = [tuple(dict.fromkeys(items)) for items in (*lefts, right)]
    *left_sets, right = sets
    ids = {item: number for number, item in enumerate(dict.fromkeys(sum(sets, ())))}
    *left_rows, right_row = [[ids[item] for item in items] for items in sets]
    sense_of = np.array([item.id for item in ids], np.intp)
    i = np.arange(len(lefts))
    both = Comparisons(Ragged.of(left_rows), Ragged.of([right_row]), sense_of, i, 0 * i)
    best_left, best_right = matches(both, measure, settings)
    scores = cosines(both, measure, settings).tolist()
    table = similarity_table(sense_of, sense_of[right_row], measure, settings, entries=True)

    def cells(
        items: tuple[Item, ...], others: tuple[Item, ...], best: Floats, alike: Floats
    ) -> dict[Item, Cell]:
        """The vector of the set `others`, over its own items and `items`."""
        nearest = alike.argmax(axis=1).tolist() if others else [0] * len(items)
        return {
            item: Cell(item, value, False, others[n] if value else None, others, measure, settings)
            for item, value, n in zip(items, best.tolist(), nearest, strict=True)
        } | {item: Cell(item, 1.0, True, item, others, measure, settings) for item in others}

    traces = []
    for k, left in enumerate(left_sets):
        alike = table[left_rows[k]]
        v1, v2 = cells(right, left, best_right[k], alike.T), cells(left, right, best_left[k], alike)
        union = dict.fromkeys((*left, *right))
        in_order = tuple(v1[item] for item in union), tuple(v2[item] for item in union)
        traces.append(Vectors(left, right, *in_order, scores[k]))
    return traces
