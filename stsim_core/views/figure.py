"""The frame that every Plotly figure shares."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from stsim_core.views import palette

Trace = dict[str, Any]
DASHED = {"color": palette.NEUTRAL, "width": 1.5, "dash": "dash"}


def figure(traces: Sequence[Trace], height: int, title: str = "", **layout: Any) -> go.Figure:
    layout.setdefault("margin", {"l": 0, "r": 0, "t": 34, "b": 0})
    heading = {"text": title, "font": {"size": 16}, "x": 0, "y": 1 - 8 / height, "yanchor": "top"}
    layout |= {"height": height, "title": heading, "template": {}}
    return go.Figure(list(traces), layout)
