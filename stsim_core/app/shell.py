"""What surrounds every page."""

from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import warn
from stsim_core.base.errors import StsimError
from stsim_core.views.markup import stylesheet


def run(page: Any) -> None:
    st.set_page_config(page_title=f"{page.title} · stsim", layout="wide")
    st.html(_head(), unsafe_allow_javascript=True)
    state.arrive(page.title)
    with st.container():  # always there, so that a message does not move the page's elements
        for problem in state.mend_settings():
            warn(f"This link had a bad setting, so its default is used. {problem}")
    _rerun_on_reconnect()
    try:
        page.run()
        if state.get("link"):
            from stsim_core.app.link_dialog import link_dialog

            link_dialog()
    except StsimError as error:
        warn(str(error))


@st.fragment(run_every="1d")
def _rerun_on_reconnect() -> None:
    """Only a page with a timer is run again when a lost connection returns.

    Without that run, the new session knows no widgets, and drops the next click or typed text.
    """


@cache
def _head() -> str:
    css, script = (
        Path(__file__).with_name(n).read_text("utf-8") for n in ("shell.css", "shell.js")
    )
    return (
        f'<div class="stsim-head"><style>{css}{stylesheet()}</style><script>{script}</script></div>'
    )
