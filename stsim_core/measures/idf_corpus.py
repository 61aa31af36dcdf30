"""The corpus behind idf: the pairs being scored, an outside one, or both."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stsim_core.base.cache import once
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats, Ints
from stsim_core.base.settings import PAPER, Settings
from stsim_core.lexicon import wordnet
from stsim_core.measures import glosses
from stsim_core.measures.pairs import CorpusChoice, Job
from stsim_core.measures.terms import Analyser, Index, Rules, analyser

ENOUGH_TEXTS = 1_000  # fewer than this say too little about which terms are rare
NAMED = {
    "pairs": "the texts being scored",
    "glosses": glosses.TITLE,
    "msrp": "MSRP's test sentences",
    "stsb": "STS-B's test sentences",
}
_GIVEN = "given"


@dataclass(frozen=True)
class IdfCorpus:
    """A term that no document holds counts as seen once, in a document of its own."""

    parts: tuple[Index, ...]
    description: str
    even: bool  # too small to say which terms are rare, so all weigh the same

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def df(self, terms: Collection[str]) -> Ints:
        return np.sum([part.df[part.find(terms)] for part in self.parts], axis=0)

    def idf(self, terms: Collection[str]) -> Floats:
        idf = np.log(len(self) / np.maximum(self.df(terms), 1))
        return np.ones(len(terms)) if self.even else idf

    def information(self, terms: Collection[str]) -> Floats:
        """Li et al.'s weight, from 0 to 1: 1 − ln(occurrences + 1) / ln(all words + 1)."""
        seen = np.sum([part.occurrences[part.find(terms)] for part in self.parts], axis=0)
        total = sum(part.occurrences.sum() for part in self.parts)
        return 1 - np.log1p(seen) / np.log1p(max(total, 1))


def _sources(texts: int, corpus: CorpusChoice, settings: Settings, language: str) -> list[str]:
    if isinstance(corpus, str):
        if corpus not in NAMED:
            names = ", ".join(NAMED)
            raise StsimError(
                f"No corpus is called {corpus!r:.40}. Give a list of texts, or: {names}."
            )
        sources = [corpus]
    elif corpus is not None:
        return [_GIVEN]
    elif settings.idf == "outside":
        sources = ["glosses"]
    else:
        return ["pairs", "glosses"] if texts < ENOUGH_TEXTS and language == "english" else ["pairs"]
    if language != "english" and sources != ["pairs"]:
        raise StsimError(
            f"The outside corpus is English, and the language is {language.title()}. "
            "Take idf from the pairs, or give a corpus of your own."
        )
    return sources


def _is_even(texts: int, corpus: CorpusChoice, sources: list[str]) -> bool:
    return corpus is None and sources == ["pairs"] and texts < ENOUGH_TEXTS


def describe(
    pairs: int, corpus: CorpusChoice = None, settings: Settings = PAPER, language: str | None = None
) -> str:
    """Which corpus scoring this many pairs uses, as words that follow "Corpus: "."""
    language = language or settings.language
    sources = _sources(2 * pairs, corpus, settings, language)
    titles = NAMED | {
        "pairs": f"the {2 * pairs:,} texts being scored",
        "glosses": f"WordNet's {len(wordnet()):,} glosses",
        _GIVEN: f"the {0 if corpus is None else len(corpus):,} texts given",
    }
    words = " and ".join(titles[source] for source in sources)
    if _is_even(2 * pairs, corpus, sources):
        words += f"; no {language.title()} corpus is built in, so every term weighs the same"
    return words


def corpus_of(job: Job, rules: Rules) -> IdfCorpus:
    """One corpus for all the batches of a job."""

    def build() -> IdfCorpus:
        texts, chosen = len(job.texts), job.corpus
        sources = _sources(texts, chosen, job.settings, rules.language)
        builders: dict[str, Callable[[], Index]] = {
            "pairs": lambda: Index.of(job.texts, analyser(job, rules)),
            "glosses": lambda: glosses.gloss_index(rules.stemming),
            _GIVEN: lambda: Index.of(_checked(chosen), analyser(job, rules)),
        }
        parts = tuple(builders.get(name, partial(_pair_set, name, rules))() for name in sources)
        description = describe(texts // 2, chosen, job.settings, rules.language)
        return IdfCorpus(parts, description, _is_even(texts, chosen, sources))

    return job.remember(("corpus", rules), build)


def word_corpus(job: Job, settings: Settings) -> IdfCorpus:
    """For the measures that use WordNet, which read English whatever the language setting."""
    return corpus_of(job, Rules.of(settings, "english"))


def word_idf(job: Job, settings: Settings, forms: Sequence[str]) -> Floats:
    """By written word. A multiword entry weighs as much as its rarest word."""
    term = analyser(job, Rules.of(settings, "english"))
    words = [[t for t in map(term.__getitem__, form.split("_")) if t] for form in forms]
    idf = iter(word_corpus(job, settings).idf([t for terms in words for t in terms]).tolist())
    return np.array([max((next(idf) for _ in terms), default=0.0) for terms in words])


def _checked(corpus: CorpusChoice) -> list[str]:
    texts = [] if corpus is None else list(corpus)
    if hasattr(corpus, "columns") or not texts or not all(isinstance(t, str) for t in texts):
        raise StsimError("corpus= must be a list of texts, with at least one in it.")
    return texts


@once(maxsize=4)
def _pair_set(name: str, rules: Rules) -> Index:
    from stsim_core.corpora.pair_sets import load_pairs

    pairs = load_pairs(name, "test")
    return Index.of([*pairs["text1"], *pairs["text2"]], Analyser(rules))
