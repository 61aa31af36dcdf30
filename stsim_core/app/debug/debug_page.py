"""The Debug page: why a word got its sense, and what would change that."""

from typing import Any

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, menus, state
from stsim_core.app.board import board, show, warn
from stsim_core.app.debug.debug_state import READS, DebugState
from stsim_core.app.debug.debug_work import Debugging
from stsim_core.app.debug.document_page import document_page
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import progress_bar
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.measure import Measure
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import tag

_BARE: dict[str, Any] = {"label_visibility": "collapsed"}
_BOXES = {
    "text1": ("Text 1", "Type a sentence, then Enter"),
    "text2": ("Text 2", "A second text, to see their similarity"),
    "document": ("Document", "Paste running text of up to 200,000 characters, then Enter"),
}


def _read(what: str) -> None:
    now = state.of(DebugState)
    first = what == "document" and not now.document and {"document": now.text1}
    plain = {"targets": None} if what == "two" else {}
    state.update({"alone": what == "one", "prose": what == "document", **plain, **(first or {})})


def page() -> None:
    show(tag("h1.unseen", "Debug"))
    has_model, reads = neural.ready(), state.of(DebugState).reads

    def offered(measure: Measure) -> bool:
        return bool(measure.uses_senses or measure.own) and (has_model or not measure.needs_model)

    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        look = {"options": READS, "format_func": READS.get, "required": True, **_BARE}
        controls.bound(st.segmented_control, "reads", reads, _read, label="What to read", **look)
        menus.one("Sense method", "method", METHODS, width=290, **_BARE)
        if reads == "two":
            menus.one("Measure", "measure", MEASURES, offered, width=190, **_BARE)
        controls.settings_button(("paper", "words", "random"))
    names = {"document": ["document"], "one": ["text1"], "two": ["text1", "text2"]}[reads]
    for name, column in zip(names, st.columns(len(names)), strict=True):
        with column:
            controls.text_box(name, *_BOXES[name])
    now = state.of(DebugState)  # a menu drops a value that it does not offer
    work = Debugging(now, has_model)

    with st.container():  # always there, so that a message does not remount the board
        if not require_model(METHODS[now.method]):
            return
        if now.prose:
            document_page(now, toolbar)
            return
        known = work.known() if work.compares else ()
        for failure in work.failures(known).values():
            warn(failure)
        with progress_bar("changes") as waiting:
            html = work.screen(known, waiting)
    board(html, key="debug")
    if now.locked:
        return
    toolbar.download_button(
        "Trace as JSON",
        work.trace,
        "stsim-trace.json",
        "application/json",
        icon=":material/download:",
        on_click="ignore",
    )
    if now.view == "methods" and not has_model:
        require_model()
    if work.compares and len(known) < len(work.asked):  # they fill in once the rest is on screen
        with progress_bar("readings") as waiting:
            work.go_on(waiting)
        st.rerun()
