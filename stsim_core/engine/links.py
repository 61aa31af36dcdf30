"""The trace of one word-to-word value: the two chains, where they meet, and the formula."""

from dataclasses import dataclass

import numpy as np

from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.showing import Shown
from stsim_core.engine.hierarchy import Meeting
from stsim_core.engine.word_measures import MAX_DEPTH, word_measure
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.lexicon.relatives import longest_route


@dataclass(frozen=True)
class ChainStep:
    """A sense in a hypernym chain."""

    sense: str
    depth: int  # its place in the chain, from 1 at the top
    ic: float


@dataclass(frozen=True)
class Link(Shown):
    measure: str
    value: float  # the formula's own, unclipped
    chain_a: tuple[ChainStep, ...]  # from the top down to the first sense
    chain_b: tuple[ChainStep, ...]
    shared: int  # how many steps, from the top, the chains have in common
    working: str  # the formula with its numbers; empty where it does not apply
    reason: str | None  # why the value is 0

    def _in_brief(self) -> dict[str, object]:
        return {
            "a": self.chain_a[-1].sense,
            "b": self.chain_b[-1].sense,
            "measure": self.measure,
            "value": self.value,
            "ancestor": self.ancestor.sense if self.ancestor else "",
            "reason": self.reason or "",
        }

    @property
    def ancestor(self) -> ChainStep | None:
        return self.chain_a[self.shared - 1] if self.shared else None

    @property
    def path(self) -> tuple[ChainStep, ...]:
        """Up from the first sense to the common ancestor, and down to the second."""
        up, down = self.chain_a[self.shared - 1 :][::-1], self.chain_b[self.shared :]
        return (*up, *down) if self.shared else ()

    @property
    def edges(self) -> int | None:
        return len(self.path) - 1 if self.shared else None


def link(a: int, b: int, measure: str = "path", settings: Settings = PAPER) -> Link:
    wn, ic = wordnet(), wordnet().ic[settings.ic]
    routes_a, routes_b = (r.ravel() for r in np.meshgrid(wn.routes([a])[0], wn.routes([b])[0]))
    m = Meeting.of(routes_a, routes_b, settings.ic)
    chosen = word_measure(measure)
    values = chosen.value(m)
    best = np.lexsort((m.edges, ~m.joined, -values))[0]
    value, shared, pos = float(values[best]), int(m.shared[best]), int(wn.pos[a])

    def chain(route: int) -> tuple[ChainStep, ...]:
        """An ancestor's depth is that of its longest route, so the chain comes down that one."""
        senses = wn.route_senses[route].tolist()
        if shared:
            senses[:shared] = longest_route(senses[shared - 1])
        return tuple(ChainStep(wn.names[s], k, float(ic[s])) for k, s in enumerate(senses, 1))

    working = chosen.working.format(
        edges=m.edges[best],
        depth=int(m.ancestor_depth[best]),
        D=MAX_DEPTH[pos],
        ic=m.ancestor_ic[best],
        ic_a=ic[a],
        ic_b=ic[b],
    )
    applies = pos < 2 and (shared > 0 or value > 0)
    reason = None if value else _why_apart(pos, int(wn.pos[b]), shared) or chosen.why_zero
    chains = chain(routes_a[best]), chain(routes_b[best])
    depth = int(m.ancestor_depth[best]) if shared else 0
    return Link(measure, value, *chains, depth, working if applies else "", reason)


def _why_apart(pos_a: int, pos_b: int, shared: int) -> str | None:
    if pos_a != pos_b:
        return f"{POS_NAMES[pos_a]}s and {POS_NAMES[pos_b]}s share no hierarchy"
    if pos_a >= 2:
        return f"{POS_NAMES[pos_a]}s have no hierarchy"
    return None if shared else "these verbs have no common ancestor"
