"""After Sinha and Mihalcea: the most central sense in a graph of all the text's senses."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.neighbours import Edges, Neighbours, why_unlinked
from stsim_core.senses.parts import in_parts
from stsim_core.text.reading import Reading

MEASURE = "jcn"
DAMPING, ROUNDS = 0.85, 30
_EDGES_DRAWN = 4
MOST_EDGES = 5_000_000  # in one text, for PageRank, which keeps them at 12 bytes each


def degree(near: Neighbours) -> Floats:
    """By node, what each unit of an edge's weight brings to the sense at its other end."""
    return np.ones(len(near.nodes.values))


def pagerank(near: Neighbours) -> Floats:
    """Each node hands on its rank, shared out by the weights of its edges."""
    from scipy.sparse import csr_array

    size, by_token = len(near.nodes.values), Ragged(near.nodes.starts[::4], near.nodes.values)
    everyone = _everyone(near.reading)
    everyone.candidates = by_token.take(everyone.targets.values)
    nodes = by_token.positions(everyone.targets.values).values.astype(np.int32)
    total, links = np.zeros(size), []
    for edges in near.edges(everyone, MEASURE):
        ends = edges.nodes.values.astype(np.int32), edges.nodes.starts.astype(np.int32)
        weights = csr_array((edges.weights, *ends), (len(edges.nodes), size))
        links.append((nodes[edges.candidate], weights))
        np.add.at(total, weights.indices, weights.data)
    share = np.divide(DAMPING, total, out=np.zeros(size), where=total > 0)
    rank = np.ones(size)
    for _ in range(ROUNDS):
        given, rank = rank * share, np.full(size, 1 - DAMPING)
        for rows, weights in links:
            np.add.at(rank, rows, weights @ given)
    return rank * share


def _everyone(reading: Reading) -> Reading:
    return Reading([replace(p, targets=p.content) for p in reading.passages], reading.settings)


def _whole_graphs(reading: Reading) -> Iterator[slice]:
    """Batches of texts whose edges fit in memory together."""
    near, counts = Neighbours(reading), np.zeros(len(reading.passages), np.intp)
    by_pos = near.nodes.sizes.reshape(-1, 4)
    for part in in_parts(_everyone(reading)):
        around = near.around(part.contexts)
        own = by_pos[part.targets.values[around.rows]]
        np.add.at(counts, part.targets.rows[around.rows], np.vecdot(own, by_pos[around.values]))
    if counts.max() > MOST_EDGES:
        start = reading.passages[int(counts.argmax())].text[:40]
        raise StsimError(
            f"The text that starts {start!r} has {counts.max():,} edges between its senses, and "
            f"centrality:pagerank takes {MOST_EDGES:,}. Use a shorter text, a narrower window or "
            "centrality:degree."
        )
    return batches(counts, most=MOST_EDGES // 8)


CENTRALITIES: dict[str, Callable[[Neighbours], Floats]] = {"degree": degree, "pagerank": pagerank}


def _flows(near: Neighbours, variant: str) -> Iterator[tuple[Edges, Ragged]]:
    """What reaches the candidates along each edge."""
    brings = CENTRALITIES[variant](near)
    for edges in near.edges(near.reading, MEASURE):
        yield edges, Ragged(edges.nodes.starts, edges.weights * brings[edges.nodes.values])


def score(reading: Reading, variant: str) -> Floats:
    parts, lengths = [], [len(passage.text) for passage in reading.passages]
    for batch in _whole_graphs(reading) if variant == "pagerank" else batches(lengths, slow=True):
        some = Reading(reading.passages[batch], reading.settings)
        parts.append(scores := np.zeros(len(some.candidates.values)))
        for edges, flows in _flows(Neighbours(some), variant):
            np.add.at(scores, edges.candidate, np.add.reduceat(flows.values, flows.starts[:-1]))
    return np.concatenate(parts)


def evidence(reading: Reading, variant: str) -> list[Evidence]:
    near, wn, senses = Neighbours(reading), wordnet(), reading.candidates[0].tolist()
    tokens = near.around(reading.contexts)[0].tolist()
    parts = [
        {t: Contribution(reading.words[t].form, 0.0, why_unlinked(sense)) for t in tokens}
        for sense in senses
    ]
    heaviest: list[list[tuple[float, float, int]]] = [[] for _ in senses]
    for edges, flows in _flows(near, variant):
        for k in np.flatnonzero(flows.sums()).tolist():
            c, token, flow = edges.candidate[k], edges.token[k], flows[k]
            at = flows.starts[k] + flow.argmax()
            other, count = int(near.nodes.values[edges.nodes.values[at]]), np.count_nonzero(flow)
            which = f"{count} edges; the most comes from" if count > 1 else "one edge, from"
            note = f"{which} {wn.names[other]}: {wn.gloss(other)}"
            word, pair = reading.words[token].form, (senses[c], other)
            parts[c][token] = Contribution(word, float(flow.sum()), note, pair, MEASURE)
            heaviest[c].append((flow.max(), edges.weights[at], other))
    return [
        Evidence(
            contributions=tuple(parts[c].values()),
            paths=tuple(
                (wn.names[sense], f"edge of {weight:.3f}", wn.names[other])
                for _, weight, other in sorted(heaviest[c], reverse=True)[:_EDGES_DRAWN]
            ),
        )
        for c, sense in enumerate(senses)
    ]


METHOD = SenseMethod(
    name="centrality",
    title="Graph centrality",
    summary="Links the senses of nearby words by J&C and takes the best-linked one. This departs "
    "from Sinha and Mihalcea, who use J&C for nouns only, Lch for verbs and Lesk for the rest.",
    formula="Σ over edges of J&C(sense, other); for PageRank, each times "
    "0.85 · rank(other) / the weight of all its edges",
    range="0 or more",
    source="After Sinha and Mihalcea 2007, with one word measure in place of their three",
    variants={"degree": "degree", "pagerank": "PageRank"},
    variant_fields={"pagerank": {"pace": 0.3}},
    score=score,
    evidence=evidence,
    pace=0.15,
    defaults={"window": 6},
)
