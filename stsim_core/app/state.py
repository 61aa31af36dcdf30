"""The visitor's state on each page. The open page's is in the URL, so any view can be sent.

The server's copy is the true one between clicks, since a quick second click carries a URL that
lacks the first one's change. The URL wins on a first visit and after Back.
"""

import json
from collections import deque
from dataclasses import dataclass, field, replace
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from stsim_core.app.page_state import STATES, Changes, PageState
from stsim_core.base.limits import MAX_TEXT_CHARACTERS

S = TypeVar("S", bound=PageState)


@dataclass
class _Visit:
    now: PageState
    left: dict[str, PageState] = field(default_factory=dict)  # as the other pages were last seen
    seen: deque[dict[str, str]] = field(default_factory=lambda: deque(maxlen=8))  # recent URLs
    notices: list[str] = field(default_factory=list)  # shown until the next change
    heading_to: str = ""  # the page that a link is about to open
    locked: bool = False  # for as long as a question is open, so it is no part of the URL

    def move(self, new: PageState) -> None:
        old, self.now = self.now, new
        if old.page != new.page:
            self.left[old.page] = old
            self.left.pop(new.page, None)
        if new != old:
            self.notices = []

    def on(self, page: str) -> PageState:
        """That page as it was left, with today's texts and settings."""
        if page == self.now.page:
            return self.now
        return self.left.get(page, STATES[page]()).changed(self.now.shared())


def _visit() -> _Visit:
    visit: _Visit = st.session_state["visit"]
    return visit


def current() -> PageState:
    visit = _visit()
    return replace(visit.now, locked=True) if visit.locked else visit.now


def lock(locked: bool) -> None:
    """Have the open page hide the answer to its question, or show it again."""
    _visit().locked = locked


def of(kind: type[S]) -> S:
    """The state of the open page, which is of this kind."""
    now = current()
    assert isinstance(now, kind)
    return now


def update(changes: Changes) -> None:
    """Change the open page's state, or with a link from `PageState.opening` go to another page."""
    visit, page = _visit(), changes.get("page")
    old = visit.now
    if isinstance(page, str) and page in STATES:
        visit.move(visit.on(page).afresh().changed(changes))
        visit.heading_to = page
    else:
        visit.move(old.changed(changes))
        _write(visit)
    for side in (1, 2):
        name = f"override{side}"
        lost = len(getattr(old, name).split()) - len(getattr(visit.now, name).split())
        if lost > 0 and name not in changes:
            senses = "the sense that you set" if lost == 1 else f"{lost} senses that you set"
            visit.notices.append(f"Text {side} no longer has the words for {senses} by hand.")


def go(page: str) -> None:
    """As by the navigation bar."""
    if page in STATES:
        visit = _visit()
        visit.move(visit.on(page))
        visit.heading_to = page


def is_leaving() -> bool:
    """A link has been followed, and its page is yet to be drawn."""
    return bool(_visit().heading_to)


def arrive(kind: type[PageState]) -> list[str]:
    """Settle the state at the start of a run, and give what the visitor should be told."""
    asked, context = st.query_params.to_dict(), get_script_run_ctx()
    is_new = "visit" not in st.session_state
    visit = st.session_state.setdefault("visit", _Visit(kind()))
    if is_new or (context and context.is_history_navigation):
        _read(visit, kind, asked)
    elif visit.heading_to not in ("", kind.page):
        st.switch_page(f"pages/{visit.heading_to}.py", query_params=_linked(visit))
    elif asked and asked not in visit.seen:
        _read(visit, kind, asked)
    else:
        visit.move(visit.on(kind.page))
    visit.heading_to = ""
    _write(visit)
    return visit.notices


def _read(visit: _Visit, kind: type[PageState], asked: dict[str, str]) -> None:
    state, bad = kind.read(asked)
    visit.seen.append(asked)
    visit.move(state)
    if named := ", ".join(f"{name}={asked[name]!r:.40}" for name in bad):
        visit.notices = [
            f"This link had a bad setting, so the default is used in place of {named}."
        ]


def _link(state: PageState) -> dict[str, str]:
    """A text past the limit would make a link that no server accepts. The tab keeps it instead."""
    return {n: v for n, v in state.parameters().items() if len(v) <= MAX_TEXT_CHARACTERS}


def _linked(visit: _Visit) -> dict[str, str]:
    if (linked := _link(visit.now)) not in visit.seen:
        visit.seen.append(linked)
    return linked


def _write(visit: _Visit) -> None:
    if (linked := _linked(visit)) != st.query_params.to_dict():
        st.query_params.from_dict(linked)


def other_pages() -> str:
    """For the browser to keep, so that they too outlast a reload or a lost connection."""
    visit = _visit()
    states = list(visit.left.values())
    if _link(visit.now) != visit.now.parameters():
        states.append(visit.now)
    return json.dumps({each.page: urlencode(each.parameters()) for each in states})


def restore_other_pages(kept: str) -> None:
    visit = _visit()
    for page, query in json.loads(kept).items():
        if page in STATES:
            state, _ = STATES[page].read(dict(parse_qsl(query, keep_blank_values=True)))
            if page != visit.now.page:
                visit.left.setdefault(page, state)
            elif _link(state) == visit.now.parameters():
                visit.now = state
