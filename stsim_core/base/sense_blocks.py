"""What there is to draw of one word's choice, as plain data. views/sense_picture.py draws it.

A candidate is named by its number: its place among the word's candidates.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.ragged import Floats

Spot = tuple[float, float]


@dataclass(frozen=True)
class CountedWord:
    """A word of a text that counts, and the base form that it counts as."""

    start: int
    end: int
    base: str


@dataclass(frozen=True)
class LitText:
    text: str
    words: tuple[CountedWord, ...]
    label: str = ""  # whose it is: a neighbouring word, a relation, or a corpus
    sense: int | None = None  # that it is the gloss of

    @property
    def bases(self) -> set[str]:
        return {word.base for word in self.words}


@dataclass(frozen=True)
class TwoSides:
    """What is compared for one candidate. Of many glosses, those that share most are here."""

    ours: tuple[LitText, ...]  # its own gloss first
    theirs: tuple[LitText, ...]  # the context, or the neighbours' glosses
    in_all: tuple[int, int] = (1, 1)  # texts on each side


@dataclass(frozen=True)
class SharedWords:
    context: LitText
    sides: tuple[TwoSides, ...]  # by candidate
    neighbours: tuple[LitText, ...] | None = None  # their glosses, if they stand for the context


@dataclass(frozen=True)
class GraphNode:
    word: str  # of the text; empty for a sense that is only passed through
    sense: int | None = None  # None for the word itself
    number: int | None = None  # if it is a candidate


@dataclass(frozen=True)
class GraphLink:
    source: int  # places among the nodes, in the direction of the candidates
    target: int
    label: str
    weight: float | None = None


@dataclass(frozen=True, eq=False)
class SenseGraph:
    """The part of a graph that matters most to one word. Its numbers are the whole graph's."""

    nodes: tuple[GraphNode, ...]
    spots: tuple[Spot, ...]  # beside the nodes, from 0 to 1; rank flows towards x = 1
    links: tuple[GraphLink, ...]
    ranks: Floats  # (rounds + 1, nodes), from the start; what a sense in between holds
    scores: Floats  # (rounds + 1, candidates); the last row is the method's
    senses_in_all: int


@dataclass(frozen=True)
class ExampleUse:
    number: int
    text: str
    spot: Spot
    cosine: float  # with the word in this text


@dataclass(frozen=True, eq=False)
class SenseMap:
    """A projection of vectors. No word that is switched off has a say in the plane."""

    shown: tuple[int, ...]  # the candidates that the plane is fitted to
    spots: tuple[Spot, ...]  # by candidate
    examples: tuple[ExampleUse, ...]
    here: Spot  # the word in this text
    cosines: Floats  # by candidate, in all the dimensions
    whole: Spot  # the word with no other switched off
    whole_cosines: Floats
    dimensions: int


SensePicture = SharedWords | SenseGraph | SenseMap


def leaders(scores: ArrayLike, most: int) -> list[int]:
    """The candidates that score highest, in WordNet's order, which does not tell the winner.

    >>> leaders([0, 2, 0, 5], 3)
    [0, 1, 3]
    """
    return sorted(np.argsort(-np.asarray(scores).round(12), kind="stable")[:most].tolist())
