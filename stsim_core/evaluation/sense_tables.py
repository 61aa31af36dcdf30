"""The tables of results on sense data, as text in cells. Pages, commands and the docs draw them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation import sense_scores
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.binary import FIGURES
from stsim_core.evaluation.figures import TITLES, percent
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.system_result import SystemResult, standings
from stsim_core.evaluation.systems import System
from stsim_core.senses.all_methods import METHODS

_BLANK, _NOTHING = ResultCell(""), SystemResult(System(), 0, {})


def quick_methods() -> list[str]:
    """Those that run unless others are asked for."""
    return [method.name for method in METHODS if not (method.slow or method.needs_model)]


def headline(answers: Answers) -> Estimate:
    """The one figure by which a corpus's results are compared."""
    return sense_scores.judge_senses(answers).headline


def overview(
    corpus: SenseCorpus, results: Sequence[SystemResult], papers: bool = True
) -> ResultTable:
    """A row for each system: accuracy by word if words have two meanings, else F1 by class."""
    first, by_word = max(results, key=lambda each: each.rows), bool(corpus.meanings)
    main = next(iter(first.figures))
    rows = [
        [
            result.name,
            replace(result.cell(main), paper=""),
            *(result.parts.get(part, _NOTHING).cell(main, brief=by_word) for part in first.parts),
            *(result.cell(name, brief=True) for name in ("fallback", "tie")),
        ]
        for result in results
    ]
    titles = ["F1", *(f"{name.title()}s ({part.rows:,})" for name, part in first.parts.items())]
    footer = []
    if by_word:
        titles = ["Mean accuracy", *first.parts]
        commoner = [first.figures["majority"].value, *sense_scores.majority(corpus).values()]
        theirs = f"the paper prints {sense_scores.PRINTED_MAJORITY}" * papers
        footer.append(_shares(ResultCell("Majority baseline", theirs), commoner))
    if by_word and papers:
        printed = [each.paper[main] for each in (first, *first.parts.values())]
        footer.append(_shares(ResultCell("Gloss–context", "as the paper prints it"), printed))
    header = ["Sense method", *titles, TITLES["fallback"], TITLES["tie"]]
    return standings(ResultTable(header, rows, footer), results, 1)


def _shares(name: ResultCell, shares: Iterable[float]) -> list[ResultCell]:
    return [name, *(ResultCell(percent(share)) for share in shares), _BLANK, _BLANK]


def table_1(corpus: SenseCorpus, result: SystemResult) -> ResultTable:
    """One method on words with two meanings, beside what the paper prints for its own."""
    rows = [
        [ResultCell(word, " against ".join(corpus.meanings[word])), *map(part.cell, FIGURES)]
        for word, part in result.parts.items()
    ]
    for title, figure in {"Mean": "accuracy", "Majority baseline": "majority"}.items():
        rows.append([ResultCell(title), result.cell(figure), *[_BLANK] * 3])
    return ResultTable(["Word", *(TITLES[name] for name in FIGURES)], rows)


def published() -> ResultTable:
    rows = [
        [ResultCell(name), ResultCell(f"{f1:.1f}"), ResultCell(uses)]
        for name, (f1, uses) in sense_scores.PUBLISHED.items()
    ]
    return ResultTable(["System", "Published F1 on ALL", "Uses"], rows)
