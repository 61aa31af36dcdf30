"""The progress bar of a job in the background."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from stsim_core.evaluation.jobs import Waiting


@contextmanager
def progress_bar(rows: str) -> Iterator[Waiting]:
    """Drawing it lets Streamlit stop the wait, so a click meanwhile is answered at once."""
    place = st.empty()

    def waiting(done: int | None, total: int) -> None:
        said = f"Scored {done:,} of {total:,} {rows}" if done else f"Scoring {total:,} {rows}"
        place.progress((done or 0) / total, "Waiting for another job" if done is None else said)

    yield waiting
    place.empty()
