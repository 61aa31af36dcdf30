"""What a page shows in place of anything that needs the sentence encoder, while that is missing."""

from concurrent.futures import ThreadPoolExecutor, wait

import streamlit as st

from stsim_core import neural
from stsim_core.app.access import is_local
from stsim_core.app.board import show, warn
from stsim_core.base.errors import StsimError
from stsim_core.views.markup import note


def require_model() -> bool:
    """Whether the encoder is ready. If not, say how to get it."""
    problem = neural.problem()
    if problem is None:
        return True
    if not (neural.can_fetch() and is_local()):
        show(note(problem))
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            offer = (
                f"This needs the sentence encoder {neural.REPOSITORY}: {neural.MEGABYTES} MB from "
                "the Hugging Face hub, fetched once. Licence: Apache 2.0."
            )
            show(note(offer))
        pressed = st.button("Download the model", key="fetch_model")
    if pressed:
        try:
            _fetch()
        except StsimError as error:
            warn(str(error))
        else:
            st.rerun()
    return False


def _fetch() -> None:
    """In a thread of its own, so that a click elsewhere on the page does not end the download."""
    shares, bar, pool = [0.0], st.empty(), ThreadPoolExecutor(1)
    job = pool.submit(neural.fetch, lambda done, total: shares.append(min(done / total, 1.0)))
    pool.shutdown(wait=False)
    while not wait([job], timeout=0.2).done:
        bar.progress(shares[-1], "Downloading")
    bar.empty()
    job.result()
