"""The views that are mostly figures."""

import numpy as np
import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.page_parts import bare_menu, fine_print
from stsim_core.app.pair_report.listing import list_pairs
from stsim_core.app.pair_report.pair_lists import confusion_table
from stsim_core.app.pair_report.pair_study import PairStudy, pick_system, threshold_slider
from stsim_core.app.pair_report.report_state import ReportState
from stsim_core.app.plot import plot
from stsim_core.evaluation import graded
from stsim_core.evaluation.binary import ROUNDING
from stsim_core.evaluation.figures import TITLES
from stsim_core.evaluation.pair_tables import judge
from stsim_core.evaluation.systems import WITHOUT_WSI, System
from stsim_core.views import pair_plots
from stsim_core.views.distributions import histograms
from stsim_core.views.glossary import term
from stsim_core.views.markup import tag

PRECISION_AND_RECALL = (
    "Recall is the share of paraphrases found, and precision the share of accepted pairs that are "
    "paraphrases. "
)


def distributions(study: PairStudy) -> None:
    labels, scores, threshold = study.labels, study.scores, None
    if labels.kind == "binary":
        left, right = st.columns([6, 5], gap="medium")
        with left, st.container(key="threshold"):
            threshold = threshold_slider()
        with right:
            board(study.draw(confusion_table, scores, threshold), key="confusion")
            fine_print("Choose a count or a bar to read its pairs.")
    else:
        fine_print("How many pairs get each score. Choose a bar to read its pairs.")
        left = st.container()
    with left:
        figure = study.draw(histograms, scores, threshold)
        plot(figure, "distributions", "How many pairs get each score", lambda bar: {"bar": bar})


def correlations(study: PairStudy) -> None:
    scores = study.scores
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kinds = {kind: TITLES[kind] for kind in graded.CORRELATIONS}
        kind = controls.tabs("Correlation", "correlation", kinds)
        x = pick_system("Scatter plot, across", "x", scores)
        y = pick_system("Scatter plot, up", "y", scores, default=1)
    is_paper = study.papers and (study.source.named[1], kind) == ("test", "pearson")
    fine_print(
        "How closely two measures agree, in scores (Pearson) or in order (Spearman). "
        "Choose a cell for its scatter plot, and a point for its pair. ",
        is_paper and "In brackets: the paper's Table 4, which does not say if WSI was on.",
    )
    groups = {"Correlations": scores}
    if any(each.method for each in scores):
        groups = {
            "With WSI": {s: v for s, v in scores.items() if s.method != WITHOUT_WSI},
            "Without WSI": {s: v for s, v in scores.items() if s.method != study.method},
        }
    wide = len({each.measure_title for each in scores}) > 6
    *places, last = [st.container() for _ in range(3)] if wide else st.columns(len(groups) + 1)
    for place, (title, group) in zip(places, groups.items(), strict=False):
        if group:
            figure = study.draw(pair_plots.heatmap, group, title, kind, is_paper)
            with place:
                plot(figure, title.lower().replace(" ", "-"), f"Correlations {title}", _open_cell)

    with last:
        _scatter(study, x, y, "scatter", height=500 if wide else 370)
    if x != y:
        show(tag("h2", f"Where {x.title} and {y.title} disagree most"))
        rows = graded.disagreements(scores[x], scores[y])
        list_pairs(study, rows, (x, y), "disagree")


def _open_cell(spellings: str) -> dict[str, object]:
    return dict(zip(("x", "y"), spellings.split("|"), strict=True))


def against_labels(study: PairStudy) -> None:
    titles = {each.measure or each.given: each.measure_title for each in study.scores}
    with st.container(horizontal=True, vertical_alignment="center"):
        measure = bare_menu("Measure", "measure", titles)
        fine_print("Each point is a pair: its label across, its score up. Choose one to read it.")
    shown = study.under(measure)
    results = study.draw(judge, study.only(shown), study.scoring)
    for number, (place, result) in enumerate(zip(st.columns(len(shown)), results, strict=True)):
        each, cells = result.system, {TITLES[name]: result.cell(name) for name in result.figures}
        said = [
            [title, " ", tag("b", cell.text), cell.note and f" ({cell.note})", ". "]
            for title, cell in cells.items()
        ]
        with place:
            show(tag("b", each.title), tag("div.small", said, "In percent, with 95% intervals."))
            _scatter(study, None, each, f"labels-{number + 1}", height=400)


def _scatter(study: PairStudy, x: System | None, y: System, name: str, height: int) -> None:
    figure = study.draw(pair_plots.scatter, study.only(filter(None, (x, y))), x, y, height)
    alt = f"Each pair's {y.title} against its {x.title if x else 'label'}"
    plot(figure, name, alt, lambda row: {"point": f"{y.spelling}|{row}"})


def curves(study: PairStudy) -> None:
    scores = study.scores
    fine_print(
        "Each line is one measure at every threshold, with a marker at its usual one. ",
        any(each.method for each in scores) and "Solid: with WSI. Dotted: without. ",
        PRECISION_AND_RECALL,
        ["The area under a ROC curve is the ", term("AUC"), ". "],
        "Choose a name in a legend to hide its lines.",
    )
    for place, title in zip(st.columns(len(pair_plots.CURVES)), pair_plots.CURVES, strict=True):
        with place:
            figure = study.draw(pair_plots.curves, scores, study.scoring, title)
            plot(figure, title.lower().replace(" ", "-"), f"{title} of each measure")


def browse(study: PairStudy) -> None:
    """Every pair by score, which is also the keyboard's way to what bars and points open."""
    scores, labels, now = study.scores, study.labels, state.of(ReportState)

    def store(ends: tuple[float, float]) -> None:
        state.update({"low": round(100 * ends[0]), "high": round(100 * ends[1])})

    with st.container(horizontal=True, gap="medium"):
        each = pick_system("Highest first under", "x", scores)
        look = {"label": "Scores between", "min_value": 0.0, "max_value": 1.0, "step": 0.01}
        low, high = min(now.low, now.high) / 100, max(now.low, now.high) / 100
        controls.bound(st.slider, "between", (low, high), store, **look)
        wanted = (scores[each] >= low - ROUNDING) & (scores[each] <= high + ROUNDING)
        wanted |= (low, high) == (0, 1)  # with the pairs that have no score, which sort last
        kinds = {"any": "Any", "1": "Paraphrase", "0": "Not paraphrase"}
        if labels.kind == "binary" and (label := controls.select("Label", "label", kinds)) != "any":
            wanted &= labels.values == int(label)
    rows = np.flatnonzero(wanted)
    ordered = rows[np.argsort(-scores[each][rows], kind="stable")]
    list_pairs(study, ordered, [each, *study.under(each.measure or each.given)], "browsed")
