"""A sense on screen: always its word, the paper's number, WordNet's name and a short gloss."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from stsim_core.views.markup import Html, join, shorten, tag


def sense_text(word: str, number: int | None, name: str, gloss: str, limit: int = 60) -> str:
    """For menus, tooltips and other places that take no markup."""
    return f"{word} {number} · {name} · {shorten(gloss, limit)}"


def sense_label(word: str, number: int | None, name: str, gloss: str, limit: int = 60) -> Html:
    return tag(
        "span.sense",
        tag("b", f"{word} {number}"),
        " ",
        tag("code", name),
        " ",
        shorten(gloss, limit),
    )


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def marked_text(text: str, words: Sequence[Placed], mark: Callable[[Any], Any]) -> Html:
    """The text exactly as typed, with each word replaced by `mark(word)`."""
    parts, done = [], 0
    for word in words:
        parts += [text[done : word.start], mark(word)]
        done = word.end
    return join(parts, text[done:])
