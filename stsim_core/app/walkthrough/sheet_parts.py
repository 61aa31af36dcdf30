"""What every handout is built from."""

import re
from typing import Any

from stsim_core.views.markup import Html, join, stylesheet, tag

BLANK = tag("span.blank", "\xa0")
_BUTTON = re.compile(r'<button\b[^>]*?(?: class="([^"]*)")?>')


def filled(answer: Any, solved: bool) -> Html:
    """The answer in a solution, and a line to write on in a worksheet."""
    return tag("b", answer) if solved else BLANK


def document(title: str, *body: Any) -> str:
    """One self-contained HTML file for A4. Buttons become their text."""
    head = join(
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Html(stylesheet())),
    )
    main = str(tag("main.stsim.sheet", tag("h1", title), body))
    main = _BUTTON.sub(r'<span class="\1">', main).replace("</button>", "</span>")
    return (
        f"<!DOCTYPE html>\n{tag('html', tag('head', head), tag('body', Html(main)), lang='en')}\n"
    )
