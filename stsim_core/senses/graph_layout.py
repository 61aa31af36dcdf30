"""Where to draw a graph of senses: the text's words on one side, the candidates on the other."""

from collections.abc import Sequence

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.sense_blocks import GraphLink, GraphNode, Spot

MOST_CANDIDATES, MOST_WORDS, MOST_BETWEEN = 4, 4, 10
_ROWS = 4


def lay_out(nodes: Sequence[GraphNode], links: Sequence[GraphLink]) -> tuple[Spot, ...]:
    """Springs place the senses in between, and each then takes a cell of its own."""
    import networkx as nx
    from scipy.optimize import linear_sum_assignment

    graph = nx.empty_graph(len(nodes))
    graph.add_edges_from((link.source, link.target) for link in links)
    ends = _column([k for k, node in enumerate(nodes) if node.number is not None], 1)

    def pull(word: int) -> float:
        steps = nx.shortest_path_length(graph, word)
        near = [end for end in ends if end in steps] or list(ends)
        weights = [4.0 ** -steps.get(end, 0) for end in near]
        return float(np.average([ends[end][1] for end in near], weights=weights))

    # A word faces the candidates that it leads to, so that few links cross.
    spots = ends | _column(sorted((k for k, n in enumerate(nodes) if n.sense is None), key=pull), 0)
    if between := [k for k in graph if k not in spots]:
        sprung = nx.spring_layout(graph, k=0.06, pos=spots, fixed=spots, iterations=80, seed=0)
        wanted = np.array([sprung[k] for k in between])
        cells = _cells(4 if any(not nodes[k].word for k in between) or len(between) > 8 else 2)
        # Springs huddle in the middle, so only their order from top to bottom is kept.
        wanted[:, 1] = (wanted[:, 1].argsort().argsort() + 0.5) / len(between)
        _, taken = linear_sum_assignment(((wanted[:, None] - cells) ** 2).sum(axis=2))
        spots |= {k: (x, y) for k, (x, y) in zip(between, cells[taken].tolist(), strict=True)}
    return tuple(spots[k] for k in graph)


def _column(nodes: Sequence[int], x: float) -> dict[int, Spot]:
    return {node: (x, (row + 0.5) / len(nodes)) for row, node in enumerate(nodes)}


def _cells(columns: int) -> Floats:
    """Each has room for a label. Every other column is shifted, so few links run through a node."""
    column, row = np.divmod(np.arange(columns * _ROWS), _ROWS)
    return np.column_stack([(column + 1) / (columns + 1), (row + 0.15 + column % 2 / 2) / _ROWS])
