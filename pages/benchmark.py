"""How often each sense method is right, and the words that it gets wrong."""

import streamlit as st

from stsim_core.ui import controls
from stsim_core.ui.own_file import csv_button
from stsim_core.ui.sense_report.results import results_view
from stsim_core.ui.sense_report.source import choose_source
from stsim_core.ui.sense_report.study import choose_study
from stsim_core.ui.sense_report.words import words_view

VIEWS = {"results": ("Results", results_view), "errors": ("Errors and choices", words_view)}

source = choose_source()
study = choose_study(source)
view = "errors"
with st.container(horizontal=True, vertical_alignment="center"):
    if source.corpus.labelled.any():
        view = controls.tabs("View", "view", {name: title for name, (title, _) in VIEWS.items()})
    st.space("stretch")
    csv_button("Download choices", study.csv, "senses.csv")
VIEWS[view][1](study)
