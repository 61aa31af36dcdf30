"""BᵀB: for each two terms, the number of corpus sentences that hold both."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.measures.idf_corpus import IdfCorpus
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.terms import Rules, analyser, numbered

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_MOST_FOR_A_JOB = 10_000_000  # pairs of terms within a text, summed over the texts


class Gram:
    def __init__(self, corpus: IdfCorpus, terms: Sequence[str]) -> None:
        from scipy.sparse import diags_array, triu

        self.ids = {term: number for number, term in enumerate(terms)}
        gram = diags_array((corpus.df(terms) == 0).astype(np.float32), format="csr")
        holds = corpus.index.holds[:, corpus.index.find(terms)]
        gram += holds.T @ holds
        gram = triu(gram, format="csr")  # it is symmetric
        gram.sort_indices()
        self.cells = Ragged(gram.indptr, gram.indices).rows << 32 | gram.indices
        self.counts = gram.data

    def at(self, rows: Ints, columns: Ints) -> Floats:
        # In order, the searches stay in the processor's cache.
        cells = np.minimum(rows, columns) << 32 | np.maximum(rows, columns)
        wanted, back = np.unique(cells, return_inverse=True)
        found = np.searchsorted(self.cells, wanted)  # never past the end, which is on the diagonal
        return (self.counts[found] * (self.cells[found] == wanted))[back]

    def products(self, a: csr_array, b: csr_array, terms: Sequence[str]) -> Floats:
        """x·(BᵀB)·y for each row x of `a` and y of `b`, whose columns are `terms`."""
        ids = np.array([self.ids[term] for term in terms], np.int64)
        row = Ragged(a.indptr, a.indices).rows
        partners = Ragged(b.indptr, b.indices).positions(row)
        i, j = partners.rows, partners.values
        parts = a.data[i] * b.data[j] * self.at(ids[a.indices][i], ids[b.indices][j])
        return np.bincount(row[i], parts, a.shape[0]).astype(float)


def gram_for(pairs: Pairs, corpus: IdfCorpus, terms: Sequence[str]) -> Gram:
    """One for the whole job, as each costs a pass over the corpus, unless it would be huge."""
    job, rules = pairs.job, Rules.of(pairs.settings)

    def for_the_job() -> Gram | None:
        ids, texts = numbered([analyser(job, rules).terms(text) for text in job.texts])
        return Gram(corpus, list(ids)) if texts.sizes @ texts.sizes <= _MOST_FOR_A_JOB else None

    shared = len(job.texts) > len(pairs.texts) and job.remember(("gram", rules), for_the_job)
    return shared or Gram(corpus, terms)
