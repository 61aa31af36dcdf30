"""Small parts that the pages about data sets share."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.evaluation.result_table import ResultTable
from stsim_core.views.markup import tag
from stsim_core.views.tables import as_html


def toolbar() -> Any:
    """The row at the top of a page."""
    return st.container(horizontal=True, vertical_alignment="center", key="toolbar")


def about_data(heading: str, *description: object) -> None:
    """It takes the room that the rest of the toolbar leaves."""
    with st.container(key="about_data"):
        show(tag("div.small.about-data", tag("h1", heading), " ", description))


def data_tabs(
    heading: str,
    label: str,
    name: str,
    sources: Mapping[str, tuple[str, object]],
    row: Any = None,
    default: str | None = None,
) -> str:
    """The top of a page: each source's title, and beside those the open one's description."""
    with row or toolbar():
        titles = {key: title for key, (title, _) in sources.items()}
        chosen = controls.tabs(label, name, titles, default)
        about_data(heading, sources[chosen][1])
    return chosen


def bare_menu(label: str, name: str, choices: Mapping[str, str], default: str | None = None) -> str:
    """For choices that say by themselves what they are."""
    return controls.select(label, name, choices, default, width=300, label_visibility="collapsed")


def view_tabs(titles: Mapping[str, str], default: str | None = None) -> str:
    """One line, which scrolls on a phone."""
    look = {"required": True, "label_visibility": "collapsed", "wrap": False}
    return controls.select("View", "view", titles, default, st.segmented_control, **look)


@contextmanager
def systems_panel() -> Iterator[None]:
    with st.popover("Systems", icon=":material/checklist:"), st.container(width=560):
        yield


def fine_print(*sentences: object) -> None:
    show(tag("p.soft.small", sentences))


def result_table(table: ResultTable, label: str, cls: str = "") -> None:
    """It saves as CSV and LaTeX, and sorts if the page's state has a field `sort`."""
    sort = getattr(state.current(), "sort", None)
    board(as_html(table, label, sort, cls), key="_".join(["table", *re.findall(r"[^\W_]+", label)]))


def csv_button(label: str, make_text: Callable[[], str], file_name: str) -> None:
    """The file is made only when asked for, in another thread: `make_text` may not use `st`."""
    st.download_button(
        label,
        lambda: for_spreadsheet(make_text()),
        file_name,
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
