"""What a page shows in place of anything that needs the sentence encoder, while that is missing."""

import streamlit as st

from stsim_core import neural
from stsim_core.app.access import is_local
from stsim_core.app.board import show
from stsim_core.app.waiting import offer_download
from stsim_core.base.runner import RUNNER, Cost, Work
from stsim_core.views.markup import note


def require_model() -> bool:
    """Whether the encoder is ready. If not, say how to get it."""
    problem = neural.problem()
    if problem and neural.can_fetch() and is_local():
        offer = (
            f"This needs the sentence encoder {neural.REPOSITORY}: {neural.MEGABYTES} MB from "
            "the Hugging Face hub, fetched once. Licence: Apache 2.0."
        )
        offer_download(note(offer), "Download the model", "model", _fetch)
    elif problem:
        show(note(problem))
    return not problem


def _fetch() -> None:
    """In a worker, so that a click elsewhere on the page does not end the download."""
    work = Work(neural.fetch, Cost.about(60, needs_model=True), lambda _: neural.fetch, kept=False)
    with st.spinner(f"Downloading {neural.MEGABYTES} MB", show_time=True):
        RUNNER.run(work)
