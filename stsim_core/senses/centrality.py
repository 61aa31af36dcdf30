"""After Sinha and Mihalcea: the most central sense in a graph of all the text's senses."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats, Ragged
from stsim_core.base.sense_blocks import GraphLink, GraphNode, SenseGraph, leaders
from stsim_core.lexicon import wordnet
from stsim_core.senses.graph_layout import MOST_CANDIDATES, MOST_WORDS, lay_out
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.neighbours import Edges, Neighbours, why_unlinked
from stsim_core.senses.parts import in_parts
from stsim_core.text.reading import Reading

MEASURE = "jcn"
DAMPING, ROUNDS = 0.85, 31
_EDGES_DRAWN, _SENSES_DRAWN = 4, 8  # for each candidate, and in all
MOST_EDGES = 5_000_000  # in one text, for PageRank, which keeps them at 12 bytes each


def degree(near: Neighbours) -> Iterator[tuple[Floats, Floats]]:
    """Before each round, by node: its rank, and what each unit of an edge's weight carries off."""
    yield (np.ones(len(near.nodes.values)),) * 2


def pagerank(near: Neighbours) -> Iterator[tuple[Floats, Floats]]:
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
        yield rank, (given := rank * share)
        rank = np.full(size, 1 - DAMPING)
        for rows, weights in links:
            np.add.at(rank, rows, weights @ given)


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


CENTRALITIES = {"degree": degree, "pagerank": pagerank}


def _flows(near: Neighbours, variant: str) -> Iterator[tuple[Edges, Ragged]]:
    """What reaches the candidates along each edge."""
    ((_, brings),) = deque(CENTRALITIES[variant](near), maxlen=1)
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


def picture(reading: Reading, variant: str) -> SenseGraph:
    near, senses = Neighbours(reading), reading.candidates[0].tolist()
    ranks, brings = np.array(list(CENTRALITIES[variant](near))).transpose(1, 0, 2)
    weights, token = np.zeros((len(senses), ranks.shape[1])), near.nodes.rows // 4
    for edges in near.edges(reading, MEASURE):
        weights[edges.candidate[edges.nodes.rows], edges.nodes.values] = edges.weights
    start = np.full(len(senses), DAMPING * (variant == "pagerank"))  # a rank of 1, as a score
    scores = np.vstack([start, brings @ weights.T])
    shown = leaders(scores[-1], MOST_CANDIDATES)
    flows = weights[shown] * brings[-1]

    # Each candidate's heaviest edge first, then each one's second, while there is room.
    heaviest = np.argsort(-flows, kind="stable")[:, : _EDGES_DRAWN - 1]
    pairs: list[tuple[int, int]] = []
    for (_, c), node in np.ndenumerate(heaviest.T):
        drawn = list({int(node), *(other for other, _ in pairs)})
        if flows[c, node] and len(drawn) <= _SENSES_DRAWN and len(set(token[drawn])) <= MOST_WORDS:
            pairs.append((int(node), c))
    between = sorted({node for node, _ in pairs})
    words = sorted(set(token[between].tolist()))
    form = reading.words[reading.targets.values[0]].form
    nodes = (
        *(GraphNode(form, senses[c], c) for c in shown),
        *(GraphNode(reading.words[token[n]].form, int(near.nodes.values[n])) for n in between),
        *(GraphNode(reading.words[word].form) for word in words),
    )
    at = {node: len(shown) + k for k, node in enumerate(between)}
    first_word = len(shown) + len(between)
    links = (
        *(GraphLink(first_word + words.index(token[n]), at[n], "can mean") for n in between),
        *(GraphLink(at[n], c, "J&C", float(weights[shown[c], n])) for n, c in pairs),
    )
    held = np.zeros((len(scores), len(nodes)))
    held[:, len(shown) : first_word] = np.vstack([ranks, ranks[-1]])[:, between]
    in_all = np.isin(token, [*reading.content.values, *reading.targets.values]).sum()
    return SenseGraph(nodes, lay_out(nodes, links), links, held, scores, int(in_all))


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
    picture=picture,
    pace=0.15,
    defaults={"window": 6},
)
