"""The sentence encoder behind the optional extra. Importing this package needs none of it."""

from stsim_core.neural.encoder import DIMENSIONS, Encoded, Encoder, encoder, unit
from stsim_core.neural.model import (
    HOW_TO_INSTALL,
    MEGABYTES,
    REPOSITORY,
    can_fetch,
    fetch,
    installed,
    problem,
    ready,
)

__all__ = [
    "DIMENSIONS",
    "HOW_TO_INSTALL",
    "MEGABYTES",
    "REPOSITORY",
    "Encoded",
    "Encoder",
    "can_fetch",
    "encoder",
    "fetch",
    "installed",
    "problem",
    "ready",
    "unit",
]
