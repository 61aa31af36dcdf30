"""The MSRP page's views on other pairs: the built-in sample, STS-B, or the visitor's own."""

from stsim_core.app import state
from stsim_core.app.page_parts import data_tabs, toolbar
from stsim_core.app.pair_report.own_pairs import own_pairs
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.pair_report.report import report
from stsim_core.app.pair_report.report_state import YourDataState
from stsim_core.app.require_corpus import require_corpus
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.evaluation.figures import labels_of
from stsim_core.evaluation.systems import UNNAMED
from stsim_core.views.glossary import term

SOURCES: dict[str, tuple[str, object]] = {
    "sample": (
        "Sample",
        "The built-in sample: 100 model-labelled pairs, written to trip measures.",
    ),
    "stsb": ("STS-B", [term("STS-B"), ": pairs that people rated from 0 to 5."]),
    "own": ("Your file", "Two texts to a row, and perhaps a label: yes or no, or a rating."),
}


def page() -> None:
    row, usual = toolbar(), state.of(YourDataState).source
    chosen = data_tabs("Sentence pairs", "Pairs", "data", SOURCES, row, usual)
    if chosen == "own":
        if own := own_pairs():
            labels = labels_of(own.pairs)
            report(PairSource(UNNAMED, labels, own.pairs, own.items, own.id, own.read), row)
    elif chosen not in CORPORA or require_corpus(chosen):
        report(chosen, row)
