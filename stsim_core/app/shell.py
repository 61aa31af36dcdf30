"""What surrounds every page."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import streamlit as st

from stsim_core.app import browser, plugin_watch, state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.board import board, warn
from stsim_core.app.classroom.attending import class_tab, take_turn
from stsim_core.app.collection.collection_state import CollectionState
from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.lesson.open_question import lock_if_asked
from stsim_core.app.page_state import PageState
from stsim_core.app.pair_report.report_state import MsrpState, YourDataState
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.words.words_state import WordsState
from stsim_core.base.errors import NotEnglish, StsimError
from stsim_core.views.choosing import not_english
from stsim_core.views.markup import behaviour, stylesheet

# By its state, which names its script in pages/.
TITLES: dict[type[PageState], str] = {
    WalkState: "Walk-through",
    DebugState: "Debug",
    CompareState: "Compare",
    WordsState: "Words",
    MsrpState: "MSRP",
    LessonState: "Lesson",
    YourDataState: "Sentence pairs",
    BenchmarkState: "Word senses",
    CollectionState: "Collections",
}
_ALONE = 6  # the pages after these share one entry of the navigation


def run(folder: Path) -> None:
    """Draw the navigation and the open page, whose script is in this folder."""
    pages = [
        st.Page(folder / f"{kind.page}.py", title=title, default=kind is WalkState)
        for kind, title in TITLES.items()
    ]
    page = st.navigation({"": pages[:_ALONE], "Datasets": pages[_ALONE:]}, position="top")
    kind = next(kind for kind, title in TITLES.items() if title == page.title)
    plugin_watch.take_in_saves()
    notices = state.arrive(kind)
    st.set_page_config(page_title=f"{page.title} · stsim", layout="wide")
    st.html(_head(), unsafe_allow_javascript=True)
    class_tab()  # known before the tab can say hello
    browser.connect(take_turn)
    with st.container():  # always there, so that a message does not move the page's elements
        for notice in notices:
            warn(notice)
        plugin_watch.show_problems()
        may_draw = lock_if_asked()
    plugin_watch.keep_watching()
    if not may_draw:
        return
    try:
        page.run()
        if state.current().link and not state.current().locked:  # its drawing has the value
            from stsim_core.app.link_dialog import link_dialog

            link_dialog()
    except NotEnglish as error:
        board(not_english(error), key="not_english")
    except StsimError as error:
        warn(str(error))


@cache
def _head() -> Any:
    """Not a string, which Streamlit would search for indentation on every run."""
    css, script = (
        Path(__file__).with_name(n).read_text("utf-8") for n in ("shell.css", "shell.js")
    )
    styles, scripts = css + stylesheet(), script + behaviour()
    html = f'<div class="stsim-head"><style>{styles}</style><script>{scripts}</script></div>'
    return SimpleNamespace(_repr_html_=lambda: html)
