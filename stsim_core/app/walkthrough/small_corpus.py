"""SVSM for two texts on a corpus of a few sentences, with every vector written out."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from stsim_core.base.cache import remembered
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import Settings
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.evaluation.systems import WITHOUT_WSI
from stsim_core.lexicon import wordnet
from stsim_core.measures.scoring import one_pair
from stsim_core.measures.special_pairs import as_compared, trace_of
from stsim_core.measures.terms import Analyser, Rules
from stsim_core.measures.vector_space import SVSM, SvsmTrace, term_vectors
from stsim_core.text.passage import read

MOST_SENTENCES, MOST_CHARACTERS = 10, 300
_STARTERS, _SHORT, _WORDS_TRIED = 6, 80, 12
_FOR_THE_EXAMPLE = (
    "A virus infected the computer system.",
    "The infection spread quickly.",
    "She deposits her savings in the bank.",
    "He saves money every month.",
    "We fish from the bank of the river.",
    "The river flows south.",
)


@dataclass(frozen=True)
class SmallCorpus:
    sentences: tuple[str, ...]
    trace: SvsmTrace
    holds: Floats  # 1 or 0, by dimension and term; the dimensions start with the sentences
    rules: Rules
    refusal: str  # why this is not the corpus that was typed

    @property
    def vectors(self) -> tuple[list[float], list[float]]:
        weights = np.array([(term.first, term.second) for term in self.trace.terms]).reshape(-1, 2)
        first, second = (self.holds @ weights).T.tolist()
        return first, second

    @property
    def shares(self) -> list[float]:
        """What each sentence adds to the cosine."""
        lengths = self.trace.norms[0] * self.trace.norms[1] or 1
        return [a * b / lengths for a, b in zip(*self.vectors, strict=True)][: len(self.sentences)]


@remembered(size=lambda corpus: 20_000 + corpus.holds.nbytes)
def small_corpus(texts: tuple[str, str], typed: str, settings: Settings) -> SmallCorpus:
    """`typed` has a sentence to a line. If it has none, the corpus is one that suits the texts."""
    sentences, refusal = tuple(filter(None, map(str.strip, typed.splitlines()))), ""
    if len(sentences) > MOST_SENTENCES or any(len(s) > MOST_CHARACTERS for s in sentences):
        sentences = ()
        refusal = (
            f"Your corpus is not used: the limit here is {MOST_SENTENCES} sentences of "
            f"{MOST_CHARACTERS} characters. The Compare page takes large ones."
        )
    sentences = sentences or _starter(texts, settings)
    pair = one_pair(*texts, WITHOUT_WSI, None, sentences, settings)
    compared = as_compared(pair, SVSM)
    trace, rules = cast(SvsmTrace, trace_of(pair, SVSM)), Rules.of(compared.settings)
    return SmallCorpus(sentences, trace, term_vectors(compared), rules, refusal)


def _starter(texts: tuple[str, str], settings: Settings) -> tuple[str, ...]:
    """Short glosses of the texts' words: some that link the texts, then some with other terms."""
    if texts == (PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2):
        return _FOR_THE_EXAMPLE
    terms_of = Analyser(Rules.of(settings)).terms
    first, second = (set(terms_of(text)) for text in texts)
    held = {}
    for passage in (read(text, settings) for text in texts if settings.language == "english"):
        for word in (passage.words[at] for at in passage.targets[:_WORDS_TRIED]):
            for gloss in map(wordnet().gloss, word.candidates[:_WORDS_TRIED]):
                if len(line := f"{word.form.replace('_', ' ')}: {gloss}") <= _SHORT:
                    held[line] = set(terms_of(line)) & (first | second)
    chosen: list[str] = []
    unseen = first | second

    def merit(line: str) -> tuple[bool, int, int]:
        own = held[line]
        links = len(own) > 1 and bool(own & first and own & second)
        return links and len(chosen) < _STARTERS // 2, len(own & unseen), -len(line)

    while held and len(chosen) < _STARTERS:
        chosen.append(max(held, key=merit))
        unseen = unseen - held.pop(chosen[-1])
    # Where WordNet has nothing, the texts themselves, as in the paper.
    return tuple(chosen) or tuple(" ".join(text[:_SHORT].split()) or "…" for text in texts)
