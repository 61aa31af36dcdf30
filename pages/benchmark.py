"""How often each sense method is right, and the words that it gets wrong."""

import streamlit as st

from stsim_core.ui import controls
from stsim_core.ui.own_file import csv_button
from stsim_core.ui.sense_report.results import results_view
from stsim_core.ui.sense_report.source import choose_source
from stsim_core.ui.sense_report.study import choose_methods, choose_reading, run_study
from stsim_core.ui.sense_report.words import words_view

VIEWS = {"results": ("Results", results_view), "errors": ("Errors and choices", words_view)}

source = choose_source()
methods = choose_methods()
toolbar = st.container(horizontal=True, vertical_alignment="center")
with toolbar:
    titles = {name: title for name, (title, _) in VIEWS.items()}
    view = controls.tabs(
        "View", "view", titles if source.graded else dict(reversed(titles.items()))
    )
    st.space("stretch")
    settings, raw = choose_reading(source)
study = run_study(source, methods, settings, raw)
with toolbar:
    csv_button("Download choices", study.csv, "senses.csv")
VIEWS[view][1](study)
