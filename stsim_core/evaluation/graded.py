"""Correlations: of scores with graded labels, and of measures with each other."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from stsim_core.evaluation.intervals import Estimate, Z, around, variance_of_mean


def ranks(values: np.ndarray) -> np.ndarray:
    """From 1; values that are equal but for rounding error share the mean of their ranks."""
    _, group, sizes = np.unique(np.round(values, 12), return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


# Spearman's correlation is Pearson's, taken of the ranks.
CORRELATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "pearson": np.asarray,
    "spearman": ranks,
}


def correlation(x: np.ndarray, y: np.ndarray, kind: str = "pearson") -> Estimate:
    """With an interval on Fisher's z scale that does not assume normal data."""
    r, influence = _influence(x, y, kind)
    if not abs(r) < 1 - 1e-12 or len(x) < 4:
        return Estimate(r)
    # The influence values understate the spread of small samples; normal theory is the floor.
    spread = max(math.sqrt(variance_of_mean(influence)) / (1 - r * r), (len(x) - 3) ** -0.5)
    return Estimate(r, *(math.tanh(math.atanh(r) + side * Z * spread) for side in (-1, 1)))


def correlation_difference(a: np.ndarray, b: np.ndarray, gold: np.ndarray, kind: str) -> Estimate:
    """a's correlation with the labels less b's, on the same pairs."""
    (r_a, of_a), (r_b, of_b) = _influence(a, gold, kind), _influence(b, gold, kind)
    return around(r_a - r_b, variance_of_mean(of_a - of_b), -2, 2)


def correlation_matrix(columns: Sequence[np.ndarray], kind: str) -> np.ndarray:
    """Over the pairs that every column scores. NaN where a column is constant."""
    whole = ~np.isnan(sum(columns))
    z = np.array([_standardise(CORRELATIONS[kind](column[whole])) for column in columns])
    return np.clip(z @ z.T / (z.shape[1] or math.nan), -1, 1)


def disagreements(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The pairs, from the one that two measures rank most differently; their scales differ."""
    rows = np.flatnonzero(~np.isnan(a + b))
    return rows[np.argsort(-np.abs(ranks(a[rows]) - ranks(b[rows])), kind="stable")]


def _standardise(values: np.ndarray) -> np.ndarray:
    if not len(values):
        return values
    spread = values.std()
    return (values - values.mean()) / (spread if spread > 1e-12 else math.nan)


def _influence(x: np.ndarray, y: np.ndarray, kind: str) -> tuple[float, np.ndarray]:
    """The correlation, and each item's pull on it (the infinitesimal jackknife)."""
    if not len(x):
        return math.nan, x
    u, v = (_standardise(CORRELATIONS[kind](values)) for values in (x, y))
    r = float(np.clip(np.mean(u * v), -1, 1))
    influence = u * v - r * (u * u + v * v) / 2
    if kind == "spearman":  # an item also pushes up the rank of every item above it
        influence += _push(x, v - r * u) + _push(y, u - r * v)
    return r, influence


def _push(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    rank = ranks(values)
    _, group = np.unique(rank, return_inverse=True)
    totals = np.bincount(group, weights)
    above = totals.sum() - np.cumsum(totals) + totals / 2
    return above[group] / (rank.std() or math.nan)
