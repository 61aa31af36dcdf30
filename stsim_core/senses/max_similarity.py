"""Patwardhan, Banerjee and Pedersen: the sense most like some sense of each neighbour."""

from collections.abc import Iterator

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.registry import WORD_REGISTRY
from stsim_core.lexicon import wordnet
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.neighbours import Edges, Neighbours, why_unlinked
from stsim_core.text.reading import Reading


def _best_matches(near: Neighbours, measure: str) -> Iterator[tuple[Edges, Floats]]:
    for edges in near.edges(near.reading, measure):
        yield edges, np.maximum.reduceat(edges.weights, edges.nodes.starts[:-1])


def score(reading: Reading, variant: str) -> Floats:
    scores = np.zeros(len(reading.candidates.values))
    for edges, best in _best_matches(Neighbours(reading), variant):
        np.add.at(scores, edges.candidate, best)
    return scores


def evidence(reading: Reading, variant: str) -> list[Evidence]:
    near, wn = Neighbours(reading), wordnet()
    found = {}
    for edges, best in _best_matches(near, variant):
        for k in np.flatnonzero(best).tolist():
            weights = edges.weights[edges.nodes.starts[k] : edges.nodes.starts[k + 1]]
            other = int(near.nodes.values[edges.nodes[k][weights.argmax()]])
            found[edges.candidate[k], edges.token[k]] = other, float(best[k])

    def contribution(candidate: int, sense: int, token: int) -> Contribution:
        word = reading.words[token].form
        if (candidate, token) not in found:
            return Contribution(word, 0.0, why_unlinked(sense))
        other, value = found[candidate, token]
        note = f"its nearest sense is {wn.names[other]}: {wn.gloss(other)}"
        return Contribution(word, value, note, (sense, other), variant)

    tokens = near.around(reading.contexts)[0].tolist()
    return [
        Evidence(contributions=tuple(contribution(c, sense, token) for token in tokens))
        for c, sense in enumerate(reading.candidates[0].tolist())
    ]


METHOD = SenseMethod(
    name="max-similarity",
    title="Maximum similarity",
    summary="Takes the sense that is most like the nearest sense of each neighbouring word.",
    formula="Σ over neighbours of the highest similarity(sense, a sense of the neighbour)",
    range="0 to the number of neighbours",
    source="Patwardhan, Banerjee and Pedersen 2003",
    variants=WORD_REGISTRY.titles("jcn"),
    score=score,
    evidence=evidence,
    pace=0.08,
    defaults={"window": 1},
)
