"""Points on a plane, each in a group. A group has a colour and a shape."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stsim_core.views.markup import Html, join, tag
from stsim_core.views.picture import drawing, picture, pressable

_COLOURS = 6  # picture.css has this many; with five shapes, thirty groups look different
_SHAPES = (
    "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "M0-6 6 5H-6Z",
    "M-4.5-4.5h9v9h-9Z",
    "M0-6 6 0 0 6-6 0Z",
    "M0 6 6-5H-6Z",
)
_MARGIN = 6  # per cent
_LABEL_ROOM = 24, 7  # per cent across and down, within which a second label is left out
_LETTER = 2.2  # per cent across, on a map as narrow as a phone's


@dataclass(frozen=True)
class Point:
    x: float  # on any scale
    y: float
    text: str  # what a screen reader says, and the pointer shows
    group: int | None = None  # None is grey
    to: Mapping[str, object] | None = None  # the change of state when it is pressed
    label: str = ""  # drawn beside it, unless an earlier point's label is in the way
    size: float = 1  # 0 leaves only the label
    ringed: bool = False
    picked: bool = False
    key: str = ""  # a point with a key glides to its new place at a repaint


def swatch(group: int | None) -> Html:
    """A group's mark, for a legend or a list."""
    return tag("svg.swatch", _shape(group), viewBox="-7 -7 14 14", aria_hidden="true")


def point_map(
    points: Sequence[Point],
    *,
    name: str,
    label: str,
    legend: Mapping[int | None, Any] | None = None,
    lines: Sequence[tuple[int, int]] = (),
    bounds: Sequence[tuple[float, float]] = (),
    caption: Any = None,
) -> Html:
    """`lines` join points by their index. `bounds` are places that stay in view in any case.

    The height is `--map-height` in CSS. The arrow keys go through the points in their order.
    """
    places = np.array([*((p.x, -p.y) for p in points), *((x, -y) for x, y in bounds)], float)
    places = places.reshape(-1, 2)
    low, high = places.min(axis=0, initial=np.inf), places.max(axis=0, initial=-np.inf)
    share = np.divide(places - low, high - low, out=np.full_like(places, 0.5), where=high > low)
    at = (_MARGIN + share * (100 - 2 * _MARGIN)).round(1).tolist()

    pressed = [k for k, point in enumerate(points) if point.to]
    stop = next((k for k in pressed if points[k].picked), pressed[0] if pressed else None)
    shrink = 1 if len(points) < 400 else 0.7
    marks = [_mark(p, at[k], shrink, k == stop) for k, p in enumerate(points) if p.size]
    joins = [
        tag("line", x1=f"{at[a][0]}%", y1=f"{at[a][1]}%", x2=f"{at[b][0]}%", y2=f"{at[b][1]}%")
        for a, b in lines
    ]
    sizes = Counter(point.group for point in points)
    key = [tag("li", swatch(g), " ", said) for g, said in (legend or {}).items() if sizes[g]]
    return picture(
        drawing(joins, marks, _labels(points, at), label=label, data_roving=True),
        bool(key) and tag("ul.map-key.small", key),
        name=name,
        caption=caption,
        cls="point-map",
    )


def _shape(group: int | None, size: float = 1) -> Html:
    return tag(
        "path.dot",
        d=_SHAPES[(group or 0) % len(_SHAPES)],
        cls="plain" if group is None else f"series{group % _COLOURS}",
        transform=size != 1 and f"scale({size:.2g})",
    )


def _mark(point: Point, place: Sequence[float], shrink: float, stop: bool) -> Html:
    x, y = place
    size = point.size * (1.4 if point.picked else shrink)
    ring = point.ringed and tag("circle.ring", r=f"{4 + 5 * size:.0f}")
    halo = point.picked and tag("circle.halo", r=f"{8 + 5 * size:.0f}")
    acts = pressable(point.to, point.text, stop=stop) if point.to else {}
    parts = tag("title", point.text), halo, ring, _shape(point.group, size)
    return tag("svg", tag("g", parts, data_moves=point.key or None, **acts), x=f"{x}%", y=f"{y}%")


def _labels(points: Sequence[Point], at: Sequence[Sequence[float]]) -> Html:
    """Each goes above its point, or under it if a label or a point that moves is in the way."""
    across, down = _LABEL_ROOM
    placed = [*zip(points, at, strict=False)]
    taken: list[tuple[float, float]] = []
    moving = [(p, place) for p, place in placed if p.key and (p.ringed or p.label)]
    # Left, right, and the height of a point whose label would stand there.
    above = [(*_extent(p, x)[1:], y + down) for p, (x, y) in moving]
    drawn = []
    for point, (x, y) in placed:
        if point.label and all(abs(x - a) > across or abs(y - b) > down for a, b in taken):
            taken.append((x, y))
            anchor, left, right = _extent(point, x)
            under = any(a < right and left < b and abs(y - c) < down for a, b, c in above)
            above += [(left, right, y)] * (not under)
            dy = 5 if not point.size else 16 + 7 * point.size if under else -6 - 7 * point.size
            text = tag("text", point.label, dy=f"{dy:.0f}", text_anchor=anchor)
            moves = point.key and f"{point.key} label"
            drawn.append(tag("svg", tag("g", text, data_moves=moves or None), x=f"{x}%", y=f"{y}%"))
    return join(drawn)


def _extent(point: Point, x: float) -> tuple[str, float, float]:
    """How its label is anchored, and roughly where that starts and ends."""
    width = _LETTER * max(len(point.label), 3)
    if x < width / 2:
        return "start", x, x + width
    if x > 100 - width / 2:
        return "end", x - width, x
    return "middle", x - width / 2, x + width / 2
