"""What every handout is built from."""

from typing import Any

from stsim_core.views.markup import Html, join, stylesheet, tag
from stsim_core.views.static import inert

BLANK = tag("span.blank", "\xa0")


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
    main = inert(tag("main.stsim.sheet", tag("h1", title), body))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), tag('body', main), lang='en')}\n"
