"""Small parts that the pages about data sets share."""

import re
from collections.abc import Callable, Mapping

import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.evaluation.result_table import ResultTable
from stsim_core.views.markup import tag
from stsim_core.views.tables import as_html


def data_tabs(heading: str, label: str, name: str, sources: Mapping[str, tuple[str, str]]) -> str:
    """The top of a page: each source's title, and beside those the open one's description."""
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = controls.tabs(label, name, {key: title for key, (title, _) in sources.items()})
        show(tag("h1.unseen", heading), tag("div.small", sources[chosen][1]))
    return chosen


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
