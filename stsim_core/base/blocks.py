"""The parts of a working, as plain data. A trace lists them, and views/working.py draws them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any, Self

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


@dataclass(frozen=True)
class SenseName:
    """A sense, by WordNet's name. It is drawn with a few plain words."""

    name: str


# A float is written as the paper writes a vector's entries.
Inline = str | int | float | Styled | Amount | SenseName | tuple[str | Styled, ...]
FIRST, SECOND = Styled("Text 1", "first"), Styled("Text 2", "second")


@dataclass(frozen=True)
class Formula:
    """A line of arithmetic and its result, or a sentence that says why there is none."""

    text: str
    result: float | None = None

    @classmethod
    def of(
        cls, text: str, values: Sequence[float], combine: Callable[..., float], result: float
    ) -> Self:
        """`text` has a {} for each value. As printed, they `combine` to the printed result."""
        return cls(text.format(*enough_decimals(values, lambda v: combine(*v), result)), result)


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


@dataclass(frozen=True)
class Folded:
    """Blocks that stay behind a click."""

    title: str
    blocks: Sequence["Block"]


# A plain string is a remark in small type.
Block = str | Formula | Listing | Heatmap | Highlights | Strip | UnionVectors | Beside | Folded


def enough_decimals(
    values: Sequence[float], combine: Callable[[Sequence[float]], float], result: float
) -> list[str]:
    """The values to three decimals, or as many more as it takes to get `result` from them.

    >>> enough_decimals([1 / 3, 1 / 3, 1], sum, 5 / 3)
    ['0.3333', '0.3333', '1']
    """
    for decimals in range(3, 9):
        shown = [round(value, decimals) for value in values]
        if abs(combine(shown) - round(result, 3)) < 0.000499:
            break
    return [f"{value:.{0 if value in (0, 1) else decimals}f}" for value in values]


def adding_up(values: Sequence[float], decimals: int) -> list[float]:
    """Rounded so that they add up to their rounded sum: the nearest misses go the other way.

    >>> adding_up([0.334, 0.333, 0.333], 2)
    [0.34, 0.33, 0.33]
    """
    units = [value * 10**decimals for value in values]
    whole = [floor(each) for each in units]
    short = round(round(sum(values), decimals) * 10**decimals) - sum(whole)
    for at in sorted(range(len(units)), key=lambda at: whole[at] - units[at])[:short]:
        whole[at] += 1
    return [each / 10**decimals for each in whole]
