"""The walk-through page."""

import os
from collections.abc import Callable
from functools import cache, partial

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.overrides import overrides
from stsim_core.app.walkthrough.frame import screen
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.views import export
from stsim_core.views.markup import Html, note, tag

_MOST_CANDIDATES = 100


def page() -> None:
    toolbar = st.container(horizontal=True, vertical_alignment="center", key="toolbar")
    with toolbar:
        _examples()
        settings = controls.settings_button()
        guess = Guess(controls.toggle("Guess first", "guess"), state.get("answer")[:20])
    texts = controls.texts(label_visibility="collapsed")

    steps = {step.name: step for step in STEPS}
    step = steps[state.choice("step", steps, STEPS[0].name)]
    methods = {WITH_WSI: ""} if step.lines and not state.get("senses") else _methods()
    method = state.choice("senses", methods, WITH_WSI)
    with st.container():  # for messages, which must not move the board's place in the page
        given = overrides(method)
        if state.get("senses") in METHODS.rows.keys() - methods.keys():
            show(note("That sense method needs the sentence encoder, so the paper's is shown."))
    measure = state.choice("measure", WORD_MEASURES, "lin")
    wanted = Walk(texts, settings, measure, method, given, state.get("printed") == "yes")
    walk = state.kept("walk", wanted, lambda: wanted)  # keeps what it has already worked out
    number = state.integer("candidate", range(_MOST_CANDIDATES), -1)
    focus = walk.focus(state.get("side") == "2", state.get("word"), number, secret=guess.on)

    with toolbar:
        _downloads(walk, focus)
        st.page_link("pages/lesson.py", label="Lesson", icon=":material/school:")
        _share()
    board(screen(walk, focus, step, guess, methods), key="walk")


def _methods() -> dict[str, str]:
    """A visitor must not start the model's download by picking from a menu."""
    usable = [method for method in METHODS if not method.needs_model or neural.ready()]
    variants = {v.spelling: v.full_title for method in usable for v in method.each_variant()}
    linked = {name: title for name, title in variants.items() if name == state.get("senses")}
    return linked | {method.name: method.title for method in usable}


def _examples() -> None:
    """Not a select box: on a quick second click, that would send its old choice back as new."""
    by_title = {example.title: example for example in EXAMPLES}
    current = next((e.title for e in EXAMPLES if (e.text1, e.text2) == state.texts()), None)

    def load() -> None:
        example = by_title[st.session_state["example"]]
        state.set_texts({"text1": example.text1, "text2": example.text2, "word": example.word})

    label = f"Example: {current}" if current else "Examples"
    st.menu_button(label, list(by_title), key="example", on_click=load)


def _downloads(walk: Walk, focus: WalkFocus | None) -> None:
    panel = controls.popover("Download", "download", "downloads")
    if not panel.open:
        return
    with panel:
        st.caption("Handouts to print on A4, for this word and candidate")
        with st.container(horizontal=True):
            _download("Worksheet", "worksheet.html", partial(handout, walk, focus, solved=False))
            _download("Solution", "solution.html", partial(handout, walk, focus, solved=True))
        parts = {1: (focus.working.vectors, focus.word)} if focus else {}
        for part, (vectors, trace) in {
            **parts,
            2: (walk.sentences.vectors, walk.sentences),
        }.items():
            st.caption(f"Part {part}")
            with st.container(horizontal=True):
                latex = partial(export.vectors_latex, vectors, senses=part == 2)
                _download("LaTeX", f"part{part}-vectors.tex", latex)
                _download("CSV", f"part{part}-vectors.csv", partial(export.vectors_csv, vectors))
                _download(
                    "Trace (JSON)", f"part{part}-trace.json", partial(export.trace_json, trace)
                )


def _download(label: str, name: str, make: Callable[[], str]) -> None:
    encode = for_spreadsheet if name.endswith(".csv") else str.encode
    st.download_button(label, lambda: encode(make()), f"stsim-{name}", key=name, on_click="ignore")


def _share() -> None:
    """Under `stsim app --share`, the address for the class, large enough for a projector."""
    if url := os.environ.get("STSIM_SHARED_AT"):
        panel = controls.popover("Join", "qr_code", "share")
        if panel.open:
            with panel:
                board(tag("h2", url), _qr_code(url), key="qr")


@cache
def _qr_code(url: str) -> Html:
    import segno

    return Html(segno.make_qr(url).svg_inline(scale=11, light="white", title=f"QR code for {url}"))
