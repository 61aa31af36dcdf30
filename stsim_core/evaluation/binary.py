"""Scores against yes-or-no labels. A score at or above the threshold is a yes."""

import math
from dataclasses import dataclass

import numpy as np

from stsim_core.evaluation.graded import ranks
from stsim_core.evaluation.intervals import (
    Estimate,
    around,
    paired_difference,
    proportion,
    variance_of_mean,
)

# A cosine of exactly one half may be computed as 0.49999999999999994.
ROUNDING = 1e-9
FIGURES = ("accuracy", "precision", "recall", "f1")  # those that the papers print


@dataclass(frozen=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> Estimate:
        return proportion(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> Estimate:
        return proportion(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Estimate:
        return proportion(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Estimate:
        """F = 2J / (1 + J) for the proportion J = tp / (tp + fp + fn), whose interval it takes."""
        j = proportion(self.tp, self.tp + self.fp + self.fn)
        return Estimate(*(2 * x / (1 + x) for x in (j.value, j.low, j.high)))

    @property
    def figures(self) -> dict[str, Estimate]:
        return {name: getattr(self, name) for name in FIGURES}


def predict(scores: np.ndarray, threshold: float) -> np.ndarray:
    return scores >= threshold - ROUNDING


def confusion(predicted: np.ndarray, gold: np.ndarray) -> Confusion:
    tn, fn, fp, tp = np.bincount(2 * predicted.astype(int) + gold.astype(int), minlength=4).tolist()
    return Confusion(tp, fp, fn, tn)


@dataclass(frozen=True)
class Sweep:
    """What happens at each of some thresholds: the points of the ROC and other curves."""

    thresholds: np.ndarray
    accuracy: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    false_positive_rate: np.ndarray


def sweep(scores: np.ndarray, gold: np.ndarray, thresholds: np.ndarray | None = None) -> Sweep:
    """By default at every threshold that changes a decision, from the lowest to above the top."""
    if thresholds is None:
        thresholds = np.append(np.unique(scores), scores.max(initial=0) + 0.001)
    yes, no = np.sort(scores[gold == 1]), np.sort(scores[gold == 0])
    tp, fp = (len(side) - np.searchsorted(side, thresholds - ROUNDING) for side in (yes, no))
    with np.errstate(invalid="ignore"):
        accuracy = (tp + len(no) - fp) / len(scores)
        return Sweep(thresholds, accuracy, tp / (tp + fp), tp / len(yes), fp / len(no))


def best_threshold(scores: np.ndarray, gold: np.ndarray) -> float:
    """The threshold, to three decimals, with the highest accuracy; the middle one among equals."""
    if not len(scores):
        return math.nan
    curve = sweep(scores, gold, np.arange(1001) / 1000)
    best = curve.thresholds[curve.accuracy == curve.accuracy.max()]
    return float(best[len(best) // 2])


def auc(scores: np.ndarray, gold: np.ndarray) -> Estimate:
    """The chance that a yes outscores a no, ties counting half, with DeLong's interval."""
    return _mean_placement(*_placements(scores, gold), lowest=0)


def auc_difference(a: np.ndarray, b: np.ndarray, gold: np.ndarray) -> Estimate:
    """auc(a) - auc(b) on the same pairs (DeLong, DeLong and Clarke-Pearson 1988)."""
    yes, no = (x - y for x, y in zip(_placements(a, gold), _placements(b, gold), strict=True))
    return _mean_placement(yes, no, lowest=-1)


def _mean_placement(yes: np.ndarray, no: np.ndarray, lowest: float) -> Estimate:
    if not (len(yes) and len(no)):
        return Estimate()
    return around(float(yes.mean()), variance_of_mean(yes) + variance_of_mean(no), lowest)


def accuracy_difference(a: np.ndarray, b: np.ndarray, gold: np.ndarray) -> Estimate:
    """Accuracy of the predictions a, less that of b."""
    return paired_difference(a == gold, b == gold)


def _placements(scores: np.ndarray, gold: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each yes, and for each no, the share of the other class that it outscores."""
    overall, yes = ranks(scores), gold == 1
    first, second = (
        (overall[side] - ranks(scores[side])) / (np.count_nonzero(~side) or math.nan)
        for side in (yes, ~yes)
    )
    return first, second
