"""HTML in which any plain string is escaped, so that users' text always stays text."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from stsim_core.base.settings import spell

Html = Markup
# A page has thousands of tags, so these two skip MarkupSafe's checks where there is nothing to do.
_trusted = partial(str.__new__, Html)
_needs_escaping = re.compile("[&<>\"']").search
_VOID = ("br", "hr", "input", "meta")


def join(*children: Any) -> Html:
    """Strings and numbers are escaped, iterables flattened, and None and False left out."""
    return _trusted(_joined(children))


def _joined(children: Iterable[Any]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if isinstance(child, Html) else _escaped(child))
        elif child is not None and child is not False and child is not np.False_:
            parts.append(_joined(child) if hasattr(child, "__iter__") else _escaped(str(child)))
    return "".join(parts)


def _escaped(text: str) -> str:
    return escape(text) if _needs_escaping(text) else text


def tag(name: str, /, *children: Any, cls: str | None = None, **attributes: Any) -> Html:
    """`tag("td.gloss.wide", text, aria_label=...)`: classes follow dots; `_` becomes `-`."""
    name, _, classes = name.partition(".")
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False and value is not np.False_:
            opening += f' {key.replace("_", "-")}="{"" if value is True else _escaped(str(value))}"'
    if classes or cls:
        classes = f"{classes.replace('.', ' ')} {_escaped(cls or '')}".strip()
        opening += f' class="{classes}"'
    return _trusted(f"<{opening}>{_joined(children)}{'' if name in _VOID else f'</{name}>'}")


def action(*children: Any, to: Mapping[str, object], **attributes: Any) -> Html:
    """A button that changes the page's state on a board. None puts back a parameter's default.

    For a link to another page, `to` is what that page's state gives from `opening`.
    """
    return tag("button", *children, type="button", data_set=change_of(to), **attributes)


def change_of(to: Mapping[str, object]) -> str:
    return json.dumps({key: None if new is None else spelled(new) for key, new in to.items()})


def spelled(value: object) -> str:
    """A value as a URL holds it."""
    if isinstance(value, tuple | list):
        return ",".join(value)
    return value if isinstance(value, str) else spell(value)


def link_button(*children: Any, a: str, b: str, measure: str, **attributes: Any) -> Html:
    """A word-to-word value. It opens the drawing of the two named senses' hypernym chains."""
    attributes.setdefault("cls", "value")
    return action(*children, to={"link": f"{a} {b} {measure}"}, **attributes)


def note(*children: Any, kind: str = "info") -> Html:
    """A boxed remark: "info", "warning", or "paper" for what a paper prints."""
    return tag("div.note", *children, cls=kind, role="alert" if kind == "warning" else None)


def bar(fraction: float, cls: str = "") -> Html:
    """A small bar, to go beside the number that it shows."""
    width = f"width:{100 * min(max(fraction, 0), 1):.1f}%"
    return tag("span.bar", tag("span", style=width), cls=cls, aria_hidden="true")


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def excerpt(text: str, start: int, end: int, reach: int) -> tuple[str, str, str]:
    """A word, between whole words of about `reach` characters on each side.

    >>> excerpt("We sat on the bank of the river.", 14, 18, 9)
    ('…on the ', 'bank', ' of the…')
    """
    before, after = text[:start], text[end:]
    if len(before) > reach:
        before = "…" + before[-reach:].split(" ", 1)[-1]
    return before, text[start:end], shorten(after, reach)


def in_excerpt(text: str, start: int, end: int, reach: int) -> Html:
    """The same, with the word marked."""
    before, word, after = excerpt(text, start, end, reach)
    return join(before, tag("mark", word), after)


@cache
def stylesheet() -> str:
    """The shared sheets, and then each page's own."""
    views = Path(__file__).parent
    sheets = [*sorted(views.glob("*.css")), *sorted(views.parent.glob("app/*/*.css"))]
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


@cache
def behaviour() -> str:
    """The scripts that need no server: saving a picture, and explaining a term."""
    return "\n".join(js.read_text("utf-8") for js in sorted(Path(__file__).parent.glob("*.js")))
