"""95% intervals in closed form, so that they cost nothing on a click and never vary."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

Z = 1.959964  # the standard normal's 97.5th percentile


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. All three are NaN where the value is undefined."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies on that side of zero, else 0."""
        return int(self.low > 0) - int(self.high < 0)


def proportion(hits: int, total: int) -> Estimate:
    """Wilson's interval, which stays sound for small samples and shares near 0 or 1."""
    if not total:
        return Estimate()
    share, pull = hits / total, Z * Z / total
    centre = (share + pull / 2) / (1 + pull)
    half = Z * math.sqrt(share * (1 - share) / total + pull / (4 * total)) / (1 + pull)
    return Estimate(share, max(centre - half, 0.0), min(centre + half, 1.0))


def paired_difference(a: ArrayLike, b: ArrayLike) -> Estimate:
    """mean(a) - mean(b) for two systems' results (such as right or wrong) on the same items.

    Half a win more for each side keeps the interval sound on few items (Agresti and Min 2005).
    """
    difference = np.asarray(a, float) - np.asarray(b, float)
    if not difference.size:
        return Estimate()
    if not difference.any():
        return Estimate(0, 0, 0)
    padded = np.append(difference, [1, -1])
    variance = (np.sum(padded**2) - 1 - padded.sum() ** 2 / len(padded)) / len(padded) ** 2
    return replace(around(float(padded.mean()), variance), value=float(difference.mean()))


def around(value: float, variance: float, lowest: float = -1, highest: float = 1) -> Estimate:
    """The normal interval, kept within the range that the value can take."""
    half = Z * math.sqrt(variance)
    return Estimate(value, *np.clip([value - half, value + half], lowest, highest).tolist())


def variance_of_mean(values: np.ndarray) -> float:
    return float(values.var(ddof=1)) / len(values) if len(values) > 1 else math.nan
