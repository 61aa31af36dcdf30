"""The words behind the figures, filtered. Each opens in the debugger."""

import numpy as np
import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.benchmark.sense_results import PAGE_SIZE, Correcting, instance_list
from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.app.board import board
from stsim_core.base.ragged import Bools

_ANY = "*"
_SHOWN = {
    "wrong": "Wrong",
    "right": "Right",
    "unearned": "Fallbacks and ties",
    "all": "All, closest call first",
}
_FILTERS = ("corpus", "part", "method", "show", "right", "word", "raw")


def words_view(study: SenseStudy) -> None:
    corpus, own, titles = study.source.corpus, study.source.own, study.titles
    places = st.columns(4)
    with places[0]:
        answers = study.results[controls.select("Sense method", "method", titles)]
    kinds = {
        "wrong": corpus.labelled & ~answers.right,
        "right": answers.right,
        "unearned": answers.fallback | answers.tie,
        "all": np.ones(len(corpus), bool),
    }
    with places[1]:
        usual = "wrong" if study.source.graded else "all"
        shown = controls.select("Its choices", "show", _SHOWN, usual)
    with places[2]:
        others = {s: title for s, title in titles.items() if s != answers.method}
        rival = controls.select("While this method is right", "right", {_ANY: "(any)"} | others)
    keep = kinds[shown] & (True if rival == _ANY else study.results[rival].right)
    with places[3]:
        keep = _one_word(study, keep)

    numbers = np.flatnonzero(keep)
    if shown == "all":
        numbers = numbers[np.argsort(answers.margin[numbers], kind="stable")]
    compared = [answers, *([] if rival == _ANY else [study.results[rival]])]
    correcting = Correcting(own.id, own.corrections) if own else None
    page = _page(len(numbers))
    board(instance_list(compared, numbers, page, study.settings, correcting), key="instances")


def _one_word(study: SenseStudy, keep: Bools) -> Bools:
    """The menu begins with the words of which the other filters leave most."""
    by_word, kept = study.source.corpus.by_word, keep.tolist()
    counts = {word: sum(kept[n] for n in numbers) for word, numbers in by_word.items()}
    words = sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)
    asked = [state.get("word")] if state.get("word") in by_word else []
    word = controls.select("Word", "word", {_ANY: "(any)"} | {w: w for w in [*words, *asked]})
    return keep if word == _ANY else keep & np.isin(np.arange(len(keep)), by_word[word])


def _page(count: int) -> int:
    """A change of filter goes back to the first page."""
    filters = [state.get(name) for name in _FILTERS]
    if st.session_state.get("sense_filters", filters) != filters:
        state.update({"listed": None})
    st.session_state["sense_filters"] = filters
    return state.integer("listed", range(count // PAGE_SIZE + 1), 0)
