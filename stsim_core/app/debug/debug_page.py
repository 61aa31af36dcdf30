"""The Debug page: why a word got its sense, and what would change that."""

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, menus, state
from stsim_core.app.board import board, show, warn
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.debug.debug_work import Debugging
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import progress_bar
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.measure import Measure
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import tag


def page() -> None:
    show(tag("h1.unseen", "Debug"))
    has_model, from_benchmark = neural.ready(), bool(state.of(DebugState).targets)

    def offered(measure: Measure) -> bool:
        return bool(measure.uses_senses or measure.own) and (has_model or not measure.needs_model)

    if from_benchmark:
        controls.text(1)
    else:
        controls.texts()
    toolbar = st.container(horizontal=True, vertical_alignment="bottom")
    with toolbar:
        menus.one("Sense method", "method", METHODS, width=400)
        if not from_benchmark:
            menus.one("Measure", "measure", MEASURES, offered, width=280)
        controls.settings_button(("paper", "words", "random"))
    now = state.of(DebugState)  # a menu drops a value that it does not offer
    work = Debugging(now, has_model)

    with st.container():  # always there, so that a message does not remount the board
        if METHODS[now.method].needs_model and not require_model():
            return
        known = work.known()
        for failure in work.failures(known).values():
            warn(failure)
        with progress_bar("changes") as waiting:
            html = work.screen(known, waiting)
    board(html, key="debug")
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
    if len(known) < len(work.asked):  # the other methods fill in once the rest is on screen
        with progress_bar("readings") as waiting:
            work.go_on(waiting)
        st.rerun()
