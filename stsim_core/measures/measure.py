"""What a sentence measure provides: scores for a batch, and the trace behind one score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.ragged import Floats, Ints
from stsim_core.base.registry import Entry
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.measures.pairs import Pairs

SECOND_PAPER = "the SVSM paper"


@dataclass(frozen=True, kw_only=True)
class Trace:
    """The working behind one score. Each family adds its own fields."""

    score: float
    corpus: str = ""  # the corpus that it drew on, if any, as words that follow "Corpus: "
    note: str = ""  # a remark on how the texts were read, such as that stop words were kept


@dataclass(frozen=True)
class WeightedWords:
    """One text's words, with the weight and the sense of each where the measure uses them."""

    words: tuple[str, ...]
    weights: tuple[float, ...] = ()
    senses: tuple[str | None, ...] = ()

    @classmethod
    def of(
        cls, words: Sequence[str], weights: Floats | None = None, senses: Ints | None = None
    ) -> Self:
        ids = [] if senses is None else senses.tolist()
        names = tuple(None if sense == NO_SENSE else wordnet().names[sense] for sense in ids)
        return cls(tuple(words), () if weights is None else tuple(weights.tolist()), names)


@dataclass(frozen=True)
class WordGrid:
    """Each word of the first text (rows) against each word of the second."""

    first: WeightedWords
    second: WeightedWords
    values: Floats = field(compare=False)
    matches: frozenset[tuple[int, int]]  # the cells that count towards the score

    @classmethod
    def of_best_matches(cls, first: WeightedWords, second: WeightedWords, values: Floats) -> Self:
        """For measures in which every word takes its best match, whoever else takes it."""
        cells: list[tuple[int, int]] = []
        if values.size:
            cells += enumerate(values.argmax(axis=1).tolist())
            cells += [(i, j) for j, i in enumerate(values.argmax(axis=0).tolist())]
        return cls(first, second, values, frozenset(cell for cell in cells if values[cell] > 0))


@dataclass(frozen=True, kw_only=True)
class Measure(Entry):
    score: Callable[[Pairs, str], Floats]  # (pairs, variant) -> a score in [0, 1] for each pair
    explain: Callable[[Pairs, str], Trace]  # (one pair, variant)
    family: str = ""  # a heading for measures that menus show together
    uses_senses: bool = False  # its score depends on the sense method
    uses_probabilities: bool = False  # it keeps every likely sense, not just the chosen one
    uses_corpus: bool = False  # ... or on a corpus
    any_language: bool = False  # it needs nothing English
    identical_is_highest: bool = True  # no text scores higher with a text than that text itself
    threshold: float = 0.5  # for calling a pair a paraphrase: its paper's


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """0 where the bottom is 0: an empty text is like no other."""
    zeros = np.zeros(np.broadcast(top, bottom).shape)
    return np.divide(top, bottom, out=zeros, where=np.greater(bottom, 0))


def cosine(dot: ArrayLike, first_squared: ArrayLike, second_squared: ArrayLike) -> Floats:
    return np.clip(ratio(dot, np.sqrt(np.multiply(first_squared, second_squared))), 0, 1)
