"""The parts of a working, as plain data. A trace lists them, and views/working.py draws them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from stsim_core.base.ragged import Floats


@dataclass(frozen=True)
class Styled:
    """Text in a role: "first" or "second" for the two texts, "good", "bad", "soft" or "code"."""

    text: str
    role: str


@dataclass(frozen=True)
class Amount:
    """A number with a bar beside it."""

    text: str
    fraction: float  # of the bar that is filled
    role: str


# A float is written as the paper writes a vector's entries.
Inline = str | int | float | Styled | Amount | tuple[str | Styled, ...]
FIRST, SECOND = Styled("Text 1", "first"), Styled("Text 2", "second")


@dataclass(frozen=True)
class Formula:
    """A line of arithmetic and its result, or a sentence that says why there is none."""

    text: str
    result: float | None = None


@dataclass(frozen=True)
class Listing:
    """A table whose first column names its rows. With no rows, `empty` stands in its place."""

    title: str
    head: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    caption: str = ""
    empty: str = ""


@dataclass(frozen=True)
class Heatmap:
    """Values from 0 to 1: Text 1's words (rows) against Text 2's."""

    rows: Sequence[tuple[str, str]]  # a word, and what stands beside it in small type
    columns: Sequence[tuple[str, str]]
    values: Floats
    boxed: Collection[tuple[int, int]]
    caption: str
    links: Mapping[tuple[int, int], tuple[str, str, str]]  # cell -> two senses and a word measure


@dataclass(frozen=True)
class Highlights:
    """Words or terms, each highlighted in one role."""

    title: str
    words: Sequence[str]
    role: str = ""


@dataclass(frozen=True)
class Strip:
    """A long vector as bars, each from −1 to 1."""

    title: Styled
    values: Sequence[float]


@dataclass(frozen=True)
class UnionVectors:
    """The paper's two vectors and their cosine, as the walk-through draws them."""

    vectors: Any  # engine.union_set.Vectors


@dataclass(frozen=True)
class Beside:
    """Two blocks side by side, where there is room."""

    left: "Block"
    right: "Block"


# A plain string is a remark in small type.
Block = str | Formula | Listing | Heatmap | Highlights | Strip | UnionVectors | Beside
