"""The second paper's two cosines: over term weights (tf-idf), and over corpus sentences (SVSM)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.measures.gram import gram_for
from stsim_core.measures.idf_corpus import IdfCorpus, corpus_of
from stsim_core.measures.measure import SECOND_PAPER, Measure, Trace, cosine, ratio
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.terms import Rules, analyser, count_matrix, numbered

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LINKS_SHOWN = 8


@dataclass(frozen=True)
class Term:
    term: str
    df: int  # the corpus sentences that hold it
    idf: float
    first: float  # its weight in each text's vector
    second: float


@dataclass(frozen=True, kw_only=True)
class VectorTrace(Trace):
    terms: tuple[Term, ...]
    dot: float
    norms: tuple[float, float]


@dataclass(frozen=True)
class LinkingSentence:
    """A dimension of the SVSM vectors in which neither is 0."""

    text: str
    terms: tuple[str, ...]  # the terms of the two texts that it holds
    first: float
    second: float
    share: float  # what it adds to the cosine


@dataclass(frozen=True, kw_only=True)
class SvsmTrace(VectorTrace):
    links: tuple[LinkingSentence, ...]  # those that add most
    link_count: int
    dimensions: int


@dataclass(frozen=True)
class _Weighted:
    """A batch as two matrices, pairs by terms."""

    corpus: IdfCorpus
    terms: list[str]
    first: csr_array
    second: csr_array

    @classmethod
    def of(cls, pairs: Pairs, binary: bool) -> _Weighted:
        rules = Rules.of(pairs.settings)
        corpus, terms_of = corpus_of(pairs.job, rules), analyser(pairs.job, rules).terms
        ids, texts = numbered([terms_of(text) for text in pairs.texts])
        weights = count_matrix(texts, len(ids))
        weights.data = corpus.idf(ids)[weights.indices] * (1 if binary else weights.data)
        return cls(corpus, list(ids), weights[::2], weights[1::2])

    def table(self) -> tuple[Term, ...]:
        """Of the first pair."""
        df, idf = self.corpus.df(self.terms), self.corpus.idf(self.terms)
        columns = df, idf, self.first.toarray()[0], self.second.toarray()[0]
        return tuple(map(Term, self.terms, *(column.tolist() for column in columns)))


Products = tuple[Floats, Floats, Floats]  # by pair: V1·V2, V1·V1, V2·V2


def _dots(a: csr_array, b: csr_array) -> Floats:
    return np.asarray((a * b).sum(axis=1), float)


def _term_products(w: _Weighted) -> Products:
    return _dots(w.first, w.second), _dots(w.first, w.first), _dots(w.second, w.second)


def _sentence_products(pairs: Pairs, w: _Weighted) -> Products:
    """A text's vector is B·x, so V1·V2 = x·(BᵀB)·y: only the terms' Gram matrix is needed."""
    from scipy.sparse import vstack

    x, y = vstack([w.first, w.first, w.second]), vstack([w.second, w.first, w.second])
    dot, first, second = gram_for(pairs, w.corpus, w.terms).products(x, y, w.terms).reshape(3, -1)
    return dot, first, second


def tfidf(pairs: Pairs, variant: str = "") -> Floats:
    return cosine(*_term_products(_Weighted.of(pairs, binary=False)))


def svsm(pairs: Pairs, variant: str = "") -> Floats:
    return cosine(*_sentence_products(pairs, _Weighted.of(pairs, binary=True)))


def _trace(w: _Weighted, products: Products) -> VectorTrace:
    dot, first, second = (float(values[0]) for values in products)
    return VectorTrace(
        score=float(cosine(*products)[0]),
        corpus=w.corpus.description,
        terms=w.table(),
        dot=dot,
        norms=(first**0.5, second**0.5),
    )


def explain_tfidf(pair: Pairs, variant: str = "") -> VectorTrace:
    w = _Weighted.of(pair, binary=False)
    return _trace(w, _term_products(w))


def explain_svsm(pair: Pairs, variant: str = "") -> SvsmTrace:
    w = _Weighted.of(pair, binary=True)
    trace = _trace(w, _sentence_products(pair, w))
    index = w.corpus.index
    holds = index.holds[:, index.find(w.terms)].tocsr()
    v1, v2 = holds @ w.first.toarray()[0], holds @ w.second.toarray()[0]
    shares = ratio(v1 * v2, trace.norms[0] * trace.norms[1])
    linking, links = np.flatnonzero(shares), []
    for row in linking[np.argsort(-shares[linking], kind="stable")[:_LINKS_SHOWN]].tolist():
        held = tuple(w.terms[column] for column in holds[[row]].indices)
        links.append(LinkingSentence(index.text(row), held, v1[row], v2[row], shares[row]))
    return SvsmTrace(
        **vars(trace), links=tuple(links), link_count=len(linking), dimensions=len(index)
    )


SVSM = Measure(
    name="svsm",
    title="SVSM",
    family="Terms",
    summary="Describes each text by the corpus sentences that share its terms, so two texts can be "
    "alike without a word in common.",
    formula="cos(V1, V2), where V[i] = Σ idf(t) over the text's terms t in corpus sentence i",
    source=f"{SECOND_PAPER}, section 3",
    score=svsm,
    explain=explain_svsm,
    uses_corpus=True,
    any_language=True,
    threshold=0.7,
)

TFIDF = Measure(
    name="tfidf",
    title="Tf-idf",
    family="Terms",
    summary="Counts the terms that the texts share, and gives rare terms more weight.",
    formula="cos(V1, V2), where V[t] = count(t) · idf(t) and idf(t) = ln(N / df(t))",
    source=f"Salton et al. 1975; “vector-based (A)” in {SECOND_PAPER}",
    score=tfidf,
    explain=explain_tfidf,
    uses_corpus=True,
    any_language=True,
    threshold=0.4,
)
