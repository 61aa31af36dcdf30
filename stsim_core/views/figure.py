"""The frame that every Plotly figure shares."""

import html
from collections.abc import Sequence
from typing import Any

from stsim_core.views import palette

Trace = dict[str, Any]
Figure = dict[str, Any]  # plain, so that a worker need not import Plotly
DASHED = {"color": palette.NEUTRAL, "width": 1.5, "dash": "dash"}


def as_label(text: str) -> str:
    """Plotly reads tags and templates in its text, and users name their own systems."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{")


def figure(traces: Sequence[Trace], height: int, title: str = "", **layout: Any) -> Figure:
    layout.setdefault("margin", {"l": 0, "r": 0, "t": 34, "b": 0})
    heading = {"text": title, "font": {"size": 16}, "x": 0, "y": 1 - 8 / height, "yanchor": "top"}
    layout |= {"height": height, "title": heading, "template": {}}
    # Plotly refuses a figure with no trace at all.
    return {"data": list(traces) or [{}], "layout": layout}
