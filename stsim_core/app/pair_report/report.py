"""The report as a whole: its controls, and the views that suit its labels."""

from collections.abc import Callable

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.board import show
from stsim_core.app.pair_report import plot_tabs, table_tabs
from stsim_core.app.pair_report.listing import open_selection
from stsim_core.app.pair_report.pair_lists import about
from stsim_core.app.pair_report.pair_source import Live, PairSource
from stsim_core.app.pair_report.pair_study import PairStudy, choose
from stsim_core.app.upload import csv_button
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation.scores_csv import scores_csv
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import describe

_ANY, _LABELLED = ("binary", "graded", "none"), ("binary", "graded")
# Name in the URL -> title, what draws it, and the kinds of label that it suits.
VIEWS: dict[str, tuple[str, Callable[[PairStudy], None], tuple[str, ...]]] = {
    "labels": ("Scores against labels", plot_tabs.against_labels, ("graded",)),
    "distributions": ("Distributions", plot_tabs.distributions, _ANY),
    "results": ("Results", table_tabs.results, _LABELLED),
    "wsi": ("Does WSI help?", table_tabs.does_wsi_help, _LABELLED),
    "correlations": ("Correlations", plot_tabs.correlations, _ANY),
    "curves": ("Curves", plot_tabs.curves, ("binary",)),
    "papers": ("Other systems", table_tabs.papers, ("msrp",)),
    "pairs": ("Pairs", plot_tabs.browse, _ANY),
}
# Where the first paper has the same view.
_IN_PAPER = {"distributions": "Figure 1", "results": "Table 2", "correlations": "Table 4"}


def named_source(corpus: str) -> Live:
    """Draws the menu of splits, if there is more than one."""
    splits = {split: split.capitalize() for split in PAIR_SETS[corpus].splits}
    if len(splits) == 1:
        return Live.named(corpus, next(iter(splits)))
    return Live.named(corpus, controls.select("Split", "split", splits, width=110))


def report(source: PairSource | Callable[[], PairSource]) -> None:
    """`source` may be a function, whose widgets then lead the row of controls."""
    first_row = st.container(horizontal=True, vertical_alignment="bottom")
    second_row = st.container(horizontal=True)
    with first_row:
        study = choose(source() if callable(source) else source, second_row)
    kinds = {study.labels.kind, study.source.corpus}
    titles = {name: title for name, (title, _, suits) in VIEWS.items() if kinds & set(suits)}
    if study.source.corpus == "msrp":
        titles |= {name: f"{titles[name]} ({where})" for name, where in _IN_PAPER.items()}
    view = controls.tabs("View", "view", titles)
    with st.container():  # so that progress and messages do not move what follows
        study.score_chosen()
    with st.container(key=f"view_{view}", gap="xsmall"):
        VIEWS[view][1](study)
    show(about([MEASURES[name] for name in study.measures], "About these measures"))
    if (pairs := study.source.pairs) is not None:
        scores, settings, name = study.scores, study.settings, study.source.corpus or "your"
        if any(MEASURES[each.measure].uses_corpus for each in scores):
            plot_tabs.explain("Corpus behind idf: ", describe(len(pairs), None, settings), ".")
        csv_button(
            "Download scores", lambda: scores_csv(pairs, scores, settings), f"{name}-scores.csv"
        )
    open_selection(study)
