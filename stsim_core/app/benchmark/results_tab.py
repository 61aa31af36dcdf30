"""The figures: each system's score and, if asked for, what others have published."""

from dataclasses import replace

from stsim_core.app import controls, state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.benchmark.sense_study import SenseStudy
from stsim_core.app.board import board, show
from stsim_core.app.page_parts import fine_print, result_table
from stsim_core.evaluation import sense_tables
from stsim_core.evaluation.predicted import has_published
from stsim_core.evaluation.ranking import KEY, ranked
from stsim_core.evaluation.sense_scores import PUBLISHED_ON, judge_senses
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.views.glossary import term
from stsim_core.views.markup import action, note, tag

_BY_WORD = (
    "The mean counts each word once. The majority baseline always gives a word its commoner "
    "meaning, which it has to be told. "
)
_UNEARNED = (
    "Fallback is the share of words with no evidence, and Tie the share with equal evidence; "
    "WordNet's order then decides. "
)


def results_view(study: SenseStudy) -> None:
    corpus, papers = study.source.corpus, state.of(BenchmarkState).papers
    results = ranked(list(map(judge_senses, study.results.values())), study.outcomes())
    table = sense_tables.overview(corpus, results, papers)
    best_first = sorted(results, key=lambda each: each.rank or len(results) + 1)
    rows = [
        [
            replace(name, to={"view": "errors", "method": each.system.spelling, "show": None}),
            replace(figure, shade=each.headline.value if each.rank else None),
            *rest,
        ]
        for each, (name, figure, *rest) in zip(best_first, table.rows, strict=True)
    ]
    result_table(replace(table, rows=rows), "Results by sense method", "bars")
    measured = (
        _BY_WORD if corpus.meanings else [term("F1"), " is the share of words that are right. "]
    )
    said = f"In percent, with 95% intervals. {KEY} Choose a name for its errors. "
    offer = has_published(corpus) and not (papers or study.raw)
    more = offer and action("Add six published systems", to={"papers": True}, cls="link")
    board(tag("p.soft.small", said, measured, _UNEARNED, more), key="sense_key")
    if papers and corpus.meanings:
        _table_1(study, dict(zip(study.results, results, strict=True)))
    elif papers and corpus.name == PUBLISHED_ON and not study.raw:
        show(tag("h2", "As their authors report them"))
        result_table(sense_tables.published(), "Published figures")
        fine_print("These figures are the authors' own, and were not computed here.")


def _table_1(study: SenseStudy, results: dict[str, SystemResult]) -> None:
    show(tag("h2", "The paper's Table 1"))
    method = controls.select("Ours, for the sense method", "method", study.titles, width=340)
    result_table(sense_tables.table_1(study.source.corpus, results[method]), "Table 1")
    show(
        note(
            "The figures marked “paper” are Abdalgader's, for the gloss–context method. Precision, "
            "recall and F are for the rarer meaning, named first. The paper does not say which "
            "WordNet senses it took for each meaning, and its baseline counts three mistyped "
            "labels that are mended here.",
            kind="paper",
        ),
    )
