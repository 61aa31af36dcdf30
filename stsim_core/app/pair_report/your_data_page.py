"""The MSRP page's views on other pairs: the visitor's own, the built-in sample, or STS-B."""

from stsim_core.app.page_parts import data_tabs
from stsim_core.app.pair_report.own_pairs import own_pairs
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.pair_report.report import report
from stsim_core.app.require_corpus import require_corpus
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.evaluation.figures import labels_of
from stsim_core.evaluation.systems import UNNAMED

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
    chosen = data_tabs("Your data", "Pairs", "data", SOURCES)
    if chosen == "own":
        if own := own_pairs():
            report(PairSource(UNNAMED, labels_of(own.pairs), own.pairs, own.id, own.read))
    elif chosen not in CORPORA or require_corpus(chosen):
        report(chosen)
