"""Word sense identification and short-text similarity, with every number traceable."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from stsim_core.base.errors import NotEnglish, PluginError, StsimError
from stsim_core.base.settings import Settings
from stsim_core.base.showing import PRESENTERS
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import explain, measure, score_pairs, similarity
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.identifying import explain_words, identify, sense_method, word_similarity
from stsim_core.senses.inventory import Sense, content_words, senses_of
from stsim_core.senses.reading_documents import identify_document

if TYPE_CHECKING:
    from stsim_core.collections.sorting import cluster, duplicates, nearest, similarity_matrix
    from stsim_core.corpora.datasets import read_pairs
    from stsim_core.evaluation.evaluating import evaluate

# Imported at first use, so that they do not slow a program that only scores.
_LATER = {"read_pairs": "corpora.datasets", "evaluate": "evaluation.evaluating"}
_LATER |= dict.fromkeys(
    ["cluster", "duplicates", "nearest", "similarity_matrix"], "collections.sorting"
)

__all__ = [
    "MEASURES",
    "METHODS",
    "NotEnglish",
    "PluginError",
    "Sense",
    "Settings",
    "StsimError",
    "cluster",
    "content_words",
    "duplicates",
    "evaluate",
    "explain",
    "explain_words",
    "identify",
    "identify_document",
    "measure",
    "nearest",
    "read_pairs",
    "score_pairs",
    "sense_method",
    "senses_of",
    "similarity",
    "similarity_matrix",
    "word_similarity",
]


def _present(module: str, function: str, result: object) -> Any:
    return getattr(import_module(f"{__name__}.views.{module}"), function)(result)


PRESENTERS.update(
    html=partial(_present, "notebook", "as_output"),
    frame=partial(_present, "frames", "as_frame"),
    evaluation=partial(_present, "evaluation_frame", "frame_of"),
)


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
