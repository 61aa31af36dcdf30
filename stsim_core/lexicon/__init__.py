"""WordNet 3.0, information content and the SMART stop list, as read-only arrays."""

from stsim_core.lexicon.lemmas import POS, POS_NAMES
from stsim_core.lexicon.reader import NO_SENSE, WordNet, wordnet

__all__ = ["NO_SENSE", "POS", "POS_NAMES", "WordNet", "wordnet"]
