"""What the class means for one run of a page."""

import streamlit as st

from stsim_core.app import browser, state
from stsim_core.app.classroom.room import ROOM, ClassTab
from stsim_core.app.lesson.view_links import exactly


def class_tab() -> ClassTab:
    if "class_tab" not in st.session_state:
        tab = st.session_state["class_tab"] = ClassTab(browser.tab_id())
        ROOM.tabs[tab.id] = tab
    found: ClassTab = st.session_state["class_tab"]
    return found


def take_turn(_: object) -> None:
    """The class has asked for this run, perhaps to open another view."""
    if view := ROOM.take_turn(class_tab()):
        state.update(exactly(view))
