"""Scores against the labels of a set of pairs, and how a figure is printed."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.evaluation import binary, graded
from stsim_core.evaluation.intervals import Estimate
from stsim_core.evaluation.systems import Scores, System
from stsim_core.text.language import NOT_ENGLISH

if TYPE_CHECKING:
    import pandas as pd

Figures = dict[str, Estimate]

TITLES = {
    "accuracy": "Accuracy",
    "mean": "Mean accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F",
    "auc": "AUC",
    "pearson": "Pearson",
    "spearman": "Spearman",
    "fallback": "Fallback",
    "tie": "Tie",
}


@dataclass(frozen=True, eq=False)
class Labels:
    """A label for each pair, NaN where there is none."""

    values: np.ndarray

    @cached_property
    def gold(self) -> np.ndarray:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def kind(self) -> str:
        """One of "binary", "graded" and "none"."""
        if not len(self.gold):
            return "none"
        return "binary" if np.isin(self.gold, (0, 1)).all() else "graded"

    def judged(self, *scores: np.ndarray) -> list[np.ndarray]:
        """These scores and then the labels, of the pairs that have them all."""
        columns = [*scores, self.values]
        whole = ~np.isnan(sum(columns))
        return [column[whole] for column in columns]

    def held_to(self, scores: Scores) -> Scores:
        """With the worst possible score wherever predictions leave a pair out."""

        def filled(values: np.ndarray) -> np.ndarray:
            if self.kind != "graded":
                return np.where(np.isnan(values), 2 - 3 * self.values, values)  # past any threshold
            worst = np.where(self.values > self.gold.mean(), np.nanmin(values), np.nanmax(values))
            return np.where(np.isnan(values), worst, values)

        return {each: filled(values) if each.given else values for each, values in scores.items()}

    def figures(self, scores: np.ndarray, threshold: float) -> Figures:
        ours, gold = self.judged(scores)
        if self.kind == "graded":
            return {kind: graded.correlation(ours, gold, kind) for kind in graded.CORRELATIONS}
        counts = binary.confusion(binary.predict(ours, threshold), gold)
        return counts.figures | {"auc": binary.auc(ours, gold)}

    def gains(self, scores: np.ndarray, baseline: np.ndarray, threshold: float) -> Figures:
        """How far the scores beat the baseline's on the same pairs."""
        a, b, gold = self.judged(scores, baseline)
        if self.kind == "graded":
            return {k: graded.correlation_difference(a, b, gold, k) for k in graded.CORRELATIONS}
        first, second = binary.predict(a, threshold), binary.predict(b, threshold)
        return {
            "accuracy": binary.accuracy_difference(first, second, gold),
            "auc": binary.auc_difference(a, b, gold),
        }

    def confusion(self, scores: np.ndarray, threshold: float) -> binary.Confusion:
        scores, gold = self.judged(scores)
        return binary.confusion(binary.predict(scores, threshold), gold)

    def best_threshold(self, scores: np.ndarray) -> float:
        return binary.best_threshold(*self.judged(scores))

    def best_thresholds(self, scores: Scores) -> dict[System, float]:
        return {each: self.best_threshold(values) for each, values in scores.items()}

    def sweep(self, scores: np.ndarray, thresholds: np.ndarray | None = None) -> binary.Sweep:
        scores, gold = self.judged(scores)
        return binary.sweep(scores, gold, thresholds)


def labels_of(pairs: pd.DataFrame) -> Labels:
    if "label" not in pairs:
        return Labels(np.full(len(pairs), math.nan))
    return Labels(pairs["label"].to_numpy(float))


def percent(share: float, signed: bool = False) -> str:
    """A figure as every table prints it."""
    if math.isnan(share):
        return "–"
    return f"{100 * share:{'+' if signed else ''}z.1f}".replace("-", "−")


def in_percent(share: float) -> float | None:
    """A figure as JSON holds it."""
    return None if math.isnan(share) else round(100 * share, 2)


def interval(estimate: Estimate, signed: bool = False) -> str:
    if math.isnan(estimate.low):
        return ""
    return f"{percent(estimate.low, signed)} to {percent(estimate.high, signed)}"


def p_value(p: float) -> str:
    return "–" if math.isnan(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def plain(value: float) -> str:
    """Four significant digits or more, and never an exponent."""
    digits = max(4, len(f"{abs(value):.0f}"))
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def left_out(count: int, total: int, things: str) -> str:
    """What is said beside figures that lack some rows."""
    return f"Left out as {NOT_ENGLISH}: {count:,} of {total:,} {things}."
