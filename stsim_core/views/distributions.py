"""Figure 1: a histogram of each system's scores."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from stsim_core.evaluation import binary
from stsim_core.evaluation.figures import Labels, plain
from stsim_core.evaluation.systems import Scores
from stsim_core.views import palette
from stsim_core.views.figure import DASHED, Figure, Trace, as_label, figure

BINS = 20
_ROOM_FOR_TITLE, _BARS = 0.2, 0.6  # shares of the height of a histogram's panel
_INERT: dict[str, Any] = {"type": "scatter", "hoverinfo": "skip", "showlegend": False}


def bin_of(scores: np.ndarray) -> np.ndarray:
    """A score on an edge is in the bin above it, as it is a yes at that threshold. NaN stays."""
    return np.minimum(np.floor((scores + binary.ROUNDING) * BINS), BINS - 1)


def histograms(labels: Labels, scores: Scores, threshold: float | np.ndarray | None) -> Figure:
    """A histogram for each system, two to a row. With a threshold, non-paraphrases point down.

    There may be a threshold for each system.
    A bar's customdata is the system's spelling, the bin, and the label if there is one.
    """
    sides: list[tuple[str, str, int, Any, str]] = [("Pairs", "", 1, slice(None), palette.FIRST)]
    if threshold is not None:
        sides = [
            ("▲ Paraphrases", "1", 1, labels.values == 1, palette.PARAPHRASE),
            ("▼ Not paraphrases", "0", -1, labels.values == 0, palette.NOT_PARAPHRASE),
        ]
    # All the panels share one pair of axes: Plotly redraws that several times faster than twelve.
    lefts, tops = 1.2 * (np.arange(len(scores)) % 2), -1.0 * (np.arange(len(scores)) // 2)
    bins = [bin_of(values) for values in scores.values()]
    counts = np.array([[np.histogram(b[s[3]], BINS, (0, BINS))[0] for b in bins] for s in sides])
    peaks = counts.max(axis=2)
    scales = _BARS / np.maximum(peaks.sum(axis=0), 1)
    zeros = tops - _ROOM_FOR_TITLE - scales * peaks[0]
    each, traces = list(scores), []
    for (name, label, sign, _, colour), side, peak in zip(sides, counts, peaks, strict=True):
        panel, k = side.nonzero()
        filled = list(zip(panel.tolist(), k.tolist(), strict=True))
        bars = {
            "type": "bar",
            "x": (lefts[panel] + (k + 0.5) / BINS).tolist(),
            "y": (sign * side[panel, k] * scales[panel]).tolist(),
            "base": zeros[panel].tolist(),
            "width": 0.92 / BINS,
            "customdata": [f"{each[i].spelling}|{j}|{label}" for i, j in filled],
            "hovertext": [
                f"{side[i, j]} from {plain(each[i].as_given(j / BINS))}" for i, j in filled
            ],
            "hoverinfo": "text+name",
            "name": name,
            "showlegend": len(sides) > 1,
            "marker": {"color": colour},
        }
        inward = "bottom" if sign > 0 else "top"
        traces += [bars, _words(lefts, zeros + sign * scales * peak, peak, f"{inward} left", 12)]
    floors = tops - _ROOM_FOR_TITLE - _BARS
    ticks = np.tile(np.linspace(0, 1, 5), len(scores))
    traces += [
        _words(
            lefts, tops, [f"<b>{as_label(each.title)}</b>" for each in scores], "bottom right", 15
        ),
        _words(
            lefts.repeat(5) + ticks,
            floors.repeat(5) - 0.02,
            (plain(each.as_given(tick)) for each in scores for tick in ticks[:5]),
            "bottom center",
            12,
        ),
        _strokes(lefts, zeros, 1, 0, {"color": palette.NEUTRAL, "width": 1}),
    ]
    if threshold is not None:
        traces.append(_strokes(lefts + threshold, floors, 0, _BARS, DASHED))
    rows, hidden = (len(scores) + 1) // 2, {"visible": False, "fixedrange": True}
    return figure(
        traces,
        40 + rows * (135 if rows > 2 else 210),
        barmode="overlay",
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "itemclick": False},
        xaxis=hidden | {"range": [-0.17, lefts.max() + 1.04]},
        yaxis=hidden | {"range": [-rows, 0.03]},
    )


def _words(x: np.ndarray, y: np.ndarray, texts: Iterable[Any], position: str, size: int) -> Trace:
    look = {"mode": "text", "textposition": position, "textfont": {"size": size}}
    return _INERT | look | {"x": x.tolist(), "y": y.tolist(), "text": list(map(str, texts))}


def _strokes(x: np.ndarray, y: np.ndarray, dx: float, dy: float, line: Trace) -> Trace:
    xs, ys = (
        [v for start in at.tolist() for v in (start, start + d, None)]
        for at, d in ((x, dx), (y, dy))
    )
    return _INERT | {"mode": "lines", "x": xs, "y": ys, "line": line}
