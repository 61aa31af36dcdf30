"""What `evaluate` returns: a DataFrame that also draws the pages' tables and figures."""

from __future__ import annotations

from inspect import signature
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from stsim_core.base.errors import StsimError
from stsim_core.corpora.table import listed
from stsim_core.evaluation.evaluating import Evaluation
from stsim_core.views.evaluation_plots import PLOTS
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.static import embedded
from stsim_core.views.tables import drawn_table
from stsim_core.views.two_systems import verdict

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class _AsEvaluated(NamedTuple):
    """Taken at once, since a function's name may later mean another function, or none."""

    found: Evaluation
    rows: pd.DataFrame
    report: Html


class EvaluationFrame(pd.DataFrame):
    """Whatever pandas derives from it is a plain DataFrame, so no view outlives its rows."""

    # Not in pandas' `_metadata`, so it is neither handed on nor pickled.
    _evaluated: _AsEvaluated | None = None

    def _current(self) -> _AsEvaluated | None:
        """None once the frame has been changed in place."""
        kept = self._evaluated
        return kept if kept and kept.rows.equals(self) else None

    def _repr_html_(self) -> str | None:
        if kept := self._current():
            return embedded(kept.report)
        html: str | None = super()._repr_html_()  # type: ignore[misc]
        return html

    def to_frame(self) -> pd.DataFrame:
        """A plain copy, which a notebook shows with every column."""
        return pd.DataFrame(self, copy=True)

    def figure(self, kind: str = "differences", **options: Any) -> Figure:
        """One of the pages' plots, as a Plotly figure.

        Args:
            kind: "differences" or "slices"; for pairs also "distributions", "curves", "scatter"
                or "correlations".
            **options: `against=` for differences and `x=`, `y=` for scatter, each a system;
                `by=` for slices; `curve=` "roc", "precision-recall" or "thresholds".

        >>> from stsim_core import evaluate
        >>> evaluate("sample", ["dice", "tfidf"]).figure("differences", against="dice").data[0].y
        ('Tf-idf',)
        """
        from plotly.graph_objects import Figure

        if not (kept := self._current()):
            raise StsimError(
                "This table was changed or unpickled, so it has no figures. Call evaluate again."
            )
        if kind not in PLOTS:
            raise StsimError(f"No figure is called {kind!r:.40}. Use {listed(list(PLOTS))}.")
        if unknown := options.keys() - list(signature(PLOTS[kind]).parameters)[1:]:
            raise StsimError(f"The figure {kind!r} has no option {listed(sorted(unknown))}.")
        drawn = Figure(PLOTS[kind](kept.found, **options))
        # On a page, Streamlit gives the theme and the room around it.
        room = {"l": 16, "r": 16, "b": 16}
        return drawn.update_layout(template="plotly_white", margin=room, title_x=0.015)


def frame_of(found: Evaluation) -> EvaluationFrame:
    frame = EvaluationFrame(found.rows())
    frame._evaluated = _AsEvaluated(found, pd.DataFrame(found.rows()), _report(found))
    return frame


def _report(found: Evaluation) -> Html:
    more = (
        (tag("h3", title), drawn_table(grid, title, cls="" if title in found.beside else "slices"))
        for title, grid in found.tables.items()
        if title
    )
    about = tag("p.small.soft", found.about, " ", found.key)
    return join(_verdict(found), drawn_table(found.table, "Results"), about, more)


def _verdict(found: Evaluation) -> Html | None:
    """In words, if it is clear which system is being asked about."""
    differences = {each.system: each.difference for each in found.results if each.difference}
    others = [each for each in differences if each != found.against]
    asked = [each for each in others if each.own or each.given] or others
    if not found.against or len(asked) != 1:
        return None
    return verdict(found.outcomes, asked[0], found.against, differences)
