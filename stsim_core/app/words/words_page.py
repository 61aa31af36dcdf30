"""The Words page: one word in WordNet and in use, two under each word measure, and ratings."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from stsim_core.app import controls, menus, state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.board import board, show, warn
from stsim_core.app.plot import plot
from stsim_core.app.require_corpus import require_corpus
from stsim_core.app.require_model import require_model
from stsim_core.app.uses.uses_panel import draw_uses
from stsim_core.app.waiting import compute, progress_bar
from stsim_core.app.words import ratings_view
from stsim_core.app.words.shown_words import ShownWord, shown_pair, shown_words
from stsim_core.app.words.wordnet_view import one_word
from stsim_core.app.words.words_state import OF_ONE_WORD, VIEWS, WordsState
from stsim_core.app.words.words_view import heatmap, measures_and_chains, words_of_text
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import WORD_REGISTRY
from stsim_core.base.runner import Cost
from stsim_core.base.settings import Settings
from stsim_core.corpora.wordnet_examples import examples_of
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses
from stsim_core.evaluation.jobs import sense_answers
from stsim_core.evaluation.word_ratings import RATING_SETS
from stsim_core.lexicon import wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import action, tag
from stsim_core.views.sense import sense_line

_BARE: dict[str, Any] = {"label_visibility": "collapsed"}
_CELL_SECONDS, _RATINGS_SECONDS = 3e-5, 0.3


def page() -> None:
    try:
        _page()
    except StsimError as error:  # here, so that a drawing that the link names still opens
        warn(str(error))


def _page() -> None:
    show(tag("h1.unseen", "Words"))
    now = state.of(WordsState)
    settings, measure = now.settings, now.measure
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        view = controls.tabs("View", "view", VIEWS, now.usual_view)
        if view == "ratings":
            titles = {name: about.title for name, about in RATING_SETS.items()}
            controls.select("Ratings", "ratings", titles, width=200, **_BARE)
        if view == "senses":
            menus.one("Measure", "measure", WORD_REGISTRY, width=150, **_BARE)
        if view not in OF_ONE_WORD:
            st.space("stretch")
            controls.settings_button(["ic"])
    if now.locked and view not in ("wordnet", "measures"):
        warn("This view is hidden while the question is open.")
    elif view == "ratings":
        _against_people(now.ratings, measure, settings)
    elif view in OF_ONE_WORD:
        _one_word(now, view, bar)
    else:
        _two_words(now, view)


def _one_word(now: WordsState, view: str, bar: DeltaGenerator) -> None:
    word = shown_words(now)[0]
    with bar:
        _word_box(word, 1, view, label="Word", width=220, **_BARE)
    _under_the_box(word, 1, view)
    senses, picked = word.senses(), word.picked()
    if view == "uses":
        with bar:
            method = METHODS[menus.one("Sense method", "method", METHODS, width=260, **_BARE)]
        if require_model(method):
            _uses_in_wordnet(senses, method.spelling, now.settings)
    else:
        drawn = one_word(senses, senses.ids[0] if picked is None else picked, now.opened)
        board(drawn, key="wordnet")


def _uses_in_wordnet(senses: Senses, method: str, settings: Settings) -> None:
    corpus, settings = examples_of(senses.word, senses.ids), replace(settings, check_language=False)
    elsewhere = BenchmarkState.opening(view="map", corpus="twa", word=senses.word)
    said = "These are WordNet's own examples, which some methods have learnt from. "
    more = action("Map the uses in a corpus, or in your own rows", to=elsewhere, cls="link")
    board(tag("p.small.soft", bool(len(corpus)) and said, more), key="other_uses")
    with st.container(), progress_bar("words") as waiting:
        answers = sense_answers(corpus.name, corpus, [method], settings, True, waiting)[method]
    draw_uses(answers, range(len(corpus)), "in WordNet's examples")


def _two_words(now: WordsState, view: str) -> None:
    words, rows = shown_words(now), []
    for number, (word, column) in enumerate(zip(words, st.columns(2), strict=True), 1):
        with column:
            rows.append(st.container(horizontal=True, vertical_alignment="bottom"))
            with rows[-1]:
                _word_box(word, number, view, label=f"Word {number}", width=170, **_BARE)
            _under_the_box(word, number, view)
    (a, b), pair = (word.senses() for word in words), shown_pair(*words)
    for k, senses in enumerate((a, b)):
        with rows[k]:
            _sense_menu(view, k + 1, words[k].typed, senses, pair[k])
    if view == "senses":
        cost = Cost.about(_CELL_SECONDS * len(a.ids) * len(b.ids))
        with st.container():
            html = compute(heatmap, a, b, pair, now.measure, now.settings, cost=cost)
        board(html, key="heatmap")
    else:
        drawn = measures_and_chains(a, b, pair, now.measure, now.settings, now.locked)
        board(drawn, key="word_measures")


def _word_box(word: ShownWord, number: int, view: str, **look: Any) -> None:
    def store(new: str) -> None:
        state.update({"view": view, f"word{number}": new})

    controls.bound(
        st.text_input, f"word{number}", word.typed, store, icon=":material/search:", **look
    )


def _under_the_box(word: ShownWord, number: int, view: str) -> None:
    if word.problem:
        warn(word.problem)
    if word.offered:
        board(words_of_text(number, word.offered, word.typed, view), key=f"offered{number}")


def _sense_menu(view: str, number: int, typed: str, senses: Senses, picked: int) -> None:
    names = wordnet().names
    titles = {names[sense]: sense_line(senses.word, sense) for sense in senses.ids}

    def store(new: str) -> None:
        state.update({"view": view, f"word{number}": typed, f"sense{number}": new})

    look = {"label": f"Sense of word {number}", "options": titles, "format_func": titles.get}
    controls.bound(st.selectbox, f"sense{number}", names[picked], store, width=450, **look | _BARE)


def _against_people(name: str, measure: str, settings: Settings) -> None:
    if not require_corpus("word-pairs", "The other views need no files."):
        return
    cost, about = Cost.about(_RATINGS_SECONDS), RATING_SETS[name]
    with st.container():
        pairs, table = compute(ratings_view.against_people, name, measure, settings, cost=cost)
    left, right = st.columns(2)
    with left:
        board(table, key="correlations")
    with right:
        plot(
            ratings_view.scatter(pairs, about, measure),
            f"{name}-{measure}",
            f"Scatter plot of each pair's {WORD_MEASURES[measure].title} against its rating",
            lambda pair: ratings_view.opening(pairs, measure, int(pair)),
        )
    board(ratings_view.misses(pairs, measure), key="misses")
