"""What the visitor's own tab keeps, so that it outlasts a reload or a lost connection.

It is the browser's session storage: nothing goes on the server's disk, and closing the tab ends it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import uuid4

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import mount
from stsim_core.app.lesson.lesson_state import ANSWER

_PAGES = "pages"
_MOST_CHARACTERS = 2_000_000  # that the server takes back from a tab


@dataclass
class _Tab:
    kept: dict[str, str] = field(default_factory=dict)
    id: str = field(default_factory=lambda: uuid4().hex)
    restored: bool = False


def _tab() -> _Tab:
    tab: _Tab = st.session_state.setdefault("tab", _Tab())
    return tab


def tab_id() -> str:
    return _tab().id


def saved(name: str) -> str:
    """After a reload this is empty for one run; the page then runs again with what was kept."""
    return _tab().kept.get(name, "")


def save(name: str, value: str) -> None:
    """Call it from a callback, which comes before `connect`."""
    _tab().kept[name] = value


def connect(on_turn: Callable[[object], None]) -> None:
    """Hand the tab what it is to keep, and listen to it. The shell does this on every run.

    `on_turn` hears of a run that the class has asked for.
    """
    tab = _tab()
    kept = tab.kept | {_PAGES: state.other_pages()}
    data = {"id": tab.id, "restored": tab.restored, "kept": kept}
    mount("browser", data, "browser", restore=_restore, leave=_leave, turn=on_turn)


def _restore(kept: dict[str, str]) -> None:
    tab = _tab()
    if not tab.restored:
        tab.restored = True
        with suppress(ValueError, AttributeError, TypeError):  # damaged, so as good as lost
            state.restore_other_pages(kept.pop(_PAGES, "{}"))
            if sum(map(len, kept.values())) <= _MOST_CHARACTERS:
                tab.kept = kept | tab.kept


def _leave(wish: dict[str, str]) -> None:
    """A tap on the navigation bar, with whatever was typed but not yet entered."""
    page, now = wish.pop("page"), state.current()
    # A box shows line breaks as spaces, which is no edit.
    typed = {n: v for n, v in wish.items() if v.split() != (getattr(now, n, v) or "").split()}
    for name in [name for name in wish if name.startswith(ANSWER)]:
        save(name, wish[name])
    state.update(typed)
    state.go(page)
