"""The sentence encoders behind the optional extra. Importing this package needs none of it."""

from stsim_core.neural.encoder import Encoded, Encoder, encoder, unit
from stsim_core.neural.model import LARGE, MODELS, QUICK, SMALL, Download, Model, installed

# Said with no model's name, these speak of the default.
ready, problem, fetch = SMALL.ready, SMALL.problem, SMALL.fetch

__all__ = [
    "LARGE",
    "MODELS",
    "QUICK",
    "SMALL",
    "Download",
    "Encoded",
    "Encoder",
    "Model",
    "encoder",
    "fetch",
    "installed",
    "problem",
    "ready",
    "unit",
]
