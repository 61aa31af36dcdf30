"""The walk-through page."""

import os
from functools import partial

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import compute
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.cache import once
from stsim_core.base.runner import call
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import Html, note, tag


def page() -> None:
    now = state.of(WalkState)
    toolbar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
    with toolbar:
        _examples(now)
        controls.settings_button()
        controls.toggle("Guess first", "guess")
        downloads = controls.popover("Download", "download", "downloads")
        st.page_link("pages/lesson.py", label="Lesson", icon=":material/school:")
        _share()
    controls.texts(label_visibility="collapsed")

    with st.container():  # always there, so that a message does not remount the board
        if METHODS[now.senses].needs_model and not require_model():
            show(note("Until then, the paper's sense method is shown."))
            now = now.changed({"senses": WITH_WSI})
        # A visitor must not start the model's download by picking from a menu.
        offers_model = not now.in_part1 and neural.ready()
        html = compute(walk_view.view, now, offers_model, cost=walk_view.cost(now))
    board(html, key="walk")
    if downloads.open:
        with downloads:
            _downloads(now)


def _examples(now: WalkState) -> None:
    """Not a select box: on a quick second click, that would send its old choice back as new."""
    by_title = {example.title: example for example in EXAMPLES}
    current = next((e.title for e in EXAMPLES if (e.text1, e.text2) == now.texts), None)

    def load() -> None:
        example = by_title[st.session_state["example"]]
        texts = {"text1": example.text1, "text2": example.text2}
        state.update({**texts, "side": None, "word": example.word})

    label = f"Example: {current}" if current else "Examples"
    st.menu_button(label, list(by_title), key="example", on_click=load)


def _downloads(now: WalkState) -> None:
    cost = walk_view.cost(now, handout=True)
    for caption, files in compute(walk_view.file_names, now, cost=cost).items():
        st.caption(caption)
        with st.container(horizontal=True):
            for label, name in files.items():
                make = partial(call, walk_view.file, now, name, cost=cost)
                st.download_button(label, make, f"stsim-{name}", key=name, on_click="ignore")


def _share() -> None:
    """Under `stsim app --share`, the address for the class, large enough for a projector."""
    if url := os.environ.get("STSIM_SHARED_AT"):
        panel = controls.popover("Join", "qr_code", "share")
        if panel.open:
            with panel:
                board(tag("h2", url), _qr_code(url), key="qr")


@once(maxsize=1)
def _qr_code(url: str) -> Html:
    import segno

    return Html(segno.make_qr(url).svg_inline(scale=11, light="white", title=f"QR code for {url}"))
