"""The walk-through page."""

from functools import partial

import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import compute
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.errors import StsimError
from stsim_core.base.runner import call
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import note, tag

_NAME = tag(
    "p.masthead",
    tag("b", "stsim"),
    " See how a word's sense is chosen, and how that changes similarity.",
)


def page() -> None:
    now = state.of(WalkState)
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        show(_NAME)
        _examples()
        controls.settings_button()
        if not now.locked:
            controls.toggle("Guess first", "guess")
            downloads = controls.popover("Download", "download", "downloads")

    with st.container():  # always there, so that a message does not remount the board
        methods = [METHODS[name] for name in set(now.sense_methods)]
        if methods and not require_model(*methods):
            show(note("Until then, the paper's sense method is shown."))
            now = now.changed({"method": WITH_WSI, "senses": None})
        try:
            html, steps = compute(walk_view.with_neighbours, now, cost=walk_view.cost(now))
        except StsimError:
            controls.texts()  # the board's own boxes are not drawn
            raise
    board(html, key="walk", steps=steps)
    if not now.locked and downloads.open:
        with downloads:
            _downloads(now)


def _examples() -> None:
    """Not a select box: on a quick second click, that would send its old choice back as new."""
    by_title = {example.title: example for example in EXAMPLES}

    def load() -> None:
        example = by_title[st.session_state["example"]]
        texts = {"text1": example.text1, "text2": example.text2}
        state.update({**texts, "side": None, "word": example.word})

    st.menu_button("Examples", list(by_title), key="example", on_click=load)


def _downloads(now: WalkState) -> None:
    cost = walk_view.cost(now, handout=True)
    for caption, files in compute(walk_view.file_names, now, cost=cost).items():
        st.caption(caption)
        with st.container(horizontal=True):
            for label, name in files.items():
                make = partial(call, walk_view.file, now, name, cost=cost)
                st.download_button(label, make, f"stsim-{name}", key=name, on_click="ignore")
