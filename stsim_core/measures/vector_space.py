"""The second paper's two cosines: over term weights (tf-idf), and over corpus sentences (SVSM)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.blocks import FIRST, SECOND, Amount, Beside, Block, Formula, Listing
from stsim_core.base.ragged import Floats
from stsim_core.measures.idf_corpus import IdfCorpus, corpus_of
from stsim_core.measures.matrix_form import (
    Against,
    MatrixForm,
    Profiles,
    Vocabulary,
    as_bags,
    dots_with,
)
from stsim_core.measures.measure import SECOND_PAPER, Measure, Trace, cosine, ratio
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.measures.terms import Rules, analyser, count_matrix, numbered

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LINKS_SHOWN = 8
_ENTRIES_AT_A_TIME = 500_000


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

    def blocks(self) -> list[Block]:
        return [self._terms("The two vectors, shared terms first."), self._cosine()]

    def _terms(self, caption: str) -> Listing:
        most = max((max(term.first, term.second) for term in self.terms), default=0) or 1
        rows = [
            (
                t.term,
                f"{t.df:,}",
                f"{t.idf:.2f}",
                Amount(f"{t.first:.2f}", t.first / most, "first"),
                Amount(f"{t.second:.2f}", t.second / most, "second"),
            )
            for t in sorted(self.terms, key=lambda term: -term.first * term.second)
        ]
        caption += " Idf (inverse document frequency) is higher the fewer sentences hold the term."
        return Listing("Terms", ("Term", "Sentences", "Idf", FIRST, SECOND), rows, caption)

    def _cosine(self) -> Formula:
        if not all(self.norms):
            return Formula("One text has no term with any weight, so the score is 0.")
        text, values = "V1·V2 / (|V1| × |V2|) = {} / ({} × {})", (self.dot, *self.norms)
        return Formula.of(text, values, lambda dot, a, b: dot / (a * b or 1), self.score)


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

    def blocks(self) -> list[Block]:
        head = ("Corpus sentence", "Terms in it", "V1", "V2", "Adds")
        rows = [
            (s.text, ", ".join(s.terms), f"{s.first:.1f}", f"{s.second:.1f}", f"{s.share:.3f}")
            for s in self.links
        ]
        count = (
            f"{self.link_count:,} of the corpus's {self.dimensions:,} sentences hold a term of "
            "each text, and so link the two."
        )
        caption = "A term's vector has a 1 for each corpus sentence that holds it."
        if not all(term.df for term in self.terms):
            caption += " A term that none holds counts as a sentence of its own."
        links = Listing("Linking sentences", head, rows, f"{count} These add most.", count)
        return [Beside(self._terms(caption), links), self._cosine()]


@dataclass(frozen=True)
class _Weighted:
    """A batch as two matrices, pairs by terms."""

    corpus: IdfCorpus
    terms: list[str]
    first: csr_array
    second: csr_array

    @classmethod
    def of(cls, pairs: Pairs, binary: bool, paired: bool = True) -> _Weighted:
        """Unless `paired`, each text stands against itself."""
        rules = Rules.of(pairs.settings)
        corpus, terms_of = corpus_of(pairs.job, rules), analyser(pairs.job, rules).terms
        ids, texts = numbered([terms_of(text) for text in pairs.texts])
        weights = count_matrix(texts, len(ids))
        weights.data = corpus.idf(ids)[weights.indices] * (1 if binary else weights.data)
        sides = (weights[::2], weights[1::2]) if paired else (weights, weights)
        return cls(corpus, list(ids), *sides)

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


def _holders(w: _Weighted) -> csr_array:
    """Bᵀ, the term vectors: by term and sentence, with one more sentence for each unheld term."""
    from scipy.sparse import eye_array, hstack

    index, df = w.corpus.index, w.corpus.df(w.terms)
    own_sentences = eye_array(len(df), format="csr")[:, df == 0]
    return hstack([index.holds[:, index.find(w.terms)].T, own_sentences], "csr", complex)


def _sentence_products(w: _Weighted) -> Products:
    """A text's vector is x·Bᵀ."""
    holders, df = _holders(w), w.corpus.df(w.terms)
    both = w.first + 1j * w.second  # so that one product sets V1 and V2 side by side
    entries = np.minimum(both.astype(bool) @ np.maximum(df, 1), holders.shape[1])
    products = np.zeros((3, len(entries)))
    for some in batches(entries.tolist(), most=_ENTRIES_AT_A_TIME):
        vectors = both[some] @ holders
        v1, v2, filled = vectors.data.real, vectors.data.imag, np.diff(vectors.indptr) > 0
        for sums, terms in zip(products[:, some], (v1 * v2, v1 * v1, v2 * v2), strict=True):
            sums[filled] = np.add.reduceat(terms, vectors.indptr[:-1][filled])
    return products[0], products[1], products[2]


