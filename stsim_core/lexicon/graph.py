"""WordNet as an undirected graph of senses, and random walks over it.

Two senses are joined if a relation links them, or if one's gloss uses the other. WordNet does not
say which sense a gloss word has, so those are model-labelled: see training/gloss_senses.py.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.lexicon.lemmas import entry_of
from stsim_core.lexicon.reader import RELATIONS, wordnet

if TYPE_CHECKING:
    from scipy.sparse import csr_array

GLOSS_SENSES = Path(__file__).with_name("gloss_senses.npz")
UNLINKED = 255  # the label of a function word
HUB = 0.3  # a gloss link to a sense that n glosses use weighs n ** -HUB; a relation weighs 1
_BLOCK = 256  # walks made together; before pruning, each takes up to 100 kB


@dataclass(frozen=True, eq=False)
class Paths:
    """The heaviest path of up to two steps to each sense that has one."""

    ends: Ints  # sorted
    senses: Ints  # (ends, 3); a shorter path repeats a sense
    weights: Floats


@dataclass(frozen=True, eq=False)
class Graph:
    transitions: csr_array  # [a, b]: the chance of stepping from a to b; rows add up to 1
    degree: np.ndarray  # the weight of each sense's links
    in_gloss: Ragged  # by sense

    def walk(self, seeds: csr_array, shares: Sequence[float], smallest: float) -> csr_array:
        """For each row of `seeds`, the sum over k of shares[k] × where it is after k steps.

        After the first step, weight too small to send `smallest` along each link goes no further.
        That bounds the work of a step, however large the graph.
        """
        links = np.diff(self.transitions.indptr)
        here = seeds.astype(np.float32)
        total = here * shares[0]
        for step, share in enumerate(shares[1:]):
            if step:
                here.data[here.data < smallest * links[here.indices]] = 0
                here.eliminate_zeros()
            here = here @ self.transitions
            total = total + here * share
        return total

    def halfway(self, seeds: csr_array, damping: float, steps: int, smallest: float) -> csr_array:
        """Rows whose dot product is personalised PageRank: the walk from a seed meets one from
        the sense asked about.

        With P the transitions, PageRank is (1 − d)(I − dP)⁻¹. These rows are its square root,
        by the binomial series. In `halfway(a) @ halfway(b).T`, the PageRank of b from a is given
        as a multiple of what b gets from a walk that never returns to its seed.
        """
        from scipy.sparse import vstack

        k = np.arange(1, steps + 1)
        shares = np.cumprod([1, *damping * (2 * k - 1) / (2 * k)]).tolist()
        scale = float(np.sqrt((1 - damping) * self.degree.sum()))
        blocks = []
        for at in range(0, max(seeds.shape[0], 1), _BLOCK):
            half = self.walk(seeds[at : at + _BLOCK], shares, smallest)
            half.data /= np.sqrt(self.degree[half.indices])
            half.data[half.data < smallest / 10] = 0
            half.eliminate_zeros()
            blocks.append(half * scale)
        return vstack(blocks, format="csr")

    def paths(self, seeds: Ints, weights: Floats, damping: float) -> Paths:
        links = Ragged(self.transitions.indptr, self.transitions.indices)
        senses = seeds[:, None]
        for _ in range(2):
            out = links.positions(senses[:, -1])
            onward = np.column_stack([senses[out.rows], links.values[out.values]])
            senses = np.vstack([np.column_stack([senses, senses[:, -1]]), onward])
            weights = np.append(
                weights, damping * weights[out.rows] * self.transitions.data[out.values]
            )
            order = np.argsort(-weights, kind="stable")
            ends, first = np.unique(senses[order, -1], return_index=True)
            senses, weights = senses[order[first]], weights[order[first]]
        return Paths(ends, senses, weights)

    def heaviest(self, a: Paths, b: Paths) -> list[int]:
        """The path of up to four steps that carries most from a's seeds to b's; empty if none."""
        middle, i, j = np.intersect1d(a.ends, b.ends, assume_unique=True, return_indices=True)
        if not len(middle):
            return []
        best = np.argmax(a.weights[i] * b.weights[j] / self.degree[middle])
        return list(dict.fromkeys([*a.senses[i[best]].tolist(), *b.senses[j[best], ::-1].tolist()]))

    def relation(self, a: int, b: int) -> str:
        """What joins two neighbours, read from a to b."""
        wn, names = wordnet(), list(RELATIONS.values())
        for source, target, wording in (a, b, "{}"), (b, a, "{} (reversed)"):
            for at in wn.links.starts[source] + np.flatnonzero(wn.links[source] == target):
                return wording.format(names[wn.link_relation[at]])
        return "its gloss uses" if b in self.in_gloss[a] else "used in the gloss of"


def _gloss_senses() -> Ragged:
    wn = wordnet()
    words = wn.gloss_words(np.arange(len(wn)), stop=(), examples=True)
    with np.load(GLOSS_SENSES) as saved:
        place = saved["place"]
    linked = words.select(place != UNLINKED)
    at = wn.lemmas.senses.starts[entry_of(linked.values, 0)] + place[place != UNLINKED]
    return Ragged(linked.starts, wn.lemmas.senses.values[at])


@once(maxsize=1)
def graph() -> Graph:
    """The one shared graph."""
    from scipy.sparse import csr_array

    def matrix(links: Ragged) -> csr_array:
        links = links.select(links.values != links.rows).unique()
        parts = np.ones(len(links.values), np.float32), links.values, links.starts.astype(np.int32)
        return csr_array(parts, shape=(len(links), len(links)))

    in_gloss = _gloss_senses()
    glosses = matrix(in_gloss)
    glosses.data /= np.bincount(glosses.indices)[glosses.indices] ** HUB
    directed = glosses.maximum(matrix(wordnet().links))
    links = directed.maximum(directed.T)
    degree = links.sum(axis=1)
    links.data /= np.repeat(degree, np.diff(links.indptr))
    return Graph(links, np.where(degree > 0, degree, 1), Ragged(in_gloss.starts, in_gloss.values))
