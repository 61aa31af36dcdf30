"""The Compare page: one pair of texts under many measures."""

from dataclasses import replace

import streamlit as st

from stsim_core import neural
from stsim_core.app import controls, menus, state
from stsim_core.app.board import board, show
from stsim_core.app.compare import compare_view
from stsim_core.app.compare.compare_state import BUILT_IN, OWN, CompareState
from stsim_core.app.compare.compare_view import Compared
from stsim_core.app.compare.contrast_pairs import examples
from stsim_core.app.pair_report.own_pairs import own_texts
from stsim_core.app.require_corpus import require_corpus
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import progress_bar
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import NAMED
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import note, tag

_ABOUT_CORPUS = (
    "The sentences that say how rare a term is. Two texts alone are too few for that. Pairs "
    "that you load on the Sentence pairs page are offered here too."
)


def page() -> None:
    show(tag("h1.unseen", "Compare"))
    now, own = state.of(CompareState), own_texts()
    controls.texts()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(key="contrasts"):
            board(examples(now.texts), key="examples")
        menus.one("Sense method", "senses", METHODS, width=200)
        _measures(now, own)
        controls.settings_button(("paper", "words", "terms", "random"))

    with st.container():  # always there, so that a message does not remount the board
        now = _possible(now)
        pair = Compared.of(now, own)
        with progress_bar("measures") as waiting:
            html = compare_view.view(now, pair, _before_edit(pair), waiting)
    board(html, key="comparison")


def _measures(now: CompareState, own: tuple[str, ...]) -> None:
    """Each is offered once. Its row has the menu of its variants."""
    panel = controls.popover("Measures", "checklist", "menu")
    if panel.open:
        shown = [MEASURES[spelling] for spelling in now.shown]
        others = [each for each in MEASURES if all(each.name != m.name for m in shown)]
        offered = {each.spelling for each in shown + others}
        with panel, st.container(width=640):
            menus.several(
                "Measures to compare",
                "measures",
                MEASURES,
                now.shown,
                lambda measure: measure.spelling in offered,
                widget=st.pills,
                selection_mode="multi",
            )
            controls.select("Corpus", "corpus", _corpora(now, own), help=_ABOUT_CORPUS, width=300)


def _corpora(now: CompareState, own: tuple[str, ...]) -> dict[str, str]:
    """Those on this machine, and whichever a link names."""
    named = {
        name: title[0].upper() + title[1:]
        for name, title in NAMED.items()
        if (files := CORPORA.get(name.partition(":")[0])) is None
        or name == now.corpus
        or files.folder.is_dir()
    }
    return (
        {BUILT_IN: "Built in"} | ({OWN: "Your pairs"} if own or now.corpus == OWN else {}) | named
    )


def _possible(now: CompareState) -> CompareState:
    """Without what needs a model or a corpus that is missing, and with a message about that."""
    measures = [MEASURES[spelling] for spelling in now.shown]
    needy = [each for each in (METHODS[now.senses], *measures) if neural.missing(each)]
    if needy and not require_model(*needy):
        titles = dict.fromkeys(each.title for each in needy)
        show(note(f"Until then, this page does without {' and '.join(titles)}."))
        senses = WITH_WSI if METHODS[now.senses] in needy else now.senses
        usable = [each.spelling for each in measures if each not in needy]
        now = now.changed({"measures": usable, "senses": senses})
    files = now.corpus.partition(":")[0]
    if files in CORPORA and not require_corpus(files, "The built-in corpus is used instead."):
        now = replace(now, corpus=BUILT_IN)
    return now


def _before_edit(pair: Compared) -> Compared | None:
    """The pair as it was, if the visitor's last change of text was to just one of the two."""
    last, before = st.session_state.get("compared", (None, None))
    if last and last[0] != pair.texts:
        before = last if sum(map(str.__ne__, last[0], pair.texts)) == 1 else None
    st.session_state["compared"] = (pair.texts, pair.overrides), before
    return replace(pair, texts=before[0], overrides=before[1]) if before else None
