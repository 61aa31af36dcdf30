"""Putting the views' HTML on a page. Markdown never sees it, so users' text stays text."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.app.words.words_state import WordsState
from stsim_core.views.markup import join, note, tag


def show(*html: Any) -> None:
    """Static HTML; plain strings are escaped. For SVG or controls, use `board`."""
    st.html(tag("div.stsim", *html))


def warn(message: str) -> None:
    show(note(message, kind="warning"))


def board(
    *html: Any,
    key: str,
    on_change: Callable[[dict[str, Any]], None] = state.update,
    steps: Mapping[str, str] | None = None,
) -> None:
    """HTML whose `markup.action` buttons, named selects and forms change the page's state.

    `steps` has, for some values of the parameter `step`, the HTML to show without waiting for the
    server; "" stands for this same HTML.
    """

    def change(changes: dict[str, Any]) -> None:
        if "look_up" in changes:  # from views.sense, which knows no page
            sense, _, word = str(changes["look_up"]).partition(" ")
            state.update(WordsState.opening(view="wordnet", word1=word or None, sense1=sense))
        else:
            on_change(changes)

    mount("board", {"html": str(join(*html)), "steps": steps or {}}, key, change=change)


def mount(script: str, data: object, key: str, **listeners: Callable[[Any], None]) -> None:
    """Run one of this folder's scripts on `data`, and hand each event it sends to its listener."""

    def hear(event: str) -> None:
        # An event that comes in the midst of a change of page finds its widget gone.
        if value := st.session_state.get(key, {}).get(event):
            listeners[event](value)

    component = _component(script, id(st.runtime.get_instance()) if st.runtime.exists() else 0)
    component(data=data, key=key, **{f"on_{e}_change": partial(hear, e) for e in listeners})


@cache
def _component(script: str, runtime: int) -> Any:
    """Registered once with each Streamlit runtime."""
    return st.components.v2.component(
        f"stsim_{script}",
        html=f'<div class="stsim" data-script="{script}">\n</div>',
        js=Path(__file__).with_name(f"{script}.js").read_text("utf-8"),
        isolate_styles=False,
    )
