"""Ribbons from one column of boxes to the next, each as wide as what flows along it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from stsim_core.views.markup import Html, tag

_FULL = 0.62  # of a row's height, for the box with most ribbons


@dataclass(frozen=True)
class Ribbon:
    left: int  # its row in each column; a column's rows share its height equally
    right: int
    amount: float
    role: str


def ribbons(flows: Collection[Ribbon], rows: tuple[int, int], scale: float | None = None) -> Html:
    """`scale` is the width for an amount of 1, in hundredths of the height."""
    totals = _totals(flows)
    scale = scale or fitting_scale(flows, rows)
    free = {
        end: (end[1] + 0.5) * 100 / rows[end[0]] - scale * sum_ / 2 for end, sum_ in totals.items()
    }
    paths = []
    for flow in sorted(flows, key=lambda flow: (flow.left, flow.right)):
        a, b, width = free[0, flow.left], free[1, flow.right], scale * flow.amount
        free[0, flow.left], free[1, flow.right] = c, d = a + width, b + width
        edges = (
            f"M0 {a:.2f}C50 {a:.2f} 50 {b:.2f} 100 {b:.2f}V{d:.2f}C50 {d:.2f} 50 {c:.2f} 0 {c:.2f}Z"
        )
        paths.append(tag("path", d=edges, cls=flow.role))
    look = {"viewBox": "0 0 100 100", "preserveAspectRatio": "none", "aria_hidden": "true"}
    return tag("div.ribbons", tag("svg", paths, cls=None, **look))


def fitting_scale(flows: Collection[Ribbon], rows: Sequence[int]) -> float:
    room = (
        100 * _FULL / rows[side] / total for (side, _), total in _totals(flows).items() if total
    )
    return min(room, default=1)


def _totals(flows: Collection[Ribbon]) -> dict[tuple[int, int], float]:
    """By (column, row)."""
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for flow in flows:
        totals[0, flow.left] += flow.amount
        totals[1, flow.right] += flow.amount
    return totals
