"""Putting the views' HTML on a page. Markdown never sees it, so users' text stays text."""

from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.views.markup import Html, join, note, tag


def show(*html: Any) -> None:
    """Static HTML; plain strings are escaped. For SVG or controls, use `board`."""
    st.html(tag("div.stsim", *html))


def warn(message: str) -> None:
    show(note(message, kind="warning"))


def board(*html: Any, key: str) -> None:
    """HTML whose `markup.action` buttons, named selects and forms change the URL's parameters."""
    _mount(join(*html), key)
    if wish := st.session_state.pop("open_page", None):
        state.open_page(*wish)


def _mount(html: Html, key: str) -> None:
    component = _component(id(st.runtime.get_instance()) if st.runtime.exists() else 0)
    component(data=str(html), key=key, on_change_change=partial(_apply, key))


@cache
def _component(runtime: int) -> Any:
    """Registered once with each Streamlit runtime."""
    return st.components.v2.component(
        "stsim_board",
        html='<div class="stsim">\n</div>',
        js=Path(__file__).with_name("board.js").read_text("utf-8"),
        isolate_styles=False,
    )


def _apply(key: str) -> None:
    change = st.session_state[key].get("change")
    if change and change.get("page"):
        st.session_state["open_page"] = change["page"], change["set"]  # not allowed in a callback
    elif change:
        state.update(change["set"])
