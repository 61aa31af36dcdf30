"""A table of results as text in cells. Pages, commands and the docs draw it."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ResultCell:
    text: str
    note: str = ""  # an interval, or a threshold
    paper: str = ""  # what the paper prints here
    strong: bool = False


@dataclass(frozen=True)
class ResultTable:
    header: Sequence[str]
    rows: Sequence[Sequence[ResultCell]]  # the first cell names its row
