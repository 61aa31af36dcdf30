"""Word sense identification and short-text similarity, with every number traceable."""

from stsim_core.corpora.pairs import read_pairs
from stsim_core.errors import StsimError
from stsim_core.measures.api import explain, score_pairs, similarity
from stsim_core.measures.table import MEASURES
from stsim_core.senses.api import explain_words, identify, word_similarity
from stsim_core.senses.table import METHODS
from stsim_core.settings import Settings

__all__ = [
    "MEASURES",
    "METHODS",
    "Settings",
    "StsimError",
    "explain",
    "explain_words",
    "identify",
    "read_pairs",
    "score_pairs",
    "similarity",
    "word_similarity",
]
