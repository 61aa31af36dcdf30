"""Where two senses meet in the hypernym hierarchy, for whole arrays of senses at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.lexicon import wordnet

Spread = Callable[[NDArray[Any]], NDArray[Any]]


class Meeting:
    """Routes `a` against routes `b`, element by element. Each fact is worked out on first use.

    `spread` lays b's values out against a's. Looking up first and spreading after is much
    cheaper than the reverse.
    """

    def __init__(self, a: Ints, b: Ints, ic: str, spread: Spread = np.asarray) -> None:
        self.a, self.b, self.spread = a, b, spread
        self.wn = wordnet()
        self.ic = self.wn.ic[ic]

    @cached_property
    def shared(self) -> Ints:
        """How many senses, from the top, both routes pass through."""
        differ = self.spread(self.wn.route_code.take(self.b)) ^ self.wn.route_code.take(self.a)
        differ ^= differ - np.uint32(1)  # ones up to the first bit in which the codes differ
        differ &= self.wn.route_marks.take(self.a)
        return np.bitwise_count(differ)

    @cached_property
    def joined(self) -> Bools:
        """False where there is no common ancestor; the other facts mean nothing there."""
        return self.shared > 0

    @cached_property
    def edges(self) -> Ints:
        """Up from one sense to the common ancestor, and down to the other."""
        edges = self.spread(self.wn.route_length.take(self.b)) + self.wn.route_length.take(self.a)
        edges -= self.shared
        edges -= self.shared
        return edges

    @cached_property
    def same(self) -> Bools:
        return self.joined & (self.sense_a == self.spread(self.sense_b))

    @cached_property
    def ancestor(self) -> Ints:
        routes = self.wn.route_senses
        return routes.values.take(routes.starts.take(self.a) + self.shared - 1)

    @cached_property
    def sense_a(self) -> Ints:
        return self.wn.route_senses.values.take(self.wn.route_senses.starts.take(self.a + 1) - 1)

    @cached_property
    def sense_b(self) -> Ints:
        return self.wn.route_senses.values.take(self.wn.route_senses.starts.take(self.b + 1) - 1)

    @cached_property
    def pos(self) -> Ints:
        return self.wn.pos.take(self.sense_a)

    @cached_property
    def same_pos(self) -> Bools:
        return self.pos == self.spread(self.wn.pos.take(self.sense_b))

    @cached_property
    def ancestor_depth(self) -> Floats:
        return np.where(self.joined, self.wn.depth.take(self.ancestor), 0.0)

    @cached_property
    def ancestor_ic(self) -> Floats:
        return np.where(self.joined, self.ic.take(self.ancestor), 0.0)

    @cached_property
    def summed_ic(self) -> Floats:
        return self.ic.take(self.sense_a) + self.spread(self.ic.take(self.sense_b))
