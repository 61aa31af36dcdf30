"""Vectors on a plane, by their two principal components."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from stsim_core.base.ragged import Floats


@dataclass(frozen=True, eq=False)
class Projection:
    """Once fitted it stays put, so a vector that changes moves against a still background."""

    centre: Floats
    axes: Floats  # (2, dimensions)
    kept: float  # the share of the fitted vectors' spread that the plane shows

    @classmethod
    def fit(cls, vectors: Floats) -> Self:
        centre = vectors.mean(axis=0)
        _, spread, found = np.linalg.svd(vectors - centre, full_matrices=False)
        axes = np.zeros((2, vectors.shape[1]))
        for axis, direction, size in zip(axes, found, spread, strict=False):
            if size > 1e-6 * spread[0]:  # past that lies rounding; and the sign is arbitrary
                axis += direction * np.sign(direction[np.abs(direction).argmax()])
        total = float((spread**2).sum())
        return cls(centre, axes, float((spread[:2] ** 2).sum()) / total if total else 1.0)

    def place(self, vectors: Floats) -> Floats:
        return (vectors - self.centre) @ self.axes.T
