"""Where two senses meet in the hypernym hierarchy, for whole arrays of senses at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.cache import cached_property, once
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.lexicon import wordnet


class Side:
    """Some routes, in any shape. Several meetings may share one, and so its look-ups."""

    def __init__(self, routes: Ints, ic: str) -> None:
        self.routes, self.corpus, self.wn = routes.astype(np.intp, copy=False), ic, wordnet()

    @cached_property
    def code(self) -> Ints:
        return self.wn.route_code.take(self.routes)

    @cached_property
    def length(self) -> Ints:
        return self.wn.route_length.take(self.routes)

    @cached_property
    def sense(self) -> Ints:
        senses = self.wn.route_senses
        return senses.values.take(senses.starts[1:].take(self.routes) - np.intp(1))

    @cached_property
    def pos(self) -> Ints:
        return self.wn.pos.take(self.sense)

    @cached_property
    def ic(self) -> Floats:
        return self.wn.ic[self.corpus].take(self.sense)


class Meeting:
    """Routes `a` against routes `b`, which broadcast. Each fact is worked out on first use."""

    def __init__(self, a: Side, b: Side) -> None:
        self.a, self.b, self.wn = a, b, a.wn

    @classmethod
    def of(cls, a: Ints, b: Ints, ic: str) -> "Meeting":
        return cls(Side(a, ic), Side(b, ic))

    @cached_property
    def shared(self) -> Ints:
        """How many senses, from the top, both routes pass through."""
        differ = self.b.code ^ self.a.code
        differ ^= differ - np.uint32(1)  # ones up to the first bit in which the codes differ
        differ &= self.wn.route_marks.take(self.a.routes)
        return np.bitwise_count(differ)

    @cached_property
    def joined(self) -> Bools:
        """False where there is no common ancestor; the other facts mean nothing there."""
        return self.shared > 0

    @cached_property
    def edges(self) -> Ints:
        """Up from one sense to the common ancestor, and down to the other."""
        edges = self.b.length + self.a.length
        edges -= self.shared
        edges -= self.shared
        return edges

    @cached_property
    def same(self) -> Bools:
        """One route twice. That will do for one sense twice, as the best pair of routes counts."""
        return self.joined & (self.edges == 0)

    @property
    def ancestor_depth(self) -> Ints:
        return self._of_ancestor("depth")

    @property
    def ancestor_ic(self) -> Floats:
        return self._of_ancestor(self.a.corpus)

    def _of_ancestor(self, fact: str) -> NDArray[Any]:
        first = self.wn.route_senses.starts.take(self.a.routes) + self.a.routes
        return _along_routes(fact).take(first + self.shared)


@once(maxsize=4)
def _along_routes(fact: str) -> NDArray[Any]:
    """For each route in turn: 0 for no ancestor, then the depth or IC of each of its senses."""
    wn = wordnet()
    senses = np.insert(wn.route_senses.values, wn.route_senses.starts[:-1], -1)
    return (wn.depth if fact == "depth" else wn.ic[fact])[senses]
