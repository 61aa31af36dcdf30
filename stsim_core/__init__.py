"""Word sense identification and short-text similarity, with every number traceable."""

from stsim_core.base.errors import NotEnglish, StsimError
from stsim_core.base.settings import Settings
from stsim_core.corpora.pair_rows import read_pairs
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import explain, score_pairs, similarity
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.identifying import explain_words, identify, word_similarity

__all__ = [
    "MEASURES",
    "METHODS",
    "NotEnglish",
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
