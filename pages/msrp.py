"""The papers' experiments on the MSR Paraphrase Corpus."""

from stsim_core.ui.board import show
from stsim_core.ui.corpus import require_corpus
from stsim_core.ui.pair_report.report import named_source, report
from stsim_core.ui.pair_report.source import Recorded
from stsim_core.views.markup import tag

RECORDED = "These are recorded scores, for the test split at the default settings."

show(
    tag("h1.unseen", "MSRP"),
    tag(
        "p.small",
        "The MSR Paraphrase Corpus holds pairs of news sentences, labelled as paraphrases or not. "
        "Can a score tell which? “With WSI” chooses each word's sense; “without” takes its first.",
    ),
)
report((lambda: named_source("msrp")) if require_corpus("msrp", RECORDED) else Recorded())
