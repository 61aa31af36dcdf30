"""Plotly figures on a page: each exports as SVG, and a click can change the URL's parameters."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from stsim_core.app import state

_UNWANTED = ["zoomIn2d", "zoomOut2d", "autoScale2d", "select2d", "lasso2d", "pan2d"]


def plot(
    figure: Any,
    name: str,
    alt: str,
    on_click: Callable[[Any], Mapping[str, object]] | None = None,
) -> None:
    """`on_click` turns the clicked point's `customdata` into changes to the URL."""
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtonsToRemove": _UNWANTED,
        "toImageButtonOptions": {"format": "svg", "filename": name},
    }
    # A new key after each click clears the selection, so that the same point can be clicked again.
    clicks = st.session_state.get(f"clicks_{name}", 0)
    key = f"plot_{name}_{clicks}"

    def clicked() -> None:
        st.session_state[f"clicks_{name}"] = clicks + 1
        points = st.session_state[key].selection.points
        if on_click and points and "customdata" in points[0]:
            state.update(on_click(points[0]["customdata"]))

    listen: dict[str, Any] = {"on_select": clicked, "selection_mode": "points"} if on_click else {}
    st.plotly_chart(figure, key=key, config=config, alt=alt, **listen)
