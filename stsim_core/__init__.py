"""Word sense identification and short-text similarity, with every number traceable."""

from stsim_core.base.errors import NotEnglish, PluginError, StsimError
from stsim_core.base.settings import Settings
from stsim_core.corpora.datasets import read_pairs
from stsim_core.evaluation.evaluating import evaluate
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import explain, measure, score_pairs, similarity
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.identifying import explain_words, identify, sense_method, word_similarity
from stsim_core.senses.inventory import Sense, content_words, senses_of
from stsim_core.senses.reading_documents import identify_document

__all__ = [
    "MEASURES",
    "METHODS",
    "NotEnglish",
    "PluginError",
    "Sense",
    "Settings",
    "StsimError",
    "content_words",
    "evaluate",
    "explain",
    "explain_words",
    "identify",
    "identify_document",
    "measure",
    "read_pairs",
    "score_pairs",
    "sense_method",
    "senses_of",
    "similarity",
    "word_similarity",
]
