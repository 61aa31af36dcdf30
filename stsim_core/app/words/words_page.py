"""The Words page: two senses under each word measure, and the measures against people."""

import streamlit as st

from stsim_core.app import controls, menus, state
from stsim_core.app.board import board, show, warn
from stsim_core.app.plot import plot
from stsim_core.app.require_corpus import require_corpus
from stsim_core.app.waiting import compute
from stsim_core.app.words import ratings_view
from stsim_core.app.words.words_state import VIEWS, WordsState
from stsim_core.app.words.words_view import heatmap, measures_and_chains, words_of_text
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import WORD_REGISTRY
from stsim_core.base.runner import Cost
from stsim_core.base.settings import Settings
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses
from stsim_core.evaluation.word_ratings import RATING_SETS
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import POS
from stsim_core.text.language import refused
from stsim_core.text.passage import read
from stsim_core.views.markup import shorten, tag
from stsim_core.views.sense import sense_text

_OPENING_WORDS = "dog", "cat"
_CHARACTERS_READ, _MOST_OFFERED = 400, 8
_CELL_SECONDS, _RATINGS_SECONDS = 3e-5, 0.3


def page() -> None:
    show(tag("h1.unseen", "Words"))
    now = state.of(WordsState)
    settings, measure, view = now.settings, now.measure, now.view
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.tabs("View", "view", VIEWS)
        if view == "ratings":
            titles = {name: about.title for name, about in RATING_SETS.items()}
            controls.select("Ratings", "ratings", titles, width=200)
        if view == "senses":
            menus.one("Measure", "measure", WORD_REGISTRY, width=200)
        controls.setting("ic", settings, width=240)
    if view == "ratings":
        _against_people(now.ratings, measure, settings)
        return

    offered = _offered(now)
    openings = _openings(offered)
    first, second = (
        _word(now, number, openings[number - 1], offered[number - 1], column)
        for number, column in enumerate(st.columns(2), 1)
    )
    if not first or not second:
        return
    (a, i), (b, j) = first, second
    if view == "senses":
        cost = Cost.about(_CELL_SECONDS * len(a.ids) * len(b.ids))
        with st.container():
            html = compute(heatmap, a, b, (i, j), measure, settings, cost=cost)
        board(html, key="heatmap")
    else:
        board(measures_and_chains(a.ids[i], b.ids[j], measure, settings), key="word_measures")


def _offered(now: WordsState) -> list[list[str]]:
    """The first words of each English text that the visitor typed, nouns first."""
    examples = PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2
    texts = ["" if text in examples else shorten(text, _CHARACTERS_READ) for text in now.texts]
    foreign = refused(texts, now.settings)
    return [_words_of(t) if t and not no else [] for t, no in zip(texts, foreign, strict=True)]


def _words_of(text: str) -> list[str]:
    passage = read(text, Settings(use_pos=True, multiwords=True))
    words = [passage.words[position] for position in passage.targets]
    words.sort(key=lambda word: POS[wordnet().pos[word.candidates[0]]] != "n")
    return list(dict.fromkeys(word.form.replace("_", " ") for word in words))[:_MOST_OFFERED]


def _openings(offered: list[list[str]]) -> list[str]:
    """Two different words: one from each text, or else from the other."""
    openings: list[str] = []
    for own, other in (offered, offered[::-1]):
        openings.append(next(w for w in (*own, *other, *_OPENING_WORDS) if w not in openings))
    return openings


def _word(
    now: WordsState,
    number: int,
    opening: str,
    offered: list[str],
    column: st.delta_generator.DeltaGenerator,
) -> tuple[Senses, int] | None:
    """A word's box and its menu of senses. Gives the senses, and which is picked."""
    word, sense = f"word{number}", f"sense{number}"
    with column, st.container(horizontal=True, vertical_alignment="bottom"):
        linked, typed = _linked_sense(getattr(now, sense)), getattr(now, word)
        if typed is None:
            typed = opening if linked is None else Senses.of(wordnet().names[linked]).word
        if offered:
            with column:
                board(words_of_text(number, offered, typed), key=f"offered{number}")
        controls.bound(st.text_input, word, typed, label=f"Word {number}", width=150)
        try:
            senses = _senses(typed)
        except StsimError as error:
            warn(str(error))
            return None
        wn = wordnet()
        titles = {
            wn.names[s]: sense_text(senses.word, k, wn.names[s], wn.gloss(s), 150)
            for k, s in enumerate(senses.ids)
        }
        picked = next(s for s in (linked, senses.named, senses.ids[0]) if s in senses.ids)

        def store_sense(new: str) -> None:
            state.update({word: typed, sense: new})

        look = {"label": f"Sense of word {number}", "options": titles, "format_func": titles.get}
        controls.bound(st.selectbox, sense, wn.names[picked], store_sense, width=470, **look)
    return senses, senses.ids.index(picked)


def _linked_sense(name: str) -> int | None:
    try:
        return wordnet().sense(name) if name else None
    except StsimError as error:
        warn(str(error))
        return None


def _senses(typed: str) -> Senses:
    senses = Senses.of(typed)
    if not senses.word:
        raise StsimError("Type an English word, such as bank or hot dog.")
    if not senses.ids:
        raise StsimError(f"WordNet lacks “{typed}”. Try an English noun, verb or adjective.")
    return senses


def _against_people(name: str, measure: str, settings: Settings) -> None:
    if not require_corpus("word-pairs", "The other two views need no files."):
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
