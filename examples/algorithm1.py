"""The paper's Algorithm 1 in plain Python. It gives the built-in gloss-context method's scores.

stsim app --plugin examples/algorithm1.py
"""

from functools import cache
from math import hypot

import stsim_core as stsim


@stsim.sense_method
def algorithm1(word, text, candidates):
    """Takes the sense whose gloss is most like the rest of the text."""
    R = morph(text, without=word)  # line 2: the other words
    scores = []
    for sense in candidates:  # line 5
        scores.append(similarity(morph(sense.gloss), R))  # line 6
    return scores  # lines 7 to 9: stsim takes the highest, and the earliest of equals


def morph(text, without=""):
    """The set of base forms, less stop words and words that WordNet lacks."""
    return set(stsim.content_words(text, without=without))


def similarity(W1, W2):
    """Section 3.1: the cosine of two semantic vectors over the union of two sets of words."""
    U = sorted(W1 | W2)
    V1 = semantic_vector(W1, U)
    V2 = semantic_vector(W2, U)
    return cosine(V1, V2)


def semantic_vector(W, U):
    """For each word of U: 1 if W has it, or else its similarity to the closest word of W."""
    return [1 if u in W else max((word_similarity(u, w) for w in W), default=0) for u in U]


@cache
def word_similarity(a, b):
    """The Path measure between the two words' first senses."""
    return stsim.word_similarity(stsim.senses_of(a)[0], stsim.senses_of(b)[0], "path")


def cosine(V1, V2):
    dot = sum(x * y for x, y in zip(V1, V2, strict=True))
    return dot / (hypot(*V1) * hypot(*V2)) if dot else 0
