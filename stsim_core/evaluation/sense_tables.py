"""Results on sense data as tables and as plain rows. Pages, commands and docs use these."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from stsim_core.corpora.twa import MEANINGS
from stsim_core.evaluation import sense_scores as scores
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.figures import in_percent, interval, percent
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.senses.all_methods import METHODS

_TABLE_1 = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F"}


def quick_methods() -> list[str]:
    """Those that run unless others are asked for."""
    return [method.name for method in METHODS if not (method.slow or method.needs_model)]


def headline(answers: Answers) -> Estimate:
    """The one figure by which a corpus's results are compared."""
    is_twa = answers.corpus.name == "twa"
    return scores.mean_accuracy(answers) if is_twa else scores.score(answers).f1


def overview(results: Sequence[Answers]) -> ResultTable:
    """A row for each method: on TWA accuracy by word, elsewhere F1 by part of speech."""
    return (_by_word if results[0].corpus.name == "twa" else _by_part_of_speech)(results)


def _by_part_of_speech(results: Sequence[Answers]) -> ResultTable:
    rows = []
    for answers in results:
        parts = [_cell(part.f1) for part in scores.by_part_of_speech(answers).values()]
        rows.append([_name(answers), _best_marked(answers, results), *parts, *_unearned(answers)])
    parts_of_speech = scores.by_part_of_speech(results[0]).items()
    titles = [f"{name.title()}s ({part.total:,})" for name, part in parts_of_speech]
    return ResultTable(["Sense method", "F1", *titles, "Fallback", "Tie"], rows)


def _by_word(results: Sequence[Answers]) -> ResultTable:
    def row(name: ResultCell, mean: float, words: Sequence[float]) -> list[ResultCell]:
        return [
            name,
            *(ResultCell(percent(share)) for share in (mean, *words)),
            ResultCell(""),
            ResultCell(""),
        ]

    rows = []
    for answers in results:
        words = [
            ResultCell(percent(word.accuracy.value)) for word in scores.table_1(answers).values()
        ]
        rows.append([_name(answers), _best_marked(answers, results), *words, *_unearned(answers)])
    commoner = list(scores.majority(results[0].corpus).values())
    printed = [figures[0] / 100 for figures in scores.PRINTED_TABLE_1.values()]
    baseline = ResultCell("Majority baseline", f"the paper prints {scores.PRINTED_MAJORITY}")
    rows.append(row(baseline, fmean(commoner), commoner))
    rows.append(
        row(
            ResultCell("Gloss–context", "as the paper prints it"),
            scores.PRINTED_MEAN / 100,
            printed,
        )
    )
    return ResultTable(["Sense method", "Mean accuracy", *MEANINGS, "Fallback", "Tie"], rows)


def table_1(answers: Answers) -> ResultTable:
    """One method on TWA, beside what the paper prints for its own."""
    rows = []
    for word, counts in scores.table_1(answers).items():
        printed = zip(_TABLE_1, scores.PRINTED_TABLE_1[word], strict=True)
        cells = [_cell(getattr(counts, name), paper) for name, paper in printed]
        rows.append([ResultCell(word, " against ".join(MEANINGS[word])), *cells])
    mean = _cell(scores.mean_accuracy(answers), scores.PRINTED_MEAN)
    commoner = percent(fmean(scores.majority(answers.corpus).values()))
    baseline = ResultCell(commoner, paper=str(scores.PRINTED_MAJORITY))
    rows += [
        [ResultCell(name), cell, *[ResultCell("")] * 3]
        for name, cell in [("Mean", mean), ("Majority baseline", baseline)]
    ]
    return ResultTable(["Word", *_TABLE_1.values()], rows)


def published() -> ResultTable:
    rows = [
        [ResultCell(name), ResultCell(f"{f1:.1f}"), ResultCell(uses)]
        for name, (f1, uses) in scores.PUBLISHED.items()
    ]
    return ResultTable(["System", "Published F1 on ALL", "Uses"], rows)


def _name(answers: Answers) -> ResultCell:
    method = METHODS[answers.method]
    return ResultCell(method.title, method.variants.get(method.variant, ""))


def _cell(figure: Estimate, paper: float | None = None) -> ResultCell:
    return ResultCell(
        percent(figure.value), interval(figure), "" if paper is None else f"{paper:.1f}"
    )


def _best_marked(answers: Answers, results: Sequence[Answers]) -> ResultCell:
    figure = headline(answers)
    best = figure.value == max(headline(each).value for each in results)
    return ResultCell(percent(figure.value), interval(figure), strong=best)


def _unearned(answers: Answers) -> list[ResultCell]:
    """The shares of the words that WordNet's order decided."""
    score = scores.score(answers)
    return [ResultCell(percent(score.fallback.value)), ResultCell(percent(score.tie.value))]


def summary_row(answers: Answers) -> dict[str, Any]:
    """In percent. On TWA the main figures are means over the six words, as in the paper."""
    score = scores.score(answers)
    row: dict[str, Any] = {"method": answers.method, "instances": score.total}
    if answers.corpus.name == "twa":
        words = {
            word: {name: getattr(counts, name) for name in _TABLE_1}
            for word, counts in scores.table_1(answers).items()
        }
        means = {
            name: Estimate(fmean(_or_zero(w[name]) for w in words.values())) for name in _TABLE_1
        }
        row |= _figures(means | {"accuracy": scores.mean_accuracy(answers)})
        row["majority"] = in_percent(fmean(scores.majority(answers.corpus).values()))
        row["words"] = {word: _figures(figures) for word, figures in words.items()}
    else:
        figures = score.recall, score.precision, score.recall, score.f1
        row |= _figures(dict(zip(_TABLE_1, figures, strict=True)))
        row["parts_of_speech"] = {
            name: {"instances": part.total, **_figures({"f1": part.f1})}
            for name, part in scores.by_part_of_speech(answers).items()
        }
    return row | {"fallback": in_percent(score.fallback.value), "tie": in_percent(score.tie.value)}


def _or_zero(figure: Estimate) -> float:
    """A meaning that was never chosen has no precision."""
    return 0.0 if math.isnan(figure.value) else figure.value


def _figures(figures: Mapping[str, Estimate]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, figure in figures.items():
        row[name] = in_percent(figure.value)
        if not math.isnan(figure.low):
            row[f"{name}_interval"] = [in_percent(figure.low), in_percent(figure.high)]
    return row
