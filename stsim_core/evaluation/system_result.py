"""One system's figures on some labelled data. Tables, JSON and the docs are all read off these."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from stsim_core.evaluation.figures import Figures, in_percent, interval, p_value, percent, plain
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.outcomes import PairedDifference
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.systems import System


@dataclass(frozen=True)
class SystemResult:
    """A figure's name is its key in JSON."""

    system: System
    rows: int  # the labelled pairs or words that it was judged on
    figures: Figures
    not_english: int = 0  # labelled, but left out
    corpus: str = ""  # behind its idf, in words
    left_out: int = 0  # labelled rows for which predictions have no answer; they count as wrong
    threshold: float | None = None
    # At other thresholds, by how each was found ("fitted", "picked"): that one, and the accuracy.
    tuned: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    paper: Mapping[str, float] = field(default_factory=dict)  # what a paper prints, as shares
    parts: Mapping[str, SystemResult] = field(default_factory=dict)  # on parts of the data
    parted_by: str = ""
    all_yes: Figures | None = None  # the baseline on the same pairs, if some were left out
    rank: int | None = None
    standing: str = ""  # BEST, LEVEL, or nothing for one that is significantly worse than the best
    difference: PairedDifference | None = None  # from the system that all are set against
    failure: str = ""  # why it has no figures

    @property
    def name(self) -> ResultCell:
        title, note = self.system.titles
        return ResultCell(title, f"{self.left_out:,} left out" if self.left_out else note)

    @property
    def headline(self) -> Estimate:
        """The first figure, by which systems are compared."""
        return next(iter(self.figures.values()), Estimate())

    def cell(self, figure: str, *, brief: bool = False) -> ResultCell:
        """With its interval and the paper's figure, unless `brief`."""
        ours, paper = self.figures.get(figure, Estimate()), self.paper.get(figure)
        if brief:
            return ResultCell(percent(ours.value))
        as_printed = "" if paper is None else f"{100 * paper:.2f}".removesuffix("0")
        return ResultCell(percent(ours.value), interval(ours), as_printed, estimate=ours)

    @property
    def threshold_cell(self) -> ResultCell:
        at = self.threshold
        return ResultCell("–" if at is None else plain(self.system.as_given(at)))

    def tuned_cell(self, how: str) -> ResultCell:
        if how not in self.tuned:
            return ResultCell("–")
        threshold, accuracy = self.tuned[how]
        return ResultCell(percent(accuracy), f"at {plain(self.system.as_given(threshold))}")

    def as_json(self, pairs: bool) -> dict[str, Any]:
        """Figures are in percent, and thresholds on the system's own scale."""
        each = self.system
        row: dict[str, Any] = {"method": each.method or each.given}
        if pairs:
            row = {"measure": each.measure or each.given, "method": each.method or None}
            row["corpus"] = self.corpus or None
        if each.own and not each.given:  # whose submission it is
            row["file"] = next(entry.own.label for entry in each.entries if entry.own)
        row |= self._numbers(pairs)
        row |= {"left_out": self.left_out, "rank": self.rank, "standing": self.standing or None}
        if self.difference:
            gap, p = self.difference.estimate, self.difference.p
            row["difference"] = in_percent(gap.value)
            row |= {"difference_low": in_percent(gap.low), "difference_high": in_percent(gap.high)}
            row |= {"p": _chance(p), "p_uncorrected": _chance(self.difference.uncorrected)}
        return row | ({"error": self.failure} if self.failure else {})

    def _numbers(self, pairs: bool) -> dict[str, Any]:
        row: dict[str, Any] = {"pairs" if pairs else "instances": self.rows}
        row["not_english"] = self.not_english
        if self.threshold is not None:
            row["threshold"] = _tidy(self.system.as_given(self.threshold))
        for name, figure in self.figures.items():
            row[name] = in_percent(figure.value)
            row[f"{name}_interval"] = [in_percent(figure.low), in_percent(figure.high)]
        for how, (threshold, accuracy) in self.tuned.items():
            row[f"{how}_threshold"] = _tidy(self.system.as_given(threshold))
            row[f"{how}_accuracy"] = in_percent(accuracy)
        if self.parts:
            row[self.parted_by] = {name: part._numbers(pairs) for name, part in self.parts.items()}
        return row


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")


def _chance(p: float) -> float | None:
    return None if p != p else float(f"{p:.4g}")


def standings(table: ResultTable, results: Sequence[SystemResult], column: int) -> ResultTable:
    """A table with a row for each result, best first if they are ranked.

    The cell in `column` gains its mark, and after it comes any difference.
    """
    compared = any(each.difference for each in results)

    def row(result: SystemResult, cells: Sequence[ResultCell]) -> list[ResultCell]:
        if result.failure:
            return [cells[0], ResultCell("failed", result.failure)]
        marked = replace(cells[column], mark=result.standing, strong=bool(result.standing))
        added = difference_cells(result.difference) if compared else []
        return [*cells[:column], marked, *added, *cells[column + 1 :]]

    def widened(cells: Sequence[Any], *added: Any) -> list[Any]:
        return [*cells[: column + 1], *added * compared, *cells[column + 1 :]]

    last = len(results) + 1
    ranked = sorted(zip(results, table.rows, strict=True), key=lambda r: r[0].rank or last)
    blank = ResultCell("")
    return ResultTable(
        widened(table.header, "Difference", "p"),
        [row(*each) for each in ranked],
        [widened(cells, blank, blank) for cells in table.footer],
    )


def difference_cells(difference: PairedDifference | None) -> list[ResultCell]:
    if difference is None:
        return [ResultCell("–")] * 2
    gap, strong = difference.estimate, difference.significant
    ends = interval(gap, signed=True) if gap != Estimate(0, 0, 0) else ""
    return [
        ResultCell(percent(gap.value, signed=True), ends, strong=strong, estimate=gap),
        ResultCell(p_value(difference.p), strong=strong),
    ]
