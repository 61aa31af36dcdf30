"""The figures of an evaluation, by name."""

from typing import Any

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.corpora.table import listed
from stsim_core.evaluation.evaluating import Evaluation
from stsim_core.evaluation.figures import TITLES, Labels
from stsim_core.evaluation.ranking import named
from stsim_core.evaluation.slices import facet_named, sliced, slices_of
from stsim_core.evaluation.systems import System
from stsim_core.views import pair_plots, palette
from stsim_core.views.distributions import histograms
from stsim_core.views.figure import Figure, as_label, figure

_CURVES = dict(zip(("roc", "precision-recall", "thresholds"), pair_plots.CURVES, strict=True))


def differences(found: Evaluation, against: Any = None) -> Figure:
    outcomes = found.outcomes
    if len(outcomes.values) < 2:
        raise StsimError("Differences need two systems or more.")
    best = min(found.results, key=lambda each: each.rank or np.inf).system
    other = (found.against or best) if against is None else _system(found, against)
    gaps = {s: gap.estimate for s, gap in outcomes.against(other).items() if s != other}
    order = sorted(gaps, key=lambda each: -np.nan_to_num(gaps[each].value))
    return pair_plots.gaps(
        [each.title for each in order],
        [gaps[each] for each in order],
        f"{outcomes.title} less that of {other.title}",
        "← behind    points, with 95% intervals    ahead →",
    )


def slices(found: Evaluation, by: str | None = None) -> Figure:
    """The page's heatmap is a table, and this draws that table."""
    usual = found.slices.by if found.slices else next(iter(found.facets))
    by = facet_named(by or usual, found.facets)
    parts = sliced(found.outcomes, by, slices_of(found.facets[by]()))
    grid = parts.table()
    rows = [row[2:] for row in grid.rows]  # past the name and the figure over all
    cells = {
        "type": "heatmap",
        "x": [f"{as_label(name)}<br>({size:,})" for name, size in parts.sizes.items()],
        "y": [as_label(f"{name.text} {name.note}".strip()) for name, *_ in grid.rows],
        "z": [[cell.number for cell in row] for row in rows],
        "text": [[cell.text for cell in row] for row in rows],
        "texttemplate": "%{text}",
        "textfont": {"color": "black"},
        "hovertemplate": "%{y}, %{x}: %{text}<extra></extra>",
        "colorscale": palette.LOW_TO_HIGH,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    axis = {"type": "category", "showgrid": False}
    title = as_label(f"{TITLES[parts.figure]} by {by}")
    up = axis | {"autorange": "reversed"}
    return figure([cells], 130 + 36 * len(rows), title, xaxis=axis, yaxis=up)


def distributions(found: Evaluation) -> Figure:
    labels, own = _labels(found), {each.system: each.threshold for each in found.results}
    thresholds = np.array([own[each] for each in found.scores], float)
    return histograms(labels, found.scores, thresholds if labels.kind == "binary" else None)


def curves(found: Evaluation, curve: str = "roc") -> Figure:
    if _labels(found).kind != "binary":
        raise StsimError('Curves need yes-or-no labels. For ratings, try "scatter".')
    if curve not in _CURVES:
        raise StsimError(f"No curve is called {curve!r:.40}. Use {listed(list(_CURVES))}.")
    return pair_plots.curves(_labels(found), found.scores, found.scoring, _CURVES[curve])


def scatter(found: Evaluation, x: Any = None, y: Any = None) -> Figure:
    labels, across = _labels(found), None if x is None else _system(found, x)
    others = [each for each in found.scores if each != across] or [*found.scores]
    up = others[0] if y is None else _system(found, y)
    if x is None and labels.kind == "binary":
        across = next((each for each in others if each != up), None)
    return pair_plots.scatter(labels, found.scores, across, up, 440)


def correlations(found: Evaluation) -> Figure:
    return pair_plots.heatmap(_labels(found), found.scores, "Pearson", "pearson", False)


PLOTS: dict[str, Any] = {
    plot.__name__: plot
    for plot in (differences, slices, distributions, curves, scatter, correlations)
}


def _labels(found: Evaluation) -> Labels:
    if found.labels is None:
        raise StsimError('This figure is for pairs. Senses have "differences" and "slices".')
    return found.labels


def _system(found: Evaluation, name: Any) -> System:
    systems = list(found.outcomes.values)
    if each := named(name, systems):
        return each
    spellings = listed([each.spelling for each in systems])
    raise StsimError(f"{name!s:.40} is none of the systems: {spellings}.")
