"""The sentence encoder behind the optional extra. Importing this package needs none of it."""

from stsim_core.neural.encoder import DIMENSIONS, Encoded, Encoder, encoder, unit
from stsim_core.neural.model import (
    HOW_TO_INSTALL,
    MEGABYTES,
    REPOSITORY,
    fetch,
    installed,
    ready,
)

__all__ = [
    "DIMENSIONS",
    "HOW_TO_INSTALL",
    "MEGABYTES",
    "REPOSITORY",
    "Encoded",
    "Encoder",
    "encoder",
    "fetch",
    "installed",
    "ready",
    "unit",
]
