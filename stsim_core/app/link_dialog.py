"""The drawing behind a word-to-word value. Any page opens it by setting `link` in the URL."""

from stsim_core.app import controls, state
from stsim_core.app.board import board, warn
from stsim_core.app.words.words_state import WordsState
from stsim_core.base.errors import StsimError
from stsim_core.base.settings import Settings
from stsim_core.engine.links import link
from stsim_core.engine.word_measures import WORD_MEASURES, similarity_table, word_measure
from stsim_core.lexicon import wordnet
from stsim_core.views.chains import chains, link_formula
from stsim_core.views.markup import Html, action, join, link_button, tag


def link_dialog() -> None:
    controls.dialog("Behind this value", _body, ["link"], width="medium")


def _body() -> None:
    now = state.current()
    try:
        board(_drawing(now.link.split(), now.settings), key="link_drawing")
    except StsimError as error:
        warn(f"This link names no value that can be drawn. {error}")


def _drawing(parts: list[str], settings: Settings) -> Html:
    if len(parts) != 3:
        raise StsimError("It needs two senses and a word measure: dog.n.01 cat.n.01 path.")
    wn = wordnet()
    a, b, measure = wn.sense(parts[0]), wn.sense(parts[1]), word_measure(parts[2]).name
    drawn = link(a, b, measure, settings)
    entry = similarity_table([a], [b], measure, settings, entries=True).item()
    names = {"a": wn.names[a], "b": wn.names[b]}
    measures = [
        link_button(
            m.title, **names, measure=name, cls="", aria_pressed=str(m.name == measure).lower()
        )
        for name, m in WORD_MEASURES.items()
    ]
    to = WordsState.opening(sense1=names["a"], sense2=names["b"], measure=measure)
    return join(
        tag("div.chips.small", measures, role="group", aria_label="Word measure"),
        link_formula(drawn, entry),
        chains(drawn, link(a, b, "path", settings).edges),
        action("Open these two senses on the Words page", to=to, cls="link small"),
    )
