"""How often each sense method is right, and the words that it gets wrong."""

import streamlit as st

from stsim_core.app import controls
from stsim_core.app.benchmark.errors_tab import words_view
from stsim_core.app.benchmark.map_tab import map_view
from stsim_core.app.benchmark.results_tab import results_view
from stsim_core.app.benchmark.sense_source import choose_source
from stsim_core.app.benchmark.sense_study import choose_methods, choose_reading, run_study
from stsim_core.app.page_parts import csv_button

VIEWS = {
    "results": ("Results", results_view),
    "errors": ("Errors and choices", words_view),
    "map": ("Map of a word", map_view),
}


def page() -> None:
    source = choose_source()
    if source is None:
        return
    methods = choose_methods()
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        titles = {name: title for name, (title, _) in VIEWS.items()}
        view = controls.tabs(
            "View", "view", titles if source.graded else dict(reversed(titles.items()))
        )
        st.space("stretch")
        settings, raw = choose_reading(source)
    with st.container():  # so that progress and messages do not move what follows
        study = run_study(source, methods, settings, raw)
    with toolbar:
        csv_button("Download choices", study.csv, "senses.csv")
    VIEWS[view][1](study)
