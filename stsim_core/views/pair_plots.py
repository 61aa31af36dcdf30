"""Figures of scores on a set of pairs. Data is thinned first, so that they draw fast.

Long series stay arrays, as Plotly checks a list item by item.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np

from stsim_core.evaluation import graded
from stsim_core.evaluation.figures import TITLES, Figures, Labels
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.printed import TABLE_4
from stsim_core.evaluation.systems import WITHOUT_WSI, Scores, Scoring, System
from stsim_core.measures.all_measures import MEASURES
from stsim_core.views import palette
from stsim_core.views.figure import DASHED, Figure, as_label, figure

MAX_POINTS = 3_000

_CURVE_POINTS = 150
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "star", "triangle-down", "cross")
_SCORE_AXIS = {"range": [-0.02, 1.02], "dtick": 0.25}
# Title -> the fields of a Sweep to put on x and on y, and what the axes say.
CURVES = {
    "ROC": ("false_positive_rate", "recall", "Non-paraphrases accepted", "Paraphrases found"),
    "Precision and recall": ("recall", "precision", "Recall", "Precision"),
    "Accuracy by threshold": ("thresholds", "accuracy", "Threshold", "Accuracy"),
}


def heatmap(labels: Labels, scores: Scores, title: str, kind: str, with_paper: bool) -> Figure:
    """Correlations between systems. A cell's customdata is its two systems' spellings."""
    matrix = graded.correlation_matrix(list(scores.values()), kind)
    cells = [(i, j, a, b) for i, a in enumerate(scores) for j, b in enumerate(scores)]

    def text(i: int, j: int, a: System, b: System) -> str:
        ours = "–" if np.isnan(matrix[i, j]) else f"{matrix[i, j]:.3f}".removeprefix("0")
        printed = with_paper and TABLE_4.get((a.measure, b.measure))
        return ours + (f"<br><i>({printed:.3f})</i>".replace("(0", "(") if printed else "")

    shades = {"type": "heatmap", "z": matrix.tolist(), "hoverinfo": "skip"}
    shades |= {"zmin": np.nanmin(matrix, initial=0.5), "zmax": 1.1}  # pale enough to read on
    shades |= {"colorscale": palette.SCALE, "showscale": False, "xgap": 2, "ygap": 2}
    # Plotly reports no clicks on a heatmap, so invisible points lie on top of it.
    points = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [j for _, j, _, _ in cells],
        "y": [i for i, _, _, _ in cells],
        "text": [text(*cell) for cell in cells],
        "textfont": {"size": 13},
        "customdata": [f"{b.spelling}|{a.spelling}" for _, _, a, b in cells],
        "hovertext": [as_label(f"{a.measure_title} and {b.measure_title}") for _, _, a, b in cells],
        "hoverinfo": "text",
        "marker": {"size": 36, "symbol": "square", "color": "rgba(0,0,0,0)"},
    }
    axis = {"tickvals": list(range(len(scores))), "ticktext": _short_titles(scores)}
    frame = axis | {"showgrid": False, "zeroline": False, "fixedrange": True}
    frame |= {"ticklabeloverflow": "allow", "automargin": True}
    ends = [-0.5, len(scores) - 0.5]
    return figure(
        [shades, points],
        max(370, 70 + 44 * len(scores)),
        title,
        xaxis=frame | {"range": ends, "side": "top"},
        margin={"l": 0, "r": 0, "t": 64, "b": 0},
        yaxis=frame | {"range": ends[::-1]},
        showlegend=False,
    )


def scatter(
    labels: Labels, scores: Scores, across: System | None, up: System, height: int
) -> Figure:
    """A point for each pair, or for MAX_POINTS evenly spaced ones. Its customdata is its row.

    Across is a system's score, or else the label.
    """
    x, y = across.as_given(scores[across]) if across else labels.values, up.as_given(scores[up])
    scored = np.flatnonzero(~np.isnan(x + y))
    rows = scored[_thinned(len(scored), MAX_POINTS)]
    groups = [("Pairs", rows, palette.FIRST, "circle")]
    if labels.kind == "binary":
        gold = labels.values[rows]
        groups = [
            ("Paraphrases", rows[gold == 1], palette.PARAPHRASE, "circle"),
            ("Not paraphrases", rows[gold == 0], palette.NOT_PARAPHRASE, "x-thin-open"),
            ("No label", rows[np.isnan(gold)], palette.NEUTRAL, "square"),
        ]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": x[members].astype(np.float32),
            "y": y[members].astype(np.float32),
            "customdata": members.tolist(),
            "marker": {"color": colour, "symbol": symbol, "size": 6, "opacity": 0.7},
            "hovertemplate": "%{x:.3~f}, %{y:.3~f}<extra></extra>",
        }
        for name, members, colour, symbol in groups
        if len(members)
    ]
    thinned = f"{len(rows):,} of {len(scored):,} pairs" if len(rows) < len(scored) else ""
    return figure(
        traces,
        height,
        thinned,
        xaxis={"title": {"text": as_label(across.title) if across else "Label"}},
        yaxis={"title": {"text": as_label(up.title)}},
        legend={"orientation": "h", "y": 0, "yref": "container", "yanchor": "bottom"},
    )


def curves(labels: Labels, scores: Scores, scoring: Scoring, title: str) -> Figure:
    """One of CURVES. A measure has its colour and marker, and is dashed without WSI."""
    x, y, x_title, y_title = CURVES[title]
    measures = list(dict.fromkeys(each.measure_title for each in scores))
    styles = zip(cycle(palette.SERIES), cycle(_SYMBOLS), strict=False)
    looks, named, traces = dict(zip(measures, styles, strict=False)), set(), []
    for each, values in labels.held_to(scores).items():
        (colour, symbol), sweep = looks[each.measure_title], labels.sweep(values)
        rows = _thinned(len(sweep.thresholds), _CURVE_POINTS)
        # The marker stands at the measure's own threshold, which is also made a point of the line.
        usual = scoring.threshold(each)
        thresholds = np.union1d(sweep.thresholds[rows].clip(0, 1.001), [usual])
        sweep = labels.sweep(values, thresholds)
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "x": getattr(sweep, x).round(4),
                "y": getattr(sweep, y).round(4),
                "customdata": each.as_given(thresholds).round(3),
                "hovertemplate": as_label(each.title)
                + " at %{customdata}<br>%{x}, %{y}<extra></extra>",
                "line": {"color": colour, "dash": "dot" if each.method == WITHOUT_WSI else "solid"},
                "marker": {"symbol": symbol, "size": 11 * (thresholds == usual)},
                "name": as_label(each.measure_title),
                "legendgroup": each.measure_title,
                "showlegend": each.measure_title not in named,
            }
        )
        named.add(each.measure_title)
    return figure(
        traces,
        440,
        title,
        xaxis=_SCORE_AXIS | {"title": {"text": x_title}},
        yaxis={"title": {"text": y_title}},
        legend={"orientation": "h", "y": 0, "yref": "container", "itemsizing": "constant"},
    )


def gains(found: Mapping[System, Figures], name: str) -> Figure:
    """Each system's gain in one figure."""
    several = len({each.method for each in found}) > 1
    titles = [each.title if several else each.measure_title for each in found]
    estimates = [figures[name] for figures in found.values()]
    return gaps(titles, estimates, f"Change in {TITLES[name]}", "← hurts    points    helps →")


