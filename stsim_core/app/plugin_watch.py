"""Following the saves of plug-in files, and saying what is wrong with them."""

import streamlit as st

from stsim_core.app.board import warn
from stsim_core.base.cache import pin_edition
from stsim_core.base.plugin_files import PLUGINS

_SEEN = "edition"


def take_in_saves() -> None:
    """Before a page reads its state, which may name a function that is new."""
    PLUGINS.refresh()
    st.session_state[_SEEN] = pin_edition()


def show_problems() -> None:
    for problem in PLUGINS.problems():
        warn(f"{problem} Save the file again, and this page will follow.")


def rerun_if_saved() -> None:
    if PLUGINS.places:
        PLUGINS.refresh()
        if st.session_state.get(_SEEN) != pin_edition():
            st.rerun()


def keep_watching() -> None:
    """Without plug-ins the timer is idle, but only a page with one is run again when a lost
    connection returns. Until then, the new session would drop the next click or typed text.
    """
    st.fragment(rerun_if_saved, run_every="1s" if PLUGINS.places else "1d")()
