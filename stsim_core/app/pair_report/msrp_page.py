"""The papers' experiments on the MSR Paraphrase Corpus."""

from stsim_core.app.board import show
from stsim_core.app.pair_report.pair_source import recorded_source
from stsim_core.app.pair_report.report import report
from stsim_core.app.require_corpus import require_corpus
from stsim_core.evaluation.printed import CORPUS
from stsim_core.views.markup import tag

RECORDED = "These are recorded scores, for the test split at the default settings."


def page() -> None:
    show(
        tag("h1.unseen", "MSRP"),
        tag(
            "p.small",
            "The MSR Paraphrase Corpus labels pairs of news sentences as paraphrases or not. Can a "
            "score tell which? With WSI (word sense identification) senses are chosen; without, "
            "each word takes its first.",
        ),
    )
    report(CORPUS if require_corpus(CORPUS, RECORDED) else recorded_source())
