"""The papers' experiments on the MSR Paraphrase Corpus."""

from stsim_core.app.page_parts import about_data, toolbar
from stsim_core.app.pair_report.pair_source import recorded_source
from stsim_core.app.pair_report.report import report
from stsim_core.app.require_corpus import require_corpus
from stsim_core.evaluation.printed import CORPUS
from stsim_core.views.glossary import term

RECORDED = "These are recorded scores, for the test split at the default settings."


def page() -> None:
    with (row := toolbar()):
        about_data(
            "MSRP",
            ["Can a score spot the paraphrases in ", term("MSRP"), "? With "],
            [term("WSI"), " senses are chosen; without, the first is taken."],
        )
    report(CORPUS if require_corpus(CORPUS, RECORDED) else recorded_source(), row)
