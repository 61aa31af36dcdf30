"""Every route from the top of the hierarchy down to a sense, as a 32-bit code.

A route's code begins, from the lowest bit, with the code of the route that it extends. So the
number of senses that two routes share is the number of steps within their codes' common prefix:
a few integer operations, with no walk through the hierarchy. A sense with several hypernyms has
several routes.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np

from stsim_core.base.ragged import Ragged, starts_of
from stsim_core.lexicon.store import Stored

Route = tuple[int, ...]
_STOP: Route = (-1,)  # the branch that ends a route, which keeps the codes prefix-free


def compile_routes(hypernyms: Sequence[Sequence[int]]) -> dict[str, Stored]:
    @cache
    def routes_to(sense: int) -> list[Route]:
        above = [route for parent in hypernyms[sense] for route in routes_to(parent)]
        return [(*route, sense) for route in above or [()]]

    by_sense = [sorted(routes_to(sense), key=len) for sense in range(len(hypernyms))]
    routes = [route for routes in by_sense for route in routes]
    steps, stops = _step_codes(routes)

    @cache
    def prefix(route: Route) -> tuple[int, int, int]:
        """A route's code, its length in bits, and a mark just past the end of each step."""
        if not route:
            return 0, 0, 0
        code, size, marks = prefix(route[:-1])
        step, bits = steps[route]
        return code | step << size, size + bits, marks | 1 << size + bits

    # Last comes an empty route, for a word that has no sense.
    codes = [prefix(route)[0] | stops[route] << prefix(route)[1] for route in routes]
    return {
        "route_code": np.array([*codes, stops[()]], np.uint32),
        "route_marks": np.array([*(prefix(route)[2] for route in routes), 0], np.uint32),
        "route_length": np.array([*map(len, routes), 0], np.uint8),
        "route_senses": Ragged.of([*routes, (-1,)]),
        "route_first": starts_of([len(routes) for routes in by_sense]).astype(np.int32),
        "route_count": np.array([*map(len, by_sense), 1], np.int32),
        "depth": np.array([*(len(routes[-1]) for routes in by_sense), 0], np.uint8),
    }


def _step_codes(routes: Sequence[Route]) -> tuple[dict[Route, tuple[int, int]], dict[Route, int]]:
    """Each route's last step as (code, bits), and the code that ends it.

    Huffman's construction, on heights in place of weights, keeps the longest code short.
    """
    children = defaultdict(list)
    for route in routes:
        children[route[:-1]].append(route)
    height = {_STOP: 0}
    steps, stops = {}, {}
    order = count()
    for route in [*sorted(routes, key=len, reverse=True), ()]:
        heap = [(height[b], next(order), [(b, 0, 0)]) for b in [_STOP, *children[route]]]
        heapq.heapify(heap)
        while len(heap) > 1:
            pair = heapq.heappop(heap), heapq.heappop(heap)
            merged = [
                (branch, code << 1 | bit, bits + 1)
                for bit, (_, _, branches) in enumerate(pair)
                for branch, code, bits in branches
            ]
            heapq.heappush(heap, (pair[1][0] + 1, next(order), merged))
        height[route], _, branches = heap[0]
        steps.update({branch: (code, bits) for branch, code, bits in branches})
        stops[route] = steps.pop(_STOP)[0]
    return steps, stops
