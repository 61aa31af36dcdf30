"""A table of results as text in cells. Pages, commands and the docs draw it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from stsim_core.evaluation.intervals import Estimate

BEST, LEVEL = "best", "not significantly worse"
MARKS = {BEST: "★", LEVEL: "≈"}
_NUMBER = re.compile(r"(?:< )?([-+]?\d[\d,]*(?:\.\d+)?)(?: |$)")


@dataclass(frozen=True)
class ResultCell:
    text: str
    note: str = ""  # an interval, or a threshold
    paper: str = ""  # what the paper prints here
    strong: bool = False
    mark: str = ""  # a key of MARKS
    estimate: Estimate | None = None  # the shares behind the text and its interval
    shade: float | None = None  # from 0 to 1, in a heatmap
    to: Mapping[str, object] | None = None  # on a page: the change of state that opens it ...
    says: str = ""  # ... and what that button is called, if its text is not enough

    @property
    def marked(self) -> str:
        return f"{self.text} {MARKS[self.mark]}" if self.mark else self.text

    @property
    def number(self) -> float | None:
        """The figure that the text begins with."""
        match = _NUMBER.match(self.text.replace("−", "-"))
        return float(match[1].replace(",", "")) if match else None


Row = Sequence[ResultCell]


@dataclass(frozen=True)
class ResultTable:
    header: Sequence[str]
    rows: Sequence[Row]  # the first cell names its row; a lone second one spans the rest
    footer: Sequence[Row] = ()  # baselines, which stay last

    @property
    def filled(self) -> list[Row]:
        """Every row, with a cell in every column."""
        rows = *self.rows, *self.footer
        return [[*row, *[ResultCell("")] * (len(self.header) - len(row))] for row in rows]

    def sorted_by(self, sort: str) -> "ResultTable":
        """`sort` is + or - and a column's title. Rows without a figure there come last."""
        if sort[1:] not in self.header:
            return self
        at, falling = self.header.index(sort[1:]), sort[0] == "-"
        whole = [row for row in self.rows if len(row) == len(self.header)]
        numbered = [row for row in whole if at and row[at].number is not None]
        rows = sorted(numbered, key=lambda row: row[at].number or 0, reverse=falling)
        rows = rows or sorted(whole, key=lambda row: row[at].text.casefold(), reverse=not falling)
        placed = set(map(id, rows))
        return replace(self, rows=rows + [row for row in self.rows if id(row) not in placed])

    def without_papers(self) -> "ResultTable":
        return replace(self, rows=[[replace(cell, paper="") for cell in row] for row in self.rows])
