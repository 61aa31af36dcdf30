"""What a page shows in place of anything that needs a model, while that is missing."""

import streamlit as st

from stsim_core import neural
from stsim_core.app.access import is_local
from stsim_core.app.board import show
from stsim_core.app.waiting import offer_download
from stsim_core.base.registry import Entry
from stsim_core.base.runner import RUNNER, Cost, Work
from stsim_core.views.markup import note


def require_model(*entries: Entry) -> bool:
    """Whether their models (by default, the small encoder) are ready. If not, say what to do."""
    missing = [model for entry in entries for model in neural.missing(entry)]
    return all(map(_require, missing if entries else [neural.SMALL]))


def _require(model: neural.Download) -> bool:
    problem = model.problem()
    if problem and model.can_fetch() and is_local():
        offer = (
            f"This needs {model.title} {model.repository}: {model.megabytes} MB from "
            "the Hugging Face hub, fetched once. Licence: Apache 2.0."
        )
        offer_download(note(offer), "Download the model", model.name, lambda: _fetch(model))
    elif problem:
        show(note(problem))
    return not problem


def _fetch(model: neural.Download) -> None:
    """In a worker, so that a click elsewhere on the page does not end the download."""
    work = Work(model.fetch, Cost.about(60, needs_model=True), lambda _: model.fetch, kept=False)
    with st.spinner(f"Downloading {model.megabytes} MB", show_time=True):
        RUNNER.run(work)
