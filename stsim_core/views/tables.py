"""Tables: any as HTML, and results also as Markdown or as text for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any

from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.views.markup import Html, tag


def table(
    head: Iterable[Any], rows: Iterable[Any], groups: Sequence[Html] = (), **attributes: Any
) -> Html:
    """`head` has each column's title or ready-made `th`, and `rows` each `tr`.

    `groups` are the cells of a row above the head.
    """
    cells = (
        title
        if isinstance(title, Html) and title.startswith(("<th", "<td"))
        else tag("th", title, scope="col")
        for title in head
    )
    above = bool(groups) and tag("tr", groups)
    return tag("table", tag("thead", above, tag("tr", cells)), tag("tbody", rows), **attributes)


def table_row(name: Any, *cells: Any, picked: bool = False, cls: str | None = None) -> Html:
    """A row that `name` heads, in a cell of the class `cls`."""
    head = tag("th", name, scope="row", cls=cls)
    return tag("tr", head, cells, cls="picked" if picked else None)


def scrolling(content: Any, label: str, **attributes: Any) -> Html:
    """A region that scrolls when it does not fit, by keyboard too."""
    return tag("div.scroll", content, tabindex=0, role="region", aria_label=label, **attributes)


def as_html(grid: ResultTable, label: str) -> Html:
    def content(cell: ResultCell) -> list[object]:
        paper = cell.paper and [" ", tag("span.printed", f"paper {cell.paper}")]
        note = cell.note and tag("small.soft", cell.note)
        return [tag("b", cell.text) if cell.strong else cell.text, paper, " ", note]

    rows = [
        table_row(content(name), (tag("td.num", content(cell)) for cell in cells))
        for name, *cells in grid.rows
    ]
    return scrolling(table(grid.header, rows, cls="rows estimates"), label)


def as_markdown(grid: ResultTable) -> str:
    def content(cell: ResultCell) -> str:
        text = f"**{cell.text}**" if cell.strong else cell.text
        paper = f" *(paper {cell.paper})*" if cell.paper else ""
        return text + paper + (f" <sub>{cell.note}</sub>" if cell.note else "")

    rows = [grid.header, ["---"] * len(grid.header), *(map(content, row) for row in grid.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_text(grid: ResultTable) -> str:
    """Notes and the paper's figures go on lines of their own, to keep the table narrow."""
    lines = list(zip_longest(*(wrap(title, 13) for title in grid.header), fillvalue=""))
    for row in grid.rows:
        parts = [(c.text, c.note, c.paper and f"paper {c.paper}") for c in row]
        lines += [line for line in zip(*parts, strict=True) if any(line)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
