"""How each system did on each item, from which any two are compared. Pairs and words are alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.evaluation import binary, graded
from stsim_core.evaluation.figures import TITLES, Labels
from stsim_core.evaluation.intervals import Estimate, Z, paired_difference
from stsim_core.evaluation.systems import Scores, System

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class PairedDifference:
    """One system's figure less another's, on the items that both were judged on."""

    estimate: Estimate
    uncorrected: float  # the two-sided p-value of this comparison alone
    p: float  # allowing for the others made with it

    @property
    def significant(self) -> bool:
        return self.p < SIGNIFICANT


@dataclass(frozen=True, eq=False)
class Outcomes:
    """By item, NaN where a system is not judged.

    Without `gold`, an item has 0 if wrong and else its weight, mostly 1, and the figure is their
    mean. With `gold` it has its score, and the figure is AUC or a correlation.
    """

    figure: str  # a key of TITLES
    values: Scores
    gold: Floats | None = None

    @property
    def title(self) -> str:
        return "F1" if self.figure == "f1" else TITLES[self.figure]

    def judged(self, *systems: System) -> Bools:
        known = 0 if self.gold is None else self.gold
        return np.asarray(~np.isnan(sum((self.values[each] for each in systems), known)))

    def value(self, each: System) -> float:
        rows = np.flatnonzero(self.judged(each))
        if self.gold is None and len(rows):
            return float(self.values[each][rows].mean())
        return self.among(each, rows)

    def among(self, each: System, rows: Ints) -> float:
        """The figure on some of the items, of which each then counts once."""
        values = self.values[each][rows]
        if self.gold is None:
            judged = values[~np.isnan(values)]
            return float((judged > 0).mean()) if len(judged) else math.nan
        values, gold = Labels(self.gold[rows]).judged(values)
        if self.figure == "auc":
            return binary.auc(values, gold).value
        return graded.correlation(values, gold, self.figure).value if len(gold) > 2 else math.nan

    def difference(self, a: System, b: System) -> PairedDifference:
        both = self.judged(a, b)
        first, second = self.values[a][both], self.values[b][both]
        if both.any() and np.array_equal(first, second):
            return PairedDifference(Estimate(0, 0, 0), 1, 1)
        if self.gold is None:
            gap = paired_difference(first, second)
        elif self.figure == "auc":
            gap = binary.auc_difference(first, second, self.gold[both])
        else:
            gap = graded.correlation_difference(first, second, self.gold[both], self.figure)
        counts = self.gold is None and both.any() and np.isin([first, second], (0, 1)).all()
        p = (
            _mcnemar(int((first > second).sum()), int((first < second).sum()))
            if counts
            else _p(gap)
        )
        return PairedDifference(gap, p, p)

    def against(self, other: System) -> dict[System, PairedDifference]:
        """Every system less this one, with Holm's correction."""
        found = {each: self.difference(each, other) for each in self.values}
        tested = [each for each in found if each != other and not math.isnan(found[each].p)]
        highest = 0.0
        for done, each in enumerate(sorted(tested, key=lambda each: found[each].p)):
            highest = min(max(highest, (len(tested) - done) * found[each].p), 1)
            found[each] = replace(found[each], p=highest)
        return found

    def merit(self, each: System) -> Floats:
        """By item: 1 if right and 0 if wrong; or how near its rank is to its label's."""
        values, judged = self.values[each], self.judged(each)
        found = np.full(len(values), math.nan)
        if self.gold is None:
            found[judged] = values[judged] > 0
        else:
            off = np.abs(graded.ranks(values[judged]) - graded.ranks(self.gold[judged]))
            found[judged] = 1 - off / max(len(off), 1)
        return found

    def wins(self, a: System, b: System) -> Ints:
        """The items on which a does better than b, the clearest first."""
        lead = self.merit(a) - self.merit(b)
        rows = np.flatnonzero(lead > 0)
        return rows[np.argsort(-lead[rows], kind="stable")]


def pair_outcomes(
    labels: Labels, scores: Scores, thresholds: Mapping[System, float | None], figure: str = ""
) -> Outcomes:
    """By default for accuracy, or with ratings for Pearson's correlation."""
    figure = figure or ("pearson" if labels.kind == "graded" else "accuracy")
    scores = labels.held_to(scores)
    if figure != "accuracy":
        return Outcomes(figure, scores, labels.values)

    def right(each: System, values: Floats) -> Floats:
        said = binary.predict(values, thresholds[each] or 0)
        return np.where(np.isnan(values + labels.values), math.nan, said == labels.values)

    return Outcomes(figure, {each: right(each, values) for each, values in scores.items()})


def _mcnemar(wins: int, losses: int) -> float:
    """The exact test: the chance of so uneven a split, if each were as likely to win."""
    n = wins + losses
    k = np.arange(1, min(wins, losses) + 1)
    log_ways = np.cumsum(np.append(0, np.log((n - k + 1) / k)))
    return min(2 * float(np.exp(log_ways - n * math.log(2)).sum()), 1)


def _p(gap: Estimate) -> float:
    """From the normal interval, of which one end may have been cut short."""
    error = max(gap.high - gap.value, gap.value - gap.low) / Z
    if error < 1e-9:  # as for the same scores on another scale
        return 1.0 if abs(gap.value) < 1e-9 else math.nan
    return math.erfc(abs(gap.value) / error / math.sqrt(2))
