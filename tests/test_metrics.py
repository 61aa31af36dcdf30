"""The metrics against their definitions and SciPy, and the intervals against resampling."""

import math

import numpy as np
import pytest
from scipy import stats

from stsim_core.evaluation import binary, graded
from stsim_core.evaluation.intervals import proportion

rng = np.random.default_rng(0)
TRUTH = rng.gamma(2, size=600)
GOLD = (TRUTH > 1.4).astype(int)
A = np.round(np.tanh((TRUTH + rng.normal(size=600)).clip(0) / 3), 2)  # skewed, with ties
B = np.round((A + rng.random(600) / 2) / 1.5, 2)


def test_confusion_counts_a_score_at_the_threshold_as_yes():
    scores, gold = np.array([0.5 - 1e-16, 0.9, 0.8, 0.4, 0.1]), np.array([1, 1, 0, 1, 0])
    counts = binary.confusion(binary.predict(scores, 0.5), gold)
    assert counts == binary.Confusion(tp=2, fp=1, fn=1, tn=1)
    values = [m.value for m in (counts.accuracy, counts.precision, counts.recall, counts.f1)]
    assert values == pytest.approx([3 / 5, 2 / 3, 2 / 3, 2 / 3])


def test_auc_is_the_share_of_well_ordered_pairs_and_the_area_under_the_curve():
    gaps = A[GOLD == 1, None] - A[GOLD == 0]
    assert binary.auc(A, GOLD).value == pytest.approx((np.sign(gaps).mean() + 1) / 2)
    curve = binary.sweep(A, GOLD)
    area = -np.trapezoid(curve.recall, curve.false_positive_rate)
    assert area == pytest.approx(binary.auc(A, GOLD).value)


def test_no_threshold_beats_the_best():
    def accuracy(threshold):
        return np.mean((threshold <= A) == GOLD)

    assert accuracy(binary.best_threshold(A, GOLD)) == max(map(accuracy, A))


def test_values_equal_scipys():
    assert graded.correlation(A, B).value == pytest.approx(stats.pearsonr(A, B)[0])
    assert graded.correlation_matrix([A, B], "spearman")[0, 1] == pytest.approx(
        stats.spearmanr(A, B)[0]
    )
    wilson = stats.binomtest(3, 20).proportion_ci(method="wilson")
    assert (proportion(3, 20).low, proportion(3, 20).high) == pytest.approx(wilson)


STATISTICS = {
    "f1": lambda i: binary.confusion(A[i] > 0.5, GOLD[i]).f1,
    "auc": lambda i: binary.auc(A[i], GOLD[i]),
    "auc gain": lambda i: binary.auc_difference(A[i], B[i], GOLD[i]),
    "accuracy gain": lambda i: binary.accuracy_difference(A[i] > 0.5, B[i] > 0.5, GOLD[i]),
    "spearman": lambda i: graded.correlation(A[i], TRUTH[i], "spearman"),
    "pearson gain": lambda i: graded.correlation_difference(A[i], B[i], TRUTH[i], "pearson"),
    "spearman gain": lambda i: graded.correlation_difference(A[i], B[i], TRUTH[i], "spearman"),
}


@pytest.mark.parametrize("name", STATISTICS)
def test_intervals_are_as_wide_as_the_bootstraps(name):
    samples = np.random.default_rng(1).integers(600, size=(600, 600))
    low, high = np.percentile([STATISTICS[name](i).value for i in samples], [2.5, 97.5])
    estimate = STATISTICS[name](np.arange(600))
    assert estimate.high - estimate.low == pytest.approx(high - low, rel=0.12)


@pytest.mark.filterwarnings("error")
def test_undefined_values_are_nan_and_claim_no_difference():
    ones = np.ones(600)
    undefined = [binary.auc(A, ones), graded.correlation(A, ones, "spearman"), proportion(0, 0)]
    assert all(math.isnan(each.value) and each.sign == 0 for each in undefined)