def tfidf(pairs: Pairs, variant: str = "") -> Floats:
    return cosine(*_term_products(_Weighted.of(pairs, binary=False)))


def svsm(pairs: Pairs, variant: str = "") -> Floats:
    return cosine(*_sentence_products(_Weighted.of(pairs, binary=True)))


def _tfidf_profiles(texts: Pairs, variant: str) -> Profiles:
    w = _Weighted.of(texts, binary=False, paired=False)
    return as_bags(w.first, w.terms, ratio(1, _dots(w.first, w.first) ** 0.5))


def _tfidf_against(columns: Profiles, job: Job) -> Against:
    dots = dots_with(columns)
    return lambda rows: np.minimum(dots(rows), 1)


def _svsm_profiles(texts: Pairs, variant: str) -> Profiles:
    w = _Weighted.of(texts, binary=True, paired=False)
    return as_bags(w.first, w.terms, ratio(1, _sentence_products(w)[0] ** 0.5))


def _svsm_against(columns: Profiles, job: Job) -> Against:
    """x·Bᵀ·B·yᵀ needs no vector of sentences, only how many of them hold each two terms."""
    index, theirs = corpus_of(job, Rules.of(job.settings)).index, Vocabulary(columns)
    right, sentences = theirs.matrix(columns).T.tocsr(), index.holds[:, index.find(theirs)].tocsr()

    def scores(rows: Profiles) -> Floats:
        ours = Vocabulary(rows)
        together = index.holds[:, index.find(ours)].T.astype(float) @ sentences
        together = together.maximum(theirs.matrix({term: 1} for term in ours))  # own sentences
        return np.minimum((ours.matrix(rows) @ together).toarray() @ right, 1)

    return scores


def _trace(w: _Weighted, products: Products) -> VectorTrace:
    dot, first, second = (float(values[0]) for values in products)
    return VectorTrace(
        score=float(cosine(*products)[0]),
        corpus=w.corpus.description,
        terms=w.table(),
        dot=dot,
        norms=(first**0.5, second**0.5),
    )


def term_vectors(pair: Pairs) -> Floats:
    """A column for each of the trace's terms, written out in full: for a small corpus only."""
    w = _Weighted.of(pair, binary=True)
    return np.asarray(_holders(w).real.toarray().T, float)


def explain_tfidf(pair: Pairs, variant: str = "") -> VectorTrace:
    w = _Weighted.of(pair, binary=False)
    return _trace(w, _term_products(w))


def explain_svsm(pair: Pairs, variant: str = "") -> SvsmTrace:
    w = _Weighted.of(pair, binary=True)
    trace = _trace(w, _sentence_products(w))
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
    summary="Describes each text by the corpus sentences that share its terms, so two texts can be "
    "alike without a word in common.",
    formula="cos(V1, V2), where V[i] = Σ idf(t) over the text's terms t in corpus sentence i",
    source=f"{SECOND_PAPER}, section 3",
    score=svsm,
    explain=explain_svsm,
    matrix=MatrixForm(_svsm_profiles, _svsm_against),
    uses_corpus=True,
    any_language=True,
    threshold=0.7,
    outside_threshold=0.37,  # the best on MSRP's training split
    pace=0.07,
)

TFIDF = Measure(
    name="tfidf",
    title="Tf-idf",
    summary="Counts the terms that the texts share, and gives rare terms more weight.",
    formula="cos(V1, V2), where V[t] = count(t) · idf(t) and idf(t) = ln(N / df(t))",
    source=f"Salton et al. 1975; “vector-based (A)” in {SECOND_PAPER}",
    score=tfidf,
    explain=explain_tfidf,
    matrix=MatrixForm(_tfidf_profiles, _tfidf_against),
    uses_corpus=True,
    any_language=True,
    threshold=0.4,
    pace=0.03,
)
