"""The corpus that says how rare a term is. Unless asked, it never depends on what is scored."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.cache import remembered
from stsim_core.base.errors import StsimError
from stsim_core.base.given import as_text
from stsim_core.base.ragged import Floats, Ints
from stsim_core.base.settings import PAPER, Settings
from stsim_core.lexicon import wordnet
from stsim_core.measures import glosses
from stsim_core.measures.measure import Measure
from stsim_core.measures.pairs import CorpusChoice, Job
from stsim_core.measures.terms import Analyser, Index, Rules, analyser

# A named set of pairs is "set:split", or "set" for its first split.
NAMED = {
    "pairs": "the texts being scored",
    "glosses": glosses.TITLE,
    "msrp": "MSRP's test sentences",
    "msrp:train": "MSRP's training sentences",
    "msrp:all": "all of MSRP's sentences",
    "stsb": "STS-B's test sentences",
    "stsb:dev": "STS-B's development sentences",
    "stsb:train": "STS-B's training sentences",
    "sample": "the built-in sample's sentences",
}
_PAPERS_OWN = {"msrp": {"idf": "pairs"}}  # the second paper counts the sentences of the split


@dataclass(frozen=True)
class IdfCorpus:
    """A term that no document holds counts as seen once, in a document of its own."""

    index: Index
    description: str

    def df(self, terms: Collection[str]) -> Ints:
        return self.index.df[self.index.find(terms)]

    def idf(self, terms: Collection[str]) -> Floats:
        if not len(self.index):
            return np.ones(len(terms))
        return np.log(len(self.index) / np.maximum(self.df(terms), 1))

    def information(self, terms: Collection[str]) -> Floats:
        """Li et al.'s weight, from 0 to 1: 1 − ln(occurrences + 1) / ln(all words + 1)."""
        seen = self.index.occurrences
        return 1 - np.log1p(seen[self.index.find(terms)]) / np.log1p(max(seen.sum(), 1))


def benchmark_corpus(name: str, split: str | None, settings: Settings = PAPER) -> CorpusChoice:
    """The corpus that a named set of pairs is scored with, as `corpus=` for any one of its pairs.

    Args:
        name: the set, such as "msrp". Any other name, such as a file's, gives the default.
        split: one of its splits, or None for the first.
        settings: whose `idf` overrules the practice of the set's paper.

    >>> benchmark_corpus("msrp", "train"), benchmark_corpus("stsb", "dev")
    ('msrp:train', None)
    """
    if name not in NAMED or settings.or_else(_PAPERS_OWN.get(name, {})).idf != "pairs":
        return None
    return f"{name}:{split}" if f"{name}:{split}" in NAMED else name


def corpus_in_use(corpus: CorpusChoice, settings: Settings, language: str) -> str | tuple[str, ...]:
    """A name in NAMED, or the corpus's texts: none at all for a language with none built in."""
    if corpus is None:
        return "pairs" if settings.idf == "pairs" else "glosses" if language == "english" else ()
    if not isinstance(corpus, str):
        texts = tuple(t if isinstance(t, str) else as_text(t, "A text of corpus=") for t in corpus)
        if hasattr(corpus, "columns") or not texts:
            raise StsimError("corpus= must be a list of texts, with at least one in it.")
        return texts
    if corpus not in NAMED:
        names = ", ".join(NAMED)
        raise StsimError(f"No corpus is called {corpus!r:.40}. Give a list of texts, or: {names}.")
    if corpus == "glosses" and language != "english":
        raise StsimError(
            f"The outside corpus is English, and the language is {language.title()}. "
            "Take idf from the pairs, or give a corpus of your own."
        )
    return corpus


def describe(
    pairs: int, corpus: CorpusChoice = None, settings: Settings = PAPER, language: str | None = None
) -> str:
    """Which corpus scoring this many pairs uses, as words that follow "Corpus: "."""
    language = language or settings.language
    match corpus_in_use(corpus, settings, language):
        case "pairs":
            return f"the {2 * pairs:,} texts being scored"
        case "glosses":
            return f"WordNet's {len(wordnet()):,} glosses"
        case str(name):
            return NAMED[name]
        case ():
            return f"none is built in for {language.title()}, so every term weighs the same"
        case texts:
            return f"the {len(texts):,} texts given"


def threshold_with(measure: Measure, corpus: CorpusChoice, settings: Settings = PAPER) -> float:
    """The score from which a pair is called a paraphrase, when scored with this corpus."""
    outside = measure.outside_threshold
    if outside and corpus_in_use(corpus, settings, settings.language) == "glosses":
        return outside
    return measure.threshold


def corpus_of(job: Job, rules: Rules) -> IdfCorpus:
    """One corpus for all the batches of a job."""

    def build() -> IdfCorpus:
        chosen = corpus_in_use(job.corpus, job.settings, rules.language)
        if chosen == "glosses":
            index = glosses.gloss_index(rules.stemming)
        else:
            index = _index(tuple(job.texts) if chosen == "pairs" else chosen, rules)
        pairs = len(job.texts) // 2
        return IdfCorpus(index, describe(pairs, job.corpus, job.settings, rules.language))

    return job.remember(("corpus", rules), build)


@remembered(lambda index: index.nbytes)
def _index(corpus: str | tuple[str, ...], rules: Rules) -> Index:
    """Of these texts, or of every sentence in a named set of pairs, repeats included."""
    if isinstance(corpus, str):
        from stsim_core.corpora.pair_sets import load_pair_list

        name, _, split = corpus.partition(":")
        corpus = tuple(text for pair in load_pair_list(name, split or None) for text in pair)
    return Index.of(corpus, Analyser(rules))


def word_corpus(job: Job, settings: Settings) -> IdfCorpus:
    """For the measures that use WordNet, which read English whatever the language setting."""
    return corpus_of(job, Rules.of(settings, "english"))


def word_idf(job: Job, settings: Settings, forms: Sequence[str]) -> Floats:
    """By written word. A multiword entry weighs as much as its rarest word."""
    term = analyser(job, Rules.of(settings, "english"))
    words = [[t for t in map(term.__getitem__, form.split("_")) if t] for form in forms]
    idf = iter(word_corpus(job, settings).idf([t for terms in words for t in terms]).tolist())
    return np.array([max((next(idf) for _ in terms), default=0.0) for terms in words])
