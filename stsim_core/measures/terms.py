"""From a text to its terms, and from many texts to a document-by-term matrix."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Ints, Ragged, starts_of
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN, is_negated, written_form
from stsim_core.measures.pairs import Job
from stsim_core.text.stop_words import stop_words

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array


@dataclass(frozen=True)
class Rules:
    """What counts as a term."""

    stemming: bool = True
    language: str = "english"
    stop: frozenset[str] = frozenset()
    contractions: bool = True  # those in n't, which go with any stop list

    @classmethod
    def of(cls, settings: Settings, language: str | None = None) -> Rules:
        language = language or settings.language
        stop = stop_words(settings) if language == "english" else frozenset()
        return cls(settings.stemming, language, stop | settings.drop, settings.stop_list == "none")


class Analyser(dict[str, str]):
    """Token -> term, or "" for a token that is dropped. A stemmer must stay in one thread."""

    def __init__(self, rules: Rules) -> None:
        from snowballstemmer import stemmer

        self.rules = rules
        self.stem = stemmer(rules.language).stemWord if rules.stemming else str
        self._texts: dict[str, tuple[str, ...]] = {}

    def __missing__(self, token: str) -> str:
        form = written_form(token)
        dropped = form in self.rules.stop or (is_negated(form) and not self.rules.contractions)
        term = self[token] = "" if dropped else self.stem(form) or form
        return term

    def terms(self, text: str) -> tuple[str, ...]:
        """In order, with repeats."""
        if text not in self._texts:
            self._texts[text] = tuple(filter(None, map(self.__getitem__, TOKEN.findall(text))))
        return self._texts[text]


def analyser(job: Job, rules: Rules) -> Analyser:
    return job.remember(("analyser", rules), lambda: Analyser(rules))


def count_matrix(documents: Ragged, width: int) -> csr_array:
    """How often each document (row) holds each term number."""
    from scipy.sparse import csr_array

    ones, columns = np.ones(len(documents.values), np.float32), documents.values.astype(np.int32)
    counts = csr_array((ones, columns, documents.starts.astype(np.int32)), (len(documents), width))
    counts.sum_duplicates()
    return counts


def numbered(documents: Sequence[Sequence[str]]) -> tuple[dict[str, int], Ragged]:
    """The terms numbered in order of first use, and each document as those numbers."""
    every = list(chain.from_iterable(documents))
    ids = {term: number for number, term in enumerate(dict.fromkeys(every))}
    values = np.fromiter(map(ids.__getitem__, every), np.int32, len(every))
    return ids, Ragged(starts_of([len(document) for document in documents]), values)


class Index:
    """Which documents hold which terms. One extra, empty, last column stands for any other term."""

    def __init__(
        self, ids: dict[str, int], documents: Callable[[], Ragged], text: Callable[[int], str]
    ) -> None:
        self.ids, self._documents, self.text = ids, documents, text
        every = documents()
        self.size, self.occurrences = len(every), np.bincount(every.values, minlength=len(ids) + 1)
        self.nbytes = 150 * len(ids) + 9 * len(every.values)

    @classmethod
    def of(cls, texts: Sequence[str], analyser: Analyser) -> Index:
        ids, documents = numbered([analyser.terms(text) for text in texts])
        index = cls(ids, lambda: documents, texts.__getitem__)
        index.nbytes += sum(map(sys.getsizeof, texts))
        return index

    def __len__(self) -> int:
        return self.size

    @cached_property
    def holds(self) -> csc_array:
        """True or false, by document and term."""
        return count_matrix(self._documents(), len(self.ids) + 1).astype(bool).tocsc()

    @cached_property
    def df(self) -> Ints:
        """By term: the number of documents that hold it."""
        return np.diff(self.holds.indptr)

    def find(self, terms: Iterable[str]) -> Ints:
        other = len(self.ids)
        return np.array([self.ids.get(term, other) for term in terms], np.intp)
