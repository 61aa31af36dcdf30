"""The Debug page: why a word got its sense, and what would change that."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, state
from stsim_core.app.board import board, show, warn
from stsim_core.app.debug.candidates import candidate_list, untagged
from stsim_core.app.debug.labelled_text import labelled_text, legend, similarity_line
from stsim_core.app.debug.method_grid import method_grid
from stsim_core.app.debug.what_if_view import under_other_settings, without_each_word
from stsim_core.app.debug.why import why
from stsim_core.app.overrides import overrides
from stsim_core.app.require_model import require_model
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.debugging.focus import DebugFocus, DebugText
from stsim_core.debugging.question import Question, ask
from stsim_core.debugging.spelling import parse_targets
from stsim_core.lexicon import wordnet
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import similarity
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.passage import Target
from stsim_core.views.export import trace_json
from stsim_core.views.markup import Html, action, join, note, tag

VIEWS = {"why": "Why this sense", "what-if": "What if", "methods": "All methods"}
_PANES: dict[str, Sequence[Callable[[DebugFocus], Html]]] = {
    "why": (candidate_list, why),
    "what-if": (without_each_word, under_other_settings),
}
_LONG = 1_000  # characters, past which every other method is slow


def page() -> None:
    show(tag("h1.unseen", "Debug"))
    with st.container():
        targets = _targets()
    from_benchmark = bool(targets)
    texts = [controls.text(1)] if from_benchmark else controls.texts()
    toolbar = st.container(horizontal=True, vertical_alignment="bottom")
    with toolbar:
        method = _pick_method()
        measure = None if from_benchmark else _pick_measure()
        settings = controls.settings_button(("paper", "words", "random"))

    columns = _columns(method)
    with st.container():  # always there, so that a message does not remount the board
        if METHODS[method].needs_model and not require_model():
            return
        questions = [
            Question(check_text(text, f"Text {n}"), settings, targets)
            for n, text in enumerate(texts, 1)
        ]
        if not from_benchmark:
            overrides(method)
        later = _put_off(questions, columns, method)
        asked = [column for column in columns if column not in later]
        sides = [
            DebugText(
                n, question, method, asked, "" if from_benchmark else state.get(f"override{n}")
            )
            for n, question in enumerate(questions, 1)
        ]
        focus = _focus(sides)

    view = state.choice("view", VIEWS, "why")
    board(
        from_benchmark and _benchmark_note(),
        (labelled_text(s, focus.position if focus and s is focus.side else None) for s in sides),
        focus
        and [
            legend(),
            tag("div.debug-bar", _tabs(view), measure and _similarity(sides, measure)),
            method_grid(sides, focus, columns) if view == "methods" else _panes(focus, view),
        ],
        key="debug",
    )
    if focus:
        with toolbar:
            _download(focus)
    if view == "methods" and any(entry.needs_model for entry in METHODS):
        require_model()
    if later:
        for question in questions:
            for column in later:
                ask(question, column)
        st.session_state["debug_asked"] = questions
        st.rerun()


def _pick_method() -> str:
    titles = {
        each.spelling: f"Sense method: {each.full_title}"
        for entry in METHODS
        for each in entry.each_variant()
    }
    defaults = {entry.name: entry.spelling for entry in METHODS}
    named = state.get("method")
    default = defaults.get(named, "gloss-context")  # a link may leave out the variant
    return controls.select(
        "Sense method", "method", titles, default, width=430, label_visibility="collapsed"
    )


def _pick_measure() -> str:
    titles = {
        each.spelling: f"Measure: {each.full_title}"
        for entry in MEASURES
        if entry.uses_senses and (not entry.needs_model or neural.ready())
        for each in entry.each_variant()
    }
    return controls.select(
        "Measure", "measure", titles, "lin", width=260, label_visibility="collapsed"
    )


def _columns(method: str) -> list[str]:
    """Every method that can run, in the variant being debugged or else its default."""
    return [
        method if entry.name == METHODS[method].name else entry.spelling
        for entry in METHODS
        if not entry.needs_model or neural.ready()
    ]


def _put_off(questions: list[Question], columns: Sequence[str], method: str) -> list[str]:
    """The methods to run only once the rest of the page has been drawn."""
    if st.session_state.get("debug_asked") == questions:
        return []
    long = sum(len(question.text) for question in questions) > _LONG
    return [
        column
        for column in columns
        if column != method and (long or METHODS[column].slow or METHODS[column].needs_model)
    ]


def _targets() -> tuple[Target, ...]:
    try:
        return parse_targets(state.get("targets"), state.texts()[0])
    except StsimError as error:
        warn(f"This link's targets do not fit its text, so it is read as plain text. {error}")
        return ()


def _focus(sides: Sequence[DebugText]) -> DebugFocus | None:
    """The word that the link names, or else the first that had a choice of senses."""
    named, number = state.get("word"), state.integer("side", range(1, len(sides) + 1), 1)
    in_turn = sorted(sides, key=lambda side: side.number != number)
    for side in in_turn[:1] if named.isdecimal() else in_turn:
        if (position := side.find(named)) is not None:
            return DebugFocus(side, position, _expected())
    if named:
        warn(f"This link points at a word, {named!r:.40}, that is not in the text. Pick one.")
    words = [(side, word) for side in in_turn for word in side.result.words]
    if not words:
        return None
    side, word = max(words, key=lambda pair: min(len(pair[1].candidates), 2))
    return DebugFocus(side, word.position, None if named else _expected())


def _expected() -> str | None:
    named = state.get("expected")
    try:
        return wordnet().names[wordnet().sense(named)] if named else None
    except StsimError as error:
        warn(f"This link's expected sense is not used. {error}")
        return None


def _benchmark_note() -> Html:
    return note(
        "This text is read as the benchmark read it: only its targets get a sense, from the "
        "candidates that the corpus allows. ",
        action("Read it as plain text", to={"targets": None}, cls="link"),
        " to override a sense or compare it with a second text.",
    )


def _tabs(view: str) -> Html:
    tabs = [
        action(title, to={"view": name}, aria_pressed=str(name == view).lower())
        for name, title in VIEWS.items()
    ]
    return tag("div.chips", tabs, role="group", aria_label="View")


def _panes(focus: DebugFocus, view: str) -> Html:
    if not focus.word.sense:
        return untagged(focus)
    panes = join(pane(focus) for pane in _PANES[view])
    return tag("div.debug-panes", panes, cls="even" if view == "what-if" else None)


def _similarity(sides: Sequence[DebugText], measure: str) -> Html:
    first, second = sides
    pair = first.question, second.question, first.method, measure
    given = [tuple(side.overrides.items()) for side in sides]
    moved = _score(*pair, *given) if any(given) else None
    return similarity_line(MEASURES[measure], first.method, _score(*pair), moved)


@lru_cache(maxsize=256)
def _score(
    a: Question, b: Question, method: str, measure: str, *given: tuple[tuple[str | int, str], ...]
) -> float:
    forced = (dict(given[0]), dict(given[1])) if given else None
    return similarity(a.text, b.text, measure, method, overrides=forced, settings=a.settings)


def _download(focus: DebugFocus) -> None:
    st.download_button(
        "Trace as JSON",
        lambda: trace_json(focus.trace()),
        "stsim-trace.json",
        "application/json",
        icon=":material/download:",
        on_click="ignore",
    )
