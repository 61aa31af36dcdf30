"""One system's figures on some labelled data. Tables, JSON and the docs are all read off these."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from stsim_core.evaluation.figures import Figures, in_percent, interval, percent
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.result_table import ResultCell
from stsim_core.evaluation.systems import System


@dataclass(frozen=True)
class SystemResult:
    """A figure's name is its key in JSON."""

    system: System
    rows: int  # the labelled pairs or words that it was judged on
    figures: Figures
    not_english: int = 0  # labelled, but left out
    corpus: str = ""  # behind its idf, in words
    threshold: float | None = None
    # At other thresholds, by how each was found ("fitted", "picked"): that one, and the accuracy.
    tuned: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    paper: Mapping[str, float] = field(default_factory=dict)  # what a paper prints, as shares
    parts: Mapping[str, SystemResult] = field(default_factory=dict)  # on parts of the data
    parted_by: str = ""
    all_yes: Figures | None = None  # the baseline on the same pairs, if some were left out

    @property
    def name(self) -> ResultCell:
        return ResultCell(*self.system.titles)

    @property
    def headline(self) -> Estimate:
        """The first figure, by which systems are compared."""
        return next(iter(self.figures.values()))

    def cell(self, figure: str, *, brief: bool = False) -> ResultCell:
        """With its interval and the paper's figure, unless `brief`."""
        ours, paper = self.figures.get(figure, Estimate()), self.paper.get(figure)
        if brief:
            return ResultCell(percent(ours.value))
        as_printed = "" if paper is None else f"{100 * paper:.2f}".removesuffix("0")
        return ResultCell(percent(ours.value), interval(ours), as_printed)

    def tuned_cell(self, how: str) -> ResultCell:
        if how not in self.tuned:
            return ResultCell("–")
        threshold, accuracy = self.tuned[how]
        return ResultCell(percent(accuracy), f"at {threshold:g}")

    def as_json(self) -> dict[str, Any]:
        """Figures are in percent."""
        named = {"method": self.system.method or None}
        if self.system.measure:
            named = {"measure": self.system.measure, **named, "corpus": self.corpus or None}
        return named | self._numbers()

    def _numbers(self) -> dict[str, Any]:
        row: dict[str, Any] = {"pairs" if self.system.measure else "instances": self.rows}
        row["not_english"] = self.not_english
        if self.threshold is not None:
            row["threshold"] = self.threshold
        for name, figure in self.figures.items():
            row[name] = in_percent(figure.value)
            row[f"{name}_interval"] = [in_percent(figure.low), in_percent(figure.high)]
        for how, (threshold, accuracy) in self.tuned.items():
            row |= {f"{how}_threshold": threshold, f"{how}_accuracy": in_percent(accuracy)}
        if self.parts:
            row[self.parted_by] = {name: part._numbers() for name, part in self.parts.items()}
        return row
