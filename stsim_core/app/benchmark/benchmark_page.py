"""How often each sense method is right, and the words that it gets wrong."""

from collections.abc import Callable

import streamlit as st

from stsim_core.app.benchmark.confusions_tab import confusions_view
from stsim_core.app.benchmark.errors_tab import words_view
from stsim_core.app.benchmark.map_tab import map_view
from stsim_core.app.benchmark.results_tab import results_view
from stsim_core.app.benchmark.sense_source import choose_source
from stsim_core.app.benchmark.sense_study import SenseStudy, choose
from stsim_core.app.contest.contest_tabs import slices_view, two_view
from stsim_core.app.contest.latecomers import Latecomers
from stsim_core.app.page_parts import csv_button, toolbar, view_tabs
from stsim_core.base.errors import StsimError

# Name in the URL -> title, what draws it, and whether it needs right senses.
VIEWS: dict[str, tuple[str, Callable[[SenseStudy], None], bool]] = {
    "results": ("Results", results_view, True),
    "slices": ("Slices", lambda study: slices_view(study.contest), True),
    "two": ("Compare two", lambda study: two_view(study.contest), True),
    "confusions": ("Confusions", confusions_view, True),
    "errors": ("Errors and choices", words_view, False),
    "map": ("Map of a word", map_view, False),
}


def page() -> None:
    row = toolbar()
    source = choose_source(row)
    if source is None:
        return
    with row:
        study = choose(source)
    titles = {name: title for name, (title, *_) in VIEWS.items()}
    _, draw, needs_labels = VIEWS[view_tabs(titles, "results" if source.graded else "errors")]
    late = Latecomers("words")
    with st.container():  # so that progress and messages do not move what follows
        study.run(late)
    if needs_labels and not source.corpus.labelled.any():
        raise StsimError(
            "No word has a right sense yet. Add a column of senses to the file, or set some "
            "under “Errors and choices”."
        )
    with st.container(gap="xsmall"):
        # If no labelled word is English, a note has said so.
        if not needs_labels or any(each.judged.any() for each in study.results.values()):
            draw(study)
    if study.ours:
        csv_button("Download choices", study.csv, "senses.csv")
    late.wait()
