"""Slow systems that nobody asked for by name join a page once it has been drawn without them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st

from stsim_core import neural
from stsim_core.app import state
from stsim_core.app.page_parts import fine_print
from stsim_core.app.waiting import progress_bar
from stsim_core.base.registry import Entry
from stsim_core.base.runner import Status, Waiting

K = TypeVar("K")
V = TypeVar("V")


class _NotYet(Exception):
    pass


def installed(entries: Iterable[Entry]) -> list[str]:
    """The spellings of those that can run without a download."""
    return [entry.spelling for entry in entries if not neural.missing(entry)]


def can_wait(entry: Entry) -> bool:
    """Whether it is slow, and the page's link does not name it. A user's function may fail."""
    named = (value for name, value in state.current().parameters().items() if name[:4] != "text")
    return entry.slow and not entry.own and not any(entry.name in value for value in named)


class Latecomers:
    """Make one where its progress bar is to stand."""

    def __init__(self, things: str) -> None:
        self._things, self._place = things, st.container()
        self._jobs: dict[str, Callable[[Waiting], Any]] = {}

    def if_ready(self, title: str, job: Callable[[Waiting], Mapping[K, V]]) -> Mapping[K, V]:
        def give_up(status: Status) -> None:
            raise _NotYet

        with suppress(_NotYet):
            return job(give_up)
        self._jobs[title] = job
        return {}

    def wait(self) -> None:
        """At the end of the page, which is drawn again when they have come."""
        for title, job in self._jobs.items():
            with self._place, st.container(horizontal=True, vertical_alignment="center"):
                fine_print(f"Still to come: {title}.")
                with progress_bar(self._things) as waiting:
                    job(waiting)
        if self._jobs:
            st.rerun()
