"""The tables of results on pairs, as text in cells. Pages, commands and the docs draw them."""

from collections.abc import Mapping, Sequence

import numpy as np

from stsim_core.evaluation import graded, printed
from stsim_core.evaluation.figures import TITLES, Figures, Labels, interval, percent
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, Scores, System, system

TENTHS = np.arange(1, 10) / 10
VERDICTS = {1: "helps", 0: "unclear", -1: "hurts"}  # by the side of zero that an interval is on


def results(
    labels: Labels,
    scores: Scores,
    beside: Sequence[printed.Printed] = (),
    fitted: Mapping[System, float] | None = None,
    picked_on: str = "these pairs",
    threshold: float | None = None,
) -> ResultTable:
    """A row for each system, at the threshold given or else at its own paper's."""
    if labels.kind == "graded":
        rows = [[_name(s), *_cells(labels.figures(scores[s], 0))] for s in scores]
        return ResultTable(["Measure", *(TITLES[kind] for kind in graded.CORRELATIONS)], rows)

    rows = []
    for each, values in scores.items():
        paper = next((row for row in beside if row.describes(each, threshold)), None)
        at = (paper or each).threshold if threshold is None else threshold
        figures = _cells(labels.figures(values, at), paper.figures if paper else None)
        others = [fitted.get(each)] if fitted is not None else []
        tuned = [_accuracy(labels, values, t) for t in (*others, labels.best_threshold(values))]
        rows.append([_name(each), ResultCell(f"{at:g}"), *figures, *tuned])
    baseline = labels.all_yes()
    header = ["Measure", "Threshold", *(TITLES[name] for name in baseline)]
    header += ["Accuracy, threshold fitted on train"] * (fitted is not None)
    header += [f"Accuracy, threshold picked on {picked_on}"]
    last = [ResultCell("Baseline", "every pair a paraphrase"), ResultCell("0"), *_cells(baseline)]
    return ResultTable(header, [*rows, last + [ResultCell("")] * (len(header) - len(last))])


def beside_paper(table: printed.PrintedTable, labels: Labels, scores: Scores) -> ResultTable:
    """A paper's table at its own thresholds. Rows that were not computed show only its figures."""
    names, rows = ["accuracy", "precision", "recall", "f1"], []
    for row in table.rows:
        figures = dict.fromkeys(names, Estimate())
        if row.system in scores:
            ours = labels.figures(scores[row.system], row.threshold)
            figures = {name: ours[name] for name in names}
        gap = percent(figures["accuracy"].value - row.accuracy / 100, signed=True)
        name = ResultCell(row.title, f"with {row.substitute}" if row.substitute else "")
        rows.append(
            [name, ResultCell(f"{row.threshold:g}"), *_cells(figures, row.figures), ResultCell(gap)]
        )
    return ResultTable(
        ["System", "Threshold", *(TITLES[name] for name in names), "Accuracy gap"], rows
    )


def threshold_sweep(labels: Labels, scores: Scores) -> ResultTable:
    """Accuracy at each tenth, which is how the second paper picked its thresholds."""
    rows = []
    for each, values in scores.items():
        accuracy = labels.sweep(values, TENTHS).accuracy
        best = accuracy.max()
        cells = [
            ResultCell(percent(a), "best" * bool(a == best), strong=a == best) for a in accuracy
        ]
        rows.append([_name(each), *cells])
    return ResultTable(["Measure", *(f"{tenth:g}" for tenth in TENTHS)], rows)


def stemming_and_idf(labels: Labels, scores: Scores) -> ResultTable:
    rows = []
    for title, each in printed.two_by_two().items():
        values, name = scores[each], ResultCell(*title)
        tenth = TENTHS[labels.sweep(values, TENTHS).accuracy.argmax()]
        accuracies = [ResultCell(_accuracy(labels, values, at).text) for at in (0.4, 0.5)]
        accuracies.append(_accuracy(labels, values, tenth))
        rows.append([name, *accuracies, _cell(labels.figures(values, 0.5)["auc"])])
    header = ["Accuracy at 0.4", "Accuracy at 0.5", "Accuracy at the best tenth", "AUC"]
    return ResultTable(["Tf-idf over", *header], rows)


def table_4(scores: Scores) -> ResultTable:
    """The first paper's correlations beside ours, with and without WSI."""
    rows = []
    for (a, b), value in printed.TABLE_4.items():
        name = ResultCell(f"{system(a).measure_title} and {system(b).measure_title}")
        pairs = [(scores[system(a, m)], scores[system(b, m)]) for m in (WITH_WSI, WITHOUT_WSI)]
        ours = [ResultCell(f"{graded.correlation(*pair).value:.3f}") for pair in pairs]
        rows.append([name, ResultCell(f"{value:.3f}"), *ours])
    return ResultTable(["Measures", "Paper", "Ours with WSI", "Ours without WSI"], rows)


def wsi_gains(labels: Labels, scores: Scores, threshold: float) -> dict[System, Figures]:
    """For each system that chooses senses, what it gains over the same measure without WSI."""
    return {
        each: labels.gains(values, scores[without], threshold)
        for each, values in scores.items()
        if (without := system(each.measure, WITHOUT_WSI)) != each and without in scores
    }


def gain_cell(gain: Estimate) -> ResultCell:
    text = f"{percent(gain.value, signed=True)} {VERDICTS[gain.sign]}"
    return ResultCell(text, interval(gain, signed=True), strong=bool(gain.sign))


def gains(found: Mapping[System, Figures]) -> ResultTable:
    names = next(iter(found.values()))
    rows = [[_name(each), *map(gain_cell, figures.values())] for each, figures in found.items()]
    return ResultTable(["Measure", *(f"Change in {TITLES[name]}" for name in names)], rows)


def _name(each: System) -> ResultCell:
    return ResultCell(each.measure_title, each.senses_title)


def _cell(figure: Estimate, paper: float | None = None) -> ResultCell:
    as_printed = "" if paper is None else f"{100 * paper:.2f}".removesuffix("0")
    return ResultCell(percent(figure.value), interval(figure), as_printed)


def _cells(figures: Figures, paper: Mapping[str, float] | None = None) -> list[ResultCell]:
    return [_cell(figure, (paper or {}).get(name)) for name, figure in figures.items()]


def _accuracy(labels: Labels, scores: np.ndarray, threshold: float | None) -> ResultCell:
    if threshold is None:
        return ResultCell("–")
    return ResultCell(
        percent(labels.confusion(scores, threshold).accuracy.value), f"at {threshold:g}"
    )
