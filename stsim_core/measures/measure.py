"""What a sentence measure provides: scores for a batch, and the trace behind one score."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.blocks import Block, Formula, Heatmap
from stsim_core.base.ragged import Floats, Ints
from stsim_core.base.registry import Entry
from stsim_core.base.showing import Brief, Shown
from stsim_core.lexicon import NO_SENSE, wordnet
from stsim_core.lexicon.plain_words import plain_words
from stsim_core.measures.differences.difference import TextDifference
from stsim_core.measures.matrix_form import MatrixForm
from stsim_core.measures.pairs import Pairs

SECOND_PAPER = "the SVSM paper"
WORDS_DRAWN = 40  # of each text, in a grid
BEST_BOXED = "Boxed cells are some word's best match."


@dataclass(frozen=True)
class AskedPair:
    """What `explain` was asked, as text, so that its trace can be drawn by itself."""

    texts: tuple[str, ...] = ()
    title: str = "Score"
    about: str = ""  # the measure's formula and source


@dataclass(frozen=True, kw_only=True)
class Trace(Shown):
    """The working behind one score. Each family adds its own fields."""

    score: float
    corpus: str = ""  # the corpus that it drew on, if any, as words that follow "Corpus: "
    note: str = ""  # a remark on how the texts were read, such as that stop words were kept
    differences: tuple[TextDifference, ...] = ()  # what the texts say differently
    asked: AskedPair = field(default=AskedPair(), repr=False, compare=False)

    def blocks(self) -> Sequence[Block]:
        """What to draw, from top to bottom."""
        return [Formula("score", self.score)]


@dataclass(frozen=True)
class WeightedWords(Brief):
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

    def labels(self, other: Self) -> list[tuple[str, str]]:
        """A word that the other text uses in another sense is shown with its own."""

        def label(at: int, word: str) -> tuple[str, str]:
            sense = self.senses[at] if self.senses else None
            others = {s for w, s in zip(other.words, other.senses, strict=False) if w == word}
            differs = sense and others - {sense}
            remark = f" ({plain_words(word, wordnet().sense(sense))})" if sense and differs else ""
            weight = f" {self.weights[at]:.2f}" if self.weights else ""
            return word.replace("_", " "), remark + weight

        return [label(at, word) for at, word in enumerate(self.words[:WORDS_DRAWN])]


@dataclass(frozen=True)
class WordGrid(Brief):
    """Each word of the first text (rows) against each word of the second."""

    first: WeightedWords
    second: WeightedWords
    values: Floats = field(compare=False)
    matches: frozenset[tuple[int, int]]  # the cells that count towards the score

    @classmethod
    def of_words(
        cls, a: Sequence[str], b: Sequence[str], values: Floats, *matches: tuple[int, int]
    ) -> Self:
        """For words that have neither weights nor senses."""
        return cls(WeightedWords.of(a), WeightedWords.of(b), values, frozenset(matches))

    @classmethod
    def of_best_matches(cls, first: WeightedWords, second: WeightedWords, values: Floats) -> Self:
        """For measures in which every word takes its best match, whoever else takes it."""
        cells: list[tuple[int, int]] = []
        if values.size:
            cells += enumerate(values.argmax(axis=1).tolist())
            cells += [(i, j) for j, i in enumerate(values.argmax(axis=0).tolist())]
        return cls(first, second, values, frozenset(cell for cell in cells if values[cell] > 0))

    def block(
        self, caption: str, links: Mapping[tuple[int, int], tuple[str, str, str]] | None = None
    ) -> Block:
        if not self.values.size:
            return Formula("One text has no words to compare, so the score is 0.")
        if max(self.values.shape) > WORDS_DRAWN:
            caption += f" Only each text's first {WORDS_DRAWN} words are drawn; the score uses all."
        labels = self.first.labels(self.second), self.second.labels(self.first)
        drawn = self.values[:WORDS_DRAWN, :WORDS_DRAWN]
        return Heatmap(*labels, drawn, self.matches, caption, links or {})


@dataclass(frozen=True, kw_only=True)
class Measure(Entry):
    score: Callable[[Pairs, str], Floats]  # (pairs, variant) -> one for each; ours are 0 to 1
    explain: Callable[[Pairs, str], Trace]  # (one pair, variant)
    matrix: MatrixForm | None = None  # without one, a collection is scored pair by pair
    uses_senses: bool = False  # its score depends on the sense method
    uses_probabilities: bool = False  # it keeps every likely sense, not just the chosen one
    uses_corpus: bool = False  # ... or on a corpus
    any_language: bool = False  # it needs nothing English
    identical_is_highest: bool = True  # no text scores higher with a text than that text itself
    threshold: float = 0.5  # for calling a pair a paraphrase: its paper's
    outside_threshold: float | None = None  # with WordNet's glosses, if its scale differs there


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """0 where the bottom is 0: an empty text is like no other."""
    zeros = np.zeros(np.broadcast(top, bottom).shape)
    return np.divide(top, bottom, out=zeros, where=np.greater(bottom, 0))


def cosine(dot: ArrayLike, first_squared: ArrayLike, second_squared: ArrayLike) -> Floats:
    return np.clip(ratio(dot, np.sqrt(np.multiply(first_squared, second_squared))), 0, 1)
