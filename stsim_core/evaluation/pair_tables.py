"""The tables of results on pairs, as text in cells. Pages, commands and the docs draw them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from stsim_core.evaluation import graded, printed
from stsim_core.evaluation.binary import FIGURES
from stsim_core.evaluation.figures import TITLES, Figures, Labels, interval, percent
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.outcomes import pair_outcomes
from stsim_core.evaluation.ranking import ranked
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.system_result import SystemResult, standings
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, Scores, Scoring, System, system
from stsim_core.measures.all_measures import MEASURES

TENTHS = np.arange(1, 10) / 10
VERDICTS = {1: "helps", 0: "unclear", -1: "hurts"}  # by the side of zero that an interval is on


def judge(
    labels: Labels,
    scores: Scores,
    scoring: Scoring,
    fitted: Iterable[tuple[System, float]] = (),
    threshold: float | None = None,
) -> list[SystemResult]:
    """Each system at the threshold given, or else at its own paper's."""
    on_train, beside = dict(fitted), printed.rows_for(*scoring.named)

    def result(each: System, values: np.ndarray) -> SystemResult:
        at = scoring.threshold(each) if threshold is None else threshold
        # A paper may have another threshold for this split, on the scale of its own corpus.
        usual = threshold is None and bool(each.measure) and at == MEASURES[each.measure].threshold
        paper = next((row for row in beside if row.describes(each, None if usual else at)), None)
        at, rows = paper.threshold if paper else at, len(labels.judged(values)[0])
        figures, corpus = labels.figures(values, at), scoring.corpus_title(each)
        unanswered = rows - len(labels.judged(scores[each])[0])
        found = SystemResult(each, rows, figures, len(labels.gold) - rows, corpus, unanswered)
        if labels.kind == "graded":
            return found
        if found.not_english:
            found = replace(found, all_yes=labels.figures(np.where(np.isnan(values), np.nan, 1), 0))
        others = {"fitted": on_train[each]} if each in on_train else {}
        others |= {"picked": labels.best_threshold(values)} if rows else {}
        tuned = {how: (t, labels.confusion(values, t).accuracy.value) for how, t in others.items()}
        return replace(found, threshold=at, tuned=tuned, paper=paper.figures if paper else {})

    return [result(*each) for each in labels.held_to(scores).items()]


def judged_and_ranked(
    labels: Labels, scores: Scores, scoring: Scoring, fitted: Iterable[tuple[System, float]] = ()
) -> list[SystemResult]:
    results = judge(labels, scores, scoring, fitted)
    return ranked(results, pair_outcomes(labels, scores, {r.system: r.threshold for r in results}))


def overview(
    labels: Labels, results: Sequence[SystemResult], picked_on: str = "these pairs"
) -> ResultTable:
    """A row for each system."""
    widest = max(results, key=lambda r: r.rows)
    names = list(widest.figures)
    titles = [TITLES[name] for name in names]
    if labels.kind == "graded":
        rows = [[r.name, *map(r.cell, names)] for r in results]
        return standings(ResultTable(["Measure", *titles], rows), results, 1)

    tuned = {"fitted": "fitted on train"} if any("fitted" in r.tuned for r in results) else {}
    tuned["picked"] = f"picked on {picked_on}"
    rows = [
        [r.name, r.threshold_cell, *map(r.cell, names), *map(r.tuned_cell, tuned)] for r in results
    ]
    figures = widest.all_yes or labels.figures(np.ones(len(labels.values)), 0)
    all_yes = SystemResult(System(), 0, figures)
    last = [ResultCell("Baseline", "every pair a paraphrase"), ResultCell("0")]
    last += [*map(all_yes.cell, names), *[ResultCell("")] * len(tuned)]
    others = [f"Accuracy, threshold {how}" for how in tuned.values()]
    table = ResultTable(["Measure", "Threshold", *titles, *others], rows, [last])
    return standings(table, results, 2)


def beside_paper(labels: Labels, scores: Scores, table: printed.PrintedTable) -> ResultTable:
    """A paper's table at its own thresholds. Rows that were not computed show only its figures."""
    rows = []
    for row in table.rows:
        each = row.system
        figures = labels.figures(scores[each], row.threshold) if each in scores else {}
        ours = SystemResult(each, len(labels.gold), figures, paper=row.figures)
        gap = percent(figures.get("accuracy", Estimate()).value - row.accuracy / 100, signed=True)
        name = ResultCell(row.title, f"with {row.substitute}" if row.substitute else "")
        cells = map(ours.cell, FIGURES)
        rows.append([name, ResultCell(f"{row.threshold:g}"), *cells, ResultCell(gap)])
    titles = (TITLES[name] for name in FIGURES)
    return ResultTable(["System", "Threshold", *titles, "Accuracy gap"], rows)


def threshold_sweep(labels: Labels, scores: Scores) -> ResultTable:
    """Accuracy at each tenth, which is how the second paper picked its thresholds."""
    rows = []
    for each, values in scores.items():
        accuracy = labels.sweep(values, TENTHS).accuracy
        best = accuracy.max()
        cells = [
            ResultCell(percent(a), "best" * bool(a == best), strong=a == best) for a in accuracy
        ]
        rows.append([ResultCell(*each.titles), *cells])
    return ResultTable(["Measure", *(f"{tenth:g}" for tenth in TENTHS)], rows)


def stemming_and_idf(labels: Labels, scores: Scores) -> ResultTable:
    rows = []
    for title, each in printed.two_by_two().items():
        accuracy = labels.sweep(scores[each], TENTHS).accuracy
        usual = [ResultCell(percent(share)) for share in accuracy[np.isin(TENTHS, (0.4, 0.5))]]
        best = ResultCell(percent(accuracy.max()), f"at {TENTHS[accuracy.argmax()]:g}")
        auc = SystemResult(each, len(labels.gold), labels.figures(scores[each], 0)).cell("auc")
        rows.append([ResultCell(*title), *usual, best, auc])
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
        if each.measure
        if (without := system(each.measure, WITHOUT_WSI)) != each and without in scores
    }


def gain_cell(gain: Estimate) -> ResultCell:
    text = f"{percent(gain.value, signed=True)} {VERDICTS[gain.sign]}"
    return ResultCell(text, interval(gain, signed=True), strong=bool(gain.sign), estimate=gain)


def gains(found: Mapping[System, Figures]) -> ResultTable:
    names = next(iter(found.values()))
    rows = [
        [ResultCell(*each.titles), *map(gain_cell, figures.values())]
        for each, figures in found.items()
    ]
    return ResultTable(["Measure", *(f"Change in {TITLES[name]}" for name in names)], rows)
