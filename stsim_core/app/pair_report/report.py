"""The report as a whole: its controls, and the views that suit its labels."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.board import show
from stsim_core.app.contest.contest_tabs import Contest, slices_view, two_view
from stsim_core.app.contest.latecomers import Latecomers
from stsim_core.app.page_parts import csv_button, fine_print, view_tabs
from stsim_core.app.pair_report import plot_tabs, table_tabs
from stsim_core.app.pair_report.listing import list_pairs, open_selection
from stsim_core.app.pair_report.pair_lists import about
from stsim_core.app.pair_report.pair_source import PairSource, public_source
from stsim_core.app.pair_report.pair_study import PairStudy, choose
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation import printed
from stsim_core.evaluation.graded import CORRELATIONS
from stsim_core.evaluation.jobs import unkept
from stsim_core.evaluation.outcomes import Outcomes, pair_outcomes
from stsim_core.evaluation.pair_tables import judge
from stsim_core.evaluation.scores_csv import scores_csv
from stsim_core.evaluation.slices import pair_facets
from stsim_core.measures.all_measures import MEASURES

_SECONDS_A_ROW = 1e-4  # of the download
_ANY, _LABELLED = ("binary", "graded", "none"), ("binary", "graded")
# Name in the URL -> title, what draws it, and the kinds of label that it suits.
VIEWS: dict[str, tuple[str, Callable[[PairStudy], None], tuple[str, ...]]] = {
    "labels": ("Scores against labels", plot_tabs.against_labels, ("graded",)),
    "distributions": ("Distributions", plot_tabs.distributions, _ANY),
    "results": ("Results", table_tabs.results, _LABELLED),
    "slices": ("Slices", lambda study: slices_view(_contest(study, whole=False)), _LABELLED),
    "two": ("Compare two", lambda study: two_view(_contest(study)), _LABELLED),
    "wsi": ("Does WSI help?", table_tabs.does_wsi_help, _LABELLED),
    "correlations": ("Correlations", plot_tabs.correlations, _ANY),
    "curves": ("Curves", plot_tabs.curves, ("binary",)),
    "papers": ("Other systems", table_tabs.papers, (printed.CORPUS,)),
    "pairs": ("Pairs", plot_tabs.browse, _ANY),
}
# Where the first paper has the same view.
_IN_PAPER = {"distributions": "Figure 1", "results": "Table 2", "correlations": "Table 4"}


def _public(name: str) -> PairSource:
    """Draws the menu of splits, if there is more than one."""
    splits = {split: split.capitalize() for split in PAIR_SETS[name].splits}
    if len(splits) == 1:
        return public_source(name, next(iter(splits)))
    split = controls.select("Split", "split", splits, width=100, label_visibility="collapsed")
    return public_source(name, split)


def report(source: PairSource | str, row: Any) -> None:
    """The controls go into `row`. `source` may name a public set of pairs."""
    with row:
        study = choose(_public(source) if isinstance(source, str) else source)
    kinds = {study.labels.kind, *[printed.CORPUS] * study.papers}
    titles = {name: title for name, (title, _, suits) in VIEWS.items() if kinds & set(suits)}
    if study.papers:
        titles |= {name: f"{titles[name]} ({where})" for name, where in _IN_PAPER.items()}
    if not study.live:
        del titles["slices"]
    public = PAIR_SETS.get(study.source.named[0])
    view = view_tabs(titles, "slices" if public and public.has_kinds else None)
    draw, late = VIEWS[view][1], Latecomers("pairs")
    if draw is not table_tabs.papers:  # whose tables have measures of their own
        with st.container():  # so that progress and messages do not move what follows
            study.score_chosen(late)
    with st.container(key=f"view_{view}", gap="xsmall"):
        draw(study)
    _footer(study)
    open_selection(study)
    late.wait()


def _contest(study: PairStudy, whole: bool = True) -> Contest:
    """A slice may have one label only, and then no AUC."""
    labels, items = study.labels, study.source.items

    def outcomes(figure: str) -> Outcomes:
        results = study.draw(judge, study.scores, study.scoring)
        return pair_outcomes(labels, study.scores, {r.system: r.threshold for r in results}, figure)

    figures = list(CORRELATIONS) if labels.kind == "graded" else ["accuracy", "auc"] * whole
    facets = partial(pair_facets, items, labels) if items else dict
    return Contest(study.source.key, "pairs", figures, outcomes, facets, partial(list_pairs, study))


def _footer(study: PairStudy) -> None:
    source, settings = study.source, study.settings
    scores = {each: values for each, values in study.scores.items() if each.measure}
    if not scores:
        return
    if corpora := study.scoring.name_corpora(scores):
        fine_print(corpora, " It says how rare each word is.")
    show(about([MEASURES[name] for name in study.measures], "About these measures"))
    if source.pairs is not None:
        corpus = study.scoring.corpus(next(iter(scores)))
        write = partial(scores_csv, source.pairs, scores, settings, corpus, read=source.read)
        name = scores_csv, source.key, settings, *scores
        seconds = _SECONDS_A_ROW * len(source.pairs)
        file = f"{source.named[0] or 'your'}-scores.csv"
        csv_button("Download scores", partial(unkept, name, write, seconds), file)