def gaps(titles: Sequence[str], found: Sequence[Estimate], title: str, axis: str) -> Figure:
    """Differences with their intervals, against a line at zero."""
    values = 100 * np.array([[each.value, each.low, each.high] for each in found])
    reach = 1.1 * np.nanmax(np.abs(values), initial=1)
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": values[:, 0].tolist(),
        "y": list(map(as_label, titles)),
        "marker": {"color": palette.WITH_WSI, "size": 11},
        "error_x": {
            "array": (values[:, 2] - values[:, 0]).tolist(),
            "arrayminus": (values[:, 0] - values[:, 1]).tolist(),
            "color": palette.WITH_WSI,
        },
        "hovertemplate": "%{y}: %{x:+.1f}<extra></extra>",
    }
    zero = {"type": "line", "x0": 0, "x1": 0, "yref": "y domain", "y0": 0, "y1": 1, "line": DASHED}
    return figure(
        [points],
        110 + 30 * len(found),
        as_label(title),
        xaxis={"title": {"text": axis}, "range": [-reach, reach]},
        yaxis={"type": "category", "range": [len(found) - 0.5, -0.5], "fixedrange": True},
        shapes=[zero],
    )


def _short_titles(scores: Scores) -> list[str]:
    """With its variant only where two would else be alike."""
    titles = {each: each.given or MEASURES[each.measure].title for each in scores}
    counts = Counter(titles.values())
    return [as_label(t if counts[t] == 1 else each.measure_title) for each, t in titles.items()]


def _thinned(count: int, most: int) -> np.ndarray:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
