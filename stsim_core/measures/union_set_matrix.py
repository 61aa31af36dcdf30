"""The union-set cosine of every text with every other.

With B the binary text-by-item matrix, M[item, text] an item's best match in a text, and S = B·Bᵀ,
the dot products are B·M + (B·M)ᵀ − S, and the squared lengths B·M² + sizes − S.
"""

from itertools import pairwise

import numpy as np

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.engine.word_measures import similarity_table
from stsim_core.measures.matrix_form import Against, Profiles, Vocabulary, as_profiles
from stsim_core.measures.pairs import Job, Pairs

_CELLS = 1_000_000  # of M at a time


def item_sets(texts: Pairs, variant: str = "") -> Profiles:
    """Each text's (written word, sense) items."""
    content, words = texts.reading.content, texts.reading.words
    forms = (words[token].form for token in content.values.tolist())
    items = list(zip(forms, texts.sense[content.values].tolist(), strict=True))
    return as_profiles(dict.fromkeys(items[a:b], 1) for a, b in pairwise(content.starts.tolist()))


def cosines_against(measure: str, columns: Profiles, job: Job) -> Against:
    theirs = Vocabulary(columns)
    right = theirs.matrix(columns)
    right_sets, holders = Ragged(right.indptr, right.indices), right.T.tocsr()
    senses, sense_of = np.unique(np.array([s for _, s in theirs], int), return_inverse=True)
    step = _CELLS // max(*right.shape, 1) + 1

    def scores(rows: Profiles) -> Floats:
        ours = Vocabulary(rows)
        items, left = list(ours), ours.matrix(rows)
        dot, second = np.zeros((2, len(rows), len(columns)))
        in_rows = np.zeros((len(rows), len(theirs)))  # their items' best matches in each row
        for at in range(0, len(items), step):
            some, holds = items[at : at + step], left[:, at : at + step]
            table = similarity_table(
                [sense for _, sense in some], senses, measure, job.settings, entries=True
            ).take(sense_of, axis=1)
            for row, item in zip(table, some, strict=True):
                if item in theirs:  # even one that WordNet lacks matches itself
                    row[theirs[item]] = 1
            np.maximum(in_rows, _best(Ragged(holds.indptr, holds.indices), table), out=in_rows)
            in_columns = np.ascontiguousarray(_best(right_sets, np.ascontiguousarray(table.T)).T)
            dot += holds @ in_columns
            second += holds @ in_columns**2
        shared = (theirs.matrix(rows) @ holders).toarray()
        dot += (right @ in_rows.T).T - shared
        second += right_sets.sizes - shared
        second *= (right @ in_rows.T**2).T + np.diff(left.indptr)[:, None] - shared
        return np.minimum(dot / np.sqrt(np.maximum(second, 1)), 1)  # only an empty set is below 1

    return scores


def _best(sets: Ragged, table: Floats) -> Floats:
    """For each set, the maximum over its items' rows of the table."""
    best, order = np.zeros((len(sets), table.shape[1])), np.argsort(-sets.sizes, kind="stable")
    starts = sets.starts[order]
    for place in range(sets.sizes.max(initial=0)):
        longer = best[: np.count_nonzero(sets.sizes > place)]
        np.maximum(longer, table[sets.values[starts[: len(longer)] + place]], out=longer)
    return best[np.argsort(order)]
