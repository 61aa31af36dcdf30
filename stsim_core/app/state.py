"""A page's state, which lives in its URL: any view can be reloaded, bookmarked or sent."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import streamlit as st

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.base.settings import OPTIONS, PAPER, Settings, spell
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE

T = TypeVar("T")

# What follows the visitor from page to page.
CARRIED = ("text1", "text2", "override1", "override2", *OPTIONS)
# What refers to the words of a text, and so goes when that text changes.
_ABOUT_TEXTS = ("side", "word", "candidate", "targets", "expected", "answer", "printed", "link")


def get(name: str, default: str = "") -> str:
    return _current().get(name, default)


def choice(name: str, allowed: Collection[str], default: str) -> str:
    """The default also stands in for anything that a mangled link holds."""
    value = get(name)
    return value if value in allowed else default


def integer(name: str, allowed: Collection[int], default: int) -> int:
    return int(choice(name, {str(number) for number in allowed}, str(default)))


def update(changes: Mapping[str, object]) -> None:
    """Set parameters, and remove those given as None."""
    if (linked := _change(changes)) != st.query_params.to_dict():
        st.query_params.from_dict(linked)


def _current() -> dict[str, str]:
    """The server's copy. A quick second click carries a URL that lacks the first one's change."""
    values: dict[str, str] | None = st.session_state.get("parameters")
    return st.query_params.to_dict() if values is None else values


def _change(changes: Mapping[str, object]) -> dict[str, str]:
    """Apply the changes, and give what belongs in the link."""
    values = {n: str(v) for n, v in {**_current(), **changes}.items() if v is not None}
    st.session_state["parameters"] = values
    return {name: value for name, value in values.items() if not _too_long(value)}


def _too_long(value: str) -> bool:
    """Such a text would make a link that no server accepts, but it must not be lost."""
    return len(value) > MAX_TEXT_CHARACTERS


def texts() -> tuple[str, str]:
    return get("text1", PAPER_EXAMPLE.text1), get("text2", PAPER_EXAMPLE.text2)


def set_texts(changes: Mapping[str, object]) -> None:
    """Change text1, text2 or both, and forget what pointed into the old words."""
    update({**dict.fromkeys([*_ABOUT_TEXTS, *_stale_overrides(changes)]), **changes})


def _stale_overrides(changes: Mapping[str, object]) -> list[str]:
    return [f"override{n}" for n in (1, 2) if f"text{n}" in changes]


def settings() -> Settings:
    return Settings.parse({name: get(name) for name in OPTIONS if get(name)})


def set_setting(name: str, value: object) -> None:
    update({name: None if value == getattr(PAPER, name) else spell(value)})


def mend_settings() -> list[str]:
    """Take out the settings that a mangled link got wrong, and say what was wrong."""
    problems = {}
    for name in OPTIONS.keys() & _current().keys():
        try:
            Settings.parse({name: get(name)})
        except StsimError as error:
            problems[name] = str(error)
    if problems:
        update(dict.fromkeys(problems))
    # Until the visitor moves on: a page may run again by itself before anyone has read them.
    return kept("mended", _current(), lambda: list(problems.values()))


def arrive(page: str) -> None:
    """Take the state from the URL, which Back or a link may have changed."""
    before, asked = _current(), st.query_params.to_dict()
    st.session_state["parameters"] = {n: v for n, v in before.items() if _too_long(v)} | asked
    if st.session_state.get("page", page) != page and not asked:  # the navigation bar empties it
        update({name: before.get(name) for name in CARRIED})
    st.session_state["page"] = page


def open_page(page: str, changes: Mapping[str, object]) -> None:
    """Go to pages/<page>.py with the current texts and settings, and these changes on top."""
    left = dict.fromkeys([*_current().keys() - set(CARRIED), *_stale_overrides(changes)])
    st.switch_page(f"pages/{page}.py", query_params=_change({**left, **changes}))


def kept(name: str, key: object, compute: Callable[[], T]) -> T:
    """`compute()`, remembered for this visitor alone until `key` changes."""
    slot = f"kept_{name}"
    if slot not in st.session_state or st.session_state[slot][0] != key:
        st.session_state[slot] = key, compute()
    value: T = st.session_state[slot][1]
    return value


def forget(*names: str) -> None:
    for name in names:
        st.session_state.pop(f"kept_{name}", None)
