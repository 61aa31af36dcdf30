"""A grid of results as HTML, Markdown or text for a terminal."""

from itertools import zip_longest
from textwrap import wrap

from stsim_core.evaluation.pair_tables import ResultCell, ResultTable
from stsim_core.views.markup import Html, tag


def as_html(grid: ResultTable, label: str) -> Html:
    def content(cell: ResultCell) -> list[object]:
        paper = cell.paper and [" ", tag("span.printed", f"paper {cell.paper}")]
        return [tag("b", cell.text) if cell.strong else cell.text, paper, " ", _small(cell.note)]

    head = tag("tr", (tag("th", title, scope="col") for title in grid.header))
    rows = [
        tag("tr", tag("th", content(name), scope="row"), (tag("td.num", content(c)) for c in cells))
        for name, *cells in grid.rows
    ]
    return scrolling(tag("table.rows.estimates", tag("thead", head), tag("tbody", rows)), label)


def scrolling(table: Html, label: str) -> Html:
    """A table that a narrow screen scrolls sideways, by keyboard too."""
    return tag("div.scroll", table, tabindex=0, role="region", aria_label=label)


def _small(text: str) -> Html | None:
    return tag("small.soft", text) if text else None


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
