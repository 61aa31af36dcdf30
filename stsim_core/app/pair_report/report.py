"""The report as a whole: its controls, and the views that suit its labels."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.board import show
from stsim_core.app.page_parts import csv_button, fine_print
from stsim_core.app.pair_report import plot_tabs, table_tabs
from stsim_core.app.pair_report.listing import open_selection
from stsim_core.app.pair_report.pair_lists import about
from stsim_core.app.pair_report.pair_source import PairSource, public_source
from stsim_core.app.pair_report.pair_study import PairStudy, choose
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation import printed
from stsim_core.evaluation.jobs import unkept
from stsim_core.evaluation.scores_csv import scores_csv
from stsim_core.measures.all_measures import MEASURES

_SECONDS_A_ROW = 1e-4  # of the download
_ANY, _LABELLED = ("binary", "graded", "none"), ("binary", "graded")
# Name in the URL -> title, what draws it, and the kinds of label that it suits.
VIEWS: dict[str, tuple[str, Callable[[PairStudy], None], tuple[str, ...]]] = {
    "labels": ("Scores against labels", plot_tabs.against_labels, ("graded",)),
    "distributions": ("Distributions", plot_tabs.distributions, _ANY),
    "results": ("Results", table_tabs.results, _LABELLED),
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
    return public_source(name, controls.select("Split", "split", splits, width=110))


def report(source: PairSource | str) -> None:
    """`source` may name a public set of pairs, whose menu of splits then leads the controls."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        study = choose(_public(source) if isinstance(source, str) else source)
    kinds = {study.labels.kind, study.source.named[0]}
    titles = {name: title for name, (title, _, suits) in VIEWS.items() if kinds & set(suits)}
    if printed.CORPUS in kinds:
        titles |= {name: f"{titles[name]} ({where})" for name, where in _IN_PAPER.items()}
    view = controls.tabs("View", "view", titles)
    draw = VIEWS[view][1]
    if draw is not table_tabs.papers:  # whose tables have measures of their own
        with st.container():  # so that progress and messages do not move what follows
            study.score_chosen()
    with st.container(key=f"view_{view}", gap="xsmall"):
        draw(study)
    if study.scores:
        _footer(study)
    open_selection(study)


def _footer(study: PairStudy) -> None:
    source, scores, settings = study.source, study.scores, study.settings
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
