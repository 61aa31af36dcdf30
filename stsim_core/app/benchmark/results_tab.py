"""The figures: each method's score, and beside it what others have published."""

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.benchmark.sense_ranking import ranking
from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.app.board import board, show
from stsim_core.base.errors import StsimError
from stsim_core.evaluation import sense_tables
from stsim_core.evaluation.sense_scores import judge_senses
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.views.markup import note, tag
from stsim_core.views.tables import as_html

_MEASURED = {
    True: "Accuracy is the share of uses given the right meaning; the mean counts each word once. "
    "The majority baseline always gives a word its commoner meaning, which it has to be told.",
    False: "F1 is the share of words given a right sense, when every word is given one.",
}
_UNEARNED = (
    " Fallback is the share of words for which a method found no evidence, and Tie the share with "
    "equal evidence for the best senses. WordNet's order then decides, so these are not the "
    "method's own work. All in percent, with 95% intervals."
)


def results_view(study: SenseStudy) -> None:
    corpus, first = study.source.corpus, next(iter(study.results.values()))
    if not corpus.labelled.any():
        raise StsimError(
            "No word has a right sense yet. Add a column of senses to the file, or set some "
            "under “Errors and choices”."
        )
    if not first.judged.any():
        return  # no labelled word is English, as a note has said
    results = {method: judge_senses(answers) for method, answers in study.results.items()}
    by_word = bool(corpus.meanings)
    table, bars = st.columns([7, 4], gap="medium")
    with table:
        overview = sense_tables.overview(corpus, list(results.values()))
        show(
            tag("div.sense-figures", as_html(overview, "Results by sense method")),
            tag("p.soft.small", _MEASURED[by_word], _UNEARNED),
        )
    with bars:
        board(ranking(corpus, list(results.values()), first.raw), key="ranking")
    if by_word:
        _table_1(study, results)


def _table_1(study: SenseStudy, results: dict[str, SystemResult]) -> None:
    show(tag("h2", "The paper's Table 1"))
    method = controls.select("Ours, for the sense method", "method", study.titles, width=340)
    show(
        as_html(sense_tables.table_1(study.source.corpus, results[method]), "Table 1"),
        note(
            "The figures marked “paper” are Abdalgader's, for the gloss–context method. Precision, "
            "recall and F are for the rarer meaning, named first. The paper does not say which "
            "WordNet senses it took for each meaning, and its baseline counts three mistyped "
            "labels that are mended here.",
            kind="paper",
        ),
    )
