"""Waiting for the runner or a download, with a place in the queue or a progress bar."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from stsim_core.app.board import show, warn
from stsim_core.app.plugin_watch import rerun_if_saved
from stsim_core.base.errors import StsimError
from stsim_core.base.runner import Cost, Status, Waiting, call
from stsim_core.views.markup import Html

T = TypeVar("T")


def compute(function: Callable[..., T], *arguments: Hashable, cost: Cost) -> T:
    """A click's work: `function(*arguments)`, in place if it is cheap and else in a worker."""
    with progress_bar() as waiting:
        return call(function, *arguments, cost=cost, waiting=waiting)


@contextmanager
def progress_bar(rows: str = "", doing: str = "") -> Iterator[Waiting]:
    """Nothing shows unless there is a wait. A click meanwhile is answered at once."""
    place, last = st.empty(), None  # always there, so that a wait moves nothing after it

    def waiting(status: Status) -> None:
        nonlocal last
        st.session_state.get("waiting")  # Streamlit ends an overtaken run at any use of this
        rerun_if_saved()
        if status != last:
            place.progress(status.done / status.total, _words(last := status, rows, doing))

    try:
        yield waiting
    except StsimError:
        place.empty()
        raise
    if last:
        place.empty()


def _words(status: Status, rows: str, doing: str) -> str:
    scored = [f"Scored {status.done:,} of {status.total:,} {rows}."] * bool(status.done)
    said = [f"{doing}."] if doing else scored
    if status.ahead is not None:
        said.append(f"You are number {status.ahead + 1} in the queue.")
    return " ".join(said) or "Working on it."


def offer_download(said: Html, button: str, name: str, fetch: Callable[[], None]) -> None:
    """A remark with a button beside it. Once `fetch` has worked, the page is drawn again."""
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(key=f"missing_{name}"):
            show(said)
        pressed = st.button(button, key=f"download_{name}")
    if pressed:
        place = st.empty()
        try:
            with place:
                fetch()
        except StsimError as error:
            with place:
                warn(str(error))
        else:
            st.rerun()
