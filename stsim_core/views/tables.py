"""Tables: any as HTML, and results also as Markdown or as text for a terminal."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import Any

from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.evaluation.result_table import MARKS, ResultCell, ResultTable
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.table_files import as_csv, as_latex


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


def as_html(grid: ResultTable, label: str, sort: str | None = None, cls: str = "") -> Html:
    """With links that save it as CSV and LaTeX, which work on a `board` and in a notebook.

    `sort` is the field of that name in the page's state, which the heads then set.
    """
    grid = grid.sorted_by(sort or "")
    return join(drawn_table(grid, label, sort, cls), downloads(grid, label))


def drawn_table(grid: ResultTable, label: str, sort: str | None = None, cls: str = "") -> Html:
    """`as_html` for rows that are in order, and without the links."""

    def content(cell: ResultCell) -> list[object]:
        text = tag("b", cell.text) if cell.strong else cell.text
        if cell.to is not None:
            text = action(text, to=cell.to, cls="value", aria_label=cell.says or None)
        mark = cell.mark and [" ", tag("span", MARKS[cell.mark], role="img", aria_label=cell.mark)]
        paper = cell.paper and [" ", tag("span.printed", f"paper {cell.paper}")]
        return [text, mark, paper, " ", cell.note and tag("small.soft", cell.note)]

    def row(name: ResultCell, *cells: ResultCell) -> Html:
        if len(cells) == 1 < len(grid.header) - 1:
            return table_row(
                content(name), tag("td", content(*cells), colspan=len(grid.header) - 1)
            )
        shades = (None if c.shade is None else f"--shade:{c.shade:.2f}" for c in cells)
        shaded = zip(cells, shades, strict=True)
        return table_row(content(name), (tag("td.num", content(c), style=s) for c, s in shaded))

    def head(title: str) -> Html:
        order = {f"-{title}": "descending", f"+{title}": "ascending"}.get(sort or "")
        to = {"sort": f"+{title}" if order == "descending" else f"-{title}"}
        button = action(title, to=to, cls="sorter", data_id=f"sort {title}")
        return tag("th", title if sort is None else button, scope="col", aria_sort=order)

    rows = [row(*cells) for cells in (*grid.rows, *grid.footer)]
    drawn = table(map(head, grid.header), rows, cls=f"rows estimates {cls}".strip())
    return scrolling(drawn, label, cls="results")


def downloads(grid: ResultTable, label: str) -> Html:
    """The files are in the links, so they cost no request and hold just what is on screen."""
    stem = "-".join(re.findall(r"\w+", label.lower())) or "table"
    files = {
        "CSV": ("csv", "text/csv", for_spreadsheet(as_csv(grid))),
        "LaTeX": ("tex", "application/x-tex", as_latex(grid).encode()),
    }
    links = (
        tag(
            "a",
            title,
            href=f"data:{kind};base64,{b64encode(data).decode()}",
            download=f"{stem}.{ending}",
            aria_label=f"Save as {title}: {label}",
        )
        for title, (ending, kind, data) in files.items()
    )
    return tag("div.saves.small", tag("span.soft", "Save as"), links)


def as_markdown(grid: ResultTable) -> str:
    def content(cell: ResultCell) -> str:
        text = f"**{cell.marked}**" if cell.strong else cell.marked
        paper = f" *(paper {cell.paper})*" if cell.paper else ""
        return text + paper + (f" <sub>{cell.note}</sub>" if cell.note else "")

    rows = [grid.header, ["---"] * len(grid.header), *(map(content, row) for row in grid.filled)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_text(grid: ResultTable) -> str:
    """Notes and the paper's figures go on lines of their own, to keep the table narrow."""
    lines: list[Sequence[str]] = [*zip_longest(*(wrap(t, 13) for t in grid.header), fillvalue="")]
    for row in (*grid.rows, *grid.footer):
        parts = [(c.marked, c.note, c.paper and f"paper {c.paper}") for c in row]
        lines += [line for line in zip(*parts, strict=True) if any(line)]
    whole = (line if len(line) == len(grid.header) else line[:-1] for line in lines)
    widths = [max(map(len, column)) for column in zip_longest(*whole, fillvalue="")]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
