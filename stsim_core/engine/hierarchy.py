"""Where two senses meet in the hypernym hierarchy, for whole arrays of senses at once."""

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.lexicon import wordnet


class Meeting:
    """Routes `a` against routes `b`, which broadcast. Each fact is worked out on first use."""

    def __init__(self, a: Ints, b: Ints, ic: str) -> None:
        self.a, self.b = a, b
        self.wn = wordnet()
        self.ic = self.wn.ic[ic]

    @cached_property
    def shared(self) -> Ints:
        """How many senses, from the top, both routes pass through."""
        differ = self.wn.route_code.take(self.b) ^ self.wn.route_code.take(self.a)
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
        edges = self.wn.route_length.take(self.b) + self.wn.route_length.take(self.a)
        edges -= self.shared
        edges -= self.shared
        return edges

    @cached_property
    def same(self) -> Bools:
        """One route twice. That will do for one sense twice, as the best pair of routes counts."""
        return self.joined & (self.edges == 0)

    @cached_property
    def ancestor(self) -> Ints:
        routes = self.wn.route_senses
        return routes.values.take(routes.starts.take(self.a) - np.intp(1) + self.shared)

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
        return self.pos == self.wn.pos.take(self.sense_b)

    @cached_property
    def ancestor_depth(self) -> Floats:
        return (self.wn.depth.take(self.ancestor) * self.joined).astype(np.float64)

    @cached_property
    def ancestor_ic(self) -> Floats:
        return self.ic.take(self.ancestor) * self.joined

    @cached_property
    def summed_ic(self) -> Floats:
        return self.ic.take(self.sense_a) + self.ic.take(self.sense_b)
