"""The words behind the figures, filtered. Each opens in the debugger."""

import numpy as np
import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.benchmark.benchmark_state import ANY, BenchmarkState
from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.base.ragged import Bools

_SHOWN = {
    "wrong": "Wrong",
    "right": "Right",
    "unearned": "Fallbacks and ties",
    "all": "All, closest call first",
}


def words_view(study: SenseStudy) -> None:
    corpus, titles = study.source.corpus, study.titles
    with st.container(key="sense_filters"):
        places = st.columns(4)
    with places[0]:
        answers = study.results[controls.select("System", "method", titles)]
    kinds = {
        "wrong": answers.judged & ~answers.right,
        "right": answers.right,
        "unearned": answers.fallback | answers.tie,
        "all": np.ones(len(corpus), bool),
    }
    with places[1]:
        usual = "wrong" if study.source.graded else "all"
        shown = controls.select("Its choices", "show", _SHOWN, usual)
    with places[2]:
        others = {s: title for s, title in titles.items() if s != answers.method}
        rival = controls.select("While this system is right", "right", {ANY: "(any)"} | others)
    keep = kinds[shown] & (True if rival == ANY else study.results[rival].right)
    with places[3]:
        keep = _one_word(study, keep)

    numbers = np.flatnonzero(keep)
    if shown == "all":
        numbers = numbers[np.argsort(answers.margin[numbers], kind="stable")]
    compared = [answers, *([] if rival == ANY else [study.results[rival]])]
    study.list_words(numbers, [each.system for each in compared], "listed")


def _one_word(study: SenseStudy, keep: Bools) -> Bools:
    """The menu begins with the words of which the other filters leave most."""
    by_word, kept = study.source.corpus.by_word, keep.tolist()
    counts = {word: sum(kept[n] for n in numbers) for word, numbers in by_word.items()}
    words = sorted(filter(counts.get, counts), key=counts.__getitem__, reverse=True)
    asked = by_word.keys() & {state.of(BenchmarkState).word}
    word = controls.select("Word", "word", {ANY: "(any)"} | {w: w for w in [*words, *asked]})
    return keep if word == ANY else keep & np.isin(np.arange(len(keep)), by_word[word])
