"""The sentence encoders behind the optional extra. Importing this package needs none of it."""

from stsim_core.base.registry import Entry
from stsim_core.neural.encoder import Encoded, Encoder, encoder, unit
from stsim_core.neural.model import LARGE, MODELS, SMALL, Download, Model, installed

# Said with no model's name, these speak of the default.
ready, problem, fetch = SMALL.ready, SMALL.problem, SMALL.fetch


def missing(entry: Entry) -> list[Download]:
    """What a measure or sense method needs, and would have to download."""
    needed = [SMALL] * entry.needs_model + [MODELS[name] for name in entry.downloads]
    return [model for model in needed if not model.ready()]


def offered(entry: Entry) -> bool:
    """Whether the app lists it. No visitor may cause the download of one that is very large."""
    return not (entry.named_only and missing(entry))


__all__ = [
    "LARGE",
    "MODELS",
    "SMALL",
    "Download",
    "Encoded",
    "Encoder",
    "Model",
    "encoder",
    "fetch",
    "installed",
    "missing",
    "offered",
    "problem",
    "ready",
    "unit",
]
