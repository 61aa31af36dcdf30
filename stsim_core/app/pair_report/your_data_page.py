"""The MSRP page's views on other pairs: the visitor's own, the built-in sample, or STS-B."""

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.board import show
from stsim_core.app.pair_report.own_pairs import own_pairs
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.pair_report.report import named_source, report
from stsim_core.app.require_corpus import require_corpus
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.evaluation.figures import labels_of
from stsim_core.evaluation.systems import UNNAMED
from stsim_core.views.markup import tag

SOURCES = {
    "own": (
        "Your file",
        "Two texts to a row, and if you have one a label: yes or no, or a rating.",
    ),
    "sample": (
        "Built-in sample",
        "100 model-labelled pairs, written to show where measures fail: synonyms, one word in two "
        "senses, negation, swapped roles. For teaching, not a benchmark.",
    ),
    "stsb": (
        "STS-B",
        "The STS Benchmark: pairs of captions, headlines and forum posts that people rated from 0 "
        "(unrelated) to 5 (the same meaning).",
    ),
}


def page() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = controls.tabs(
            "Pairs", "data", {name: title for name, (title, _) in SOURCES.items()}
        )
        show(tag("h1.unseen", "Your data"), tag("div.small", SOURCES[chosen][1]))
    if chosen == "own":
        if own := own_pairs():
            report(PairSource(UNNAMED, labels_of(own.pairs), own.pairs, own.id, own.read))
    elif chosen not in CORPORA or require_corpus(chosen):
        report(lambda: named_source(chosen))
