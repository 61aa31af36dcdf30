"""How alike two words are by the company that they keep in WordNet's glosses: PMI and LSA."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats, Ints
from stsim_core.lexicon import wordnet
from stsim_core.measures.glosses import gloss_index
from stsim_core.measures.measure import ratio
from stsim_core.measures.terms import Analyser, Rules, numbered

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_WORDS_AT_A_TIME = 1_000
LSA_DIMENSIONS = 128
_LSA_MIN_DF, _LSA_PASSES = 3, 3
# Islam and Inkpen's constants: how many neighbours a word has, and how much the close ones count.
_DELTA, _GAMMA = 6.5, 3

Association = Callable[[Ints], Floats]  # terms of the gloss index -> each against each, 0 to 1


def tables(association: Association, texts: Sequence[Sequence[str]]) -> Iterator[Floats]:
    """For each pair of texts, given as words: the first's (rows) against the second's."""
    index, stem = gloss_index(True), Analyser(Rules())
    lengths = [len(a) + len(b) for a, b in zip(texts[::2], texts[1::2], strict=True)]
    for batch in batches(lengths, most=_WORDS_AT_A_TIME):
        some = texts[2 * batch.start : 2 * batch.stop]
        ids, rows = numbered([[stem[word] for word in words] for words in some])
        terms, place = np.unique(index.find(ids), return_inverse=True)  # unknown ones as one
        table = association(terms)
        for first in range(0, len(rows), 2):
            a, b = rows[first], rows[first + 1]
            values = table[np.ix_(place[a], place[b])]
            values[a[:, None] == b] = 1
            yield values.clip(0, 1, out=values)


def pmi(terms: Ints) -> Floats:
    """ln(P(a, b) / P(a)P(b)), over its greatest possible value, −ln P(a, b)."""
    index = gloss_index(True)
    holds, df = index.holds[:, terms].astype(np.float32), index.df[terms].astype(float)
    together = (holds.T @ holds).tocoo()
    joint = together.data.astype(float) / len(index)
    apart = df[together.row] * df[together.col] / len(index) ** 2
    together.data = np.log(joint / apart) / -np.log(joint)
    return together.toarray()


@once(maxsize=1)
def _content() -> csr_array:
    """Glosses by terms, less the stop words."""
    index, stem = gloss_index(True), Analyser(Rules())
    holds = index.holds.tocsr().astype(np.float32)
    holds.data[np.isin(holds.indices, index.find(stem[word] for word in wordnet().smart))] = 0
    holds.eliminate_zeros()
    return holds


def second_order_pmi(terms: Ints) -> Floats:
    """SOC-PMI: how strongly each word goes with the other's closest neighbours."""
    index = gloss_index(True)
    df = index.df.astype(float)
    strength = (index.holds[:, terms].T @ _content()).astype(float)
    strength.sort_indices()
    rows = np.repeat(np.arange(len(terms)), np.diff(strength.indptr))
    expected = df[terms][rows] * df[strength.indices] / len(index)
    strength.data = np.maximum(np.log2(strength.data / expected), 0) ** _GAMMA

    beta = np.ceil(np.log(np.maximum(df[terms], 2)) ** 2 * np.log2(len(df)) / _DELTA)
    place = np.empty(len(rows))
    place[np.lexsort((-strength.data, rows))] = np.arange(len(rows)) - strength.indptr[rows]
    closest = strength.copy()
    closest.data = (place < beta[rows]) / beta[rows]
    closest.eliminate_zeros()
    one_way = (closest @ strength.T).toarray()
    both_ways = np.log1p(one_way + one_way.T)
    itself = np.diagonal(both_ways)
    return ratio(both_ways, np.sqrt(np.outer(itself, itself)))


@once(maxsize=1)
def _lsa_vectors() -> tuple[Ints, np.ndarray]:
    """Each term's row (0, which is all zeros, for a rare one), and the rows.

    A randomised SVD of the tf-idf matrix. Its seeded start is drawn by gloss and not by term, so
    that a change to a few stems does not draw another.
    """
    from scipy.sparse import diags_array

    holds = _content()
    df = np.bincount(holds.indices, minlength=holds.shape[1])
    common = np.flatnonzero(df >= _LSA_MIN_DF)
    weights = holds[:, common] @ diags_array(np.log(holds.shape[0] / df[common]))
    weights = diags_array(ratio(1, np.sqrt((weights * weights).sum(axis=1)))) @ weights
    # In slices, as the glosses' own vectors would take 60 MB.
    slices = [weights[at : at + 20_000].astype("f4") for at in range(0, holds.shape[0], 20_000)]
    draw = np.random.RandomState(0).standard_normal  # whose stream no NumPy release changes
    starts = (part.T @ draw((part.shape[0], LSA_DIMENSIONS)).astype("f4") for part in slices)
    vectors = sum(starts, np.zeros((len(common), LSA_DIMENSIONS), np.float32))
    for _ in range(_LSA_PASSES + 1):
        basis = vectors @ np.linalg.inv(np.linalg.cholesky(vectors.T @ vectors)).T
        vectors = sum((part.T @ (part @ basis) for part in slices), np.zeros_like(basis))
    squares, axes = np.linalg.eigh(basis.T @ vectors)
    vectors = vectors @ (axes / np.sqrt(squares))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    row = np.zeros(len(df), np.int32)
    row[common] = 1 + np.arange(len(common))
    return row, np.vstack([np.zeros_like(vectors[0]), vectors])


def lsa(terms: Ints) -> Floats:
    """The cosine of the two terms in the glosses' strongest dimensions."""
    row, vectors = _lsa_vectors()
    chosen = vectors[row[terms]].astype(float)
    return chosen @ chosen.T
