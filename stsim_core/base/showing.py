"""How a result shows itself in Python: a short repr, a view in a notebook, and a table."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# The views lie above the results that they draw, so the package's top level fills this in.
PRESENTERS: dict[str, Callable[[Any], Any]] = {}
_LONGEST_TEXT, _LONGEST_COLLECTION = 70, 40  # characters


class Brief:
    """A dataclass whose repr only hints at what is long or nested.

    >>> from dataclasses import dataclass
    >>> @dataclass
    ... class Sample(Brief):
    ...     mean: float
    ...     values: list[int]
    >>> Sample(1 / 3, list(range(99)))
    Sample(mean=0.3333, values=<99 items>)
    """

    def __init_subclass__(cls) -> None:
        # `dataclass` writes a repr for every class that has none of its own.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def _in_brief(self: Any) -> dict[str, object]:
        """What the repr names. Empty texts and collections are left out."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.repr}

    def __repr__(self) -> str:
        hints = (f"{k}={hint}" for k, value in self._in_brief().items() if (hint := _hint(value)))
        return f"{type(self).__name__}({', '.join(hints)})"


class Shown(Brief):
    """A result that Jupyter draws as the pages do."""

    def _repr_html_(self) -> str:
        html: str = PRESENTERS["html"](self)
        return html

    def to_frame(self) -> pd.DataFrame:
        """As a pandas DataFrame.

        A text has a row for each word, a word for each candidate, and two senses for each step of
        their chains. The working behind a score gives its main table.

        >>> from stsim_core import identify
        >>> identify("a pear").to_frame()[["text", "sense"]].iloc[1].tolist()
        ['pear', 'pear.n.01']
        """
        frame: pd.DataFrame = PRESENTERS["frame"](self)
        return frame


def _hint(value: object) -> str:
    if isinstance(value, float):
        return repr(float(f"{value:.4g}"))
    if is_dataclass(value):
        return f"<{type(value).__name__}>"
    if not isinstance(value, Collection):
        return repr(value)
    if not len(value):
        return ""
    if isinstance(value, str):
        return repr(value[:_LONGEST_TEXT] + "…" * (len(value) > _LONGEST_TEXT))
    if len(value) < 9 and len(whole := repr(value)) <= _LONGEST_COLLECTION:
        return whole
    return f"<{len(value):,} item{'s' * (len(value) > 1)}>"
