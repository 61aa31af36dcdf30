"""How a measure scores every text against every other at once, without going pair by pair."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.ragged import Floats, starts_of
from stsim_core.measures.pairs import Job, Pairs

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Profiles = NDArray[Any]  # a row for each text: all that a measure needs to know of it
Against = Callable[[Profiles], Floats]  # some texts (rows) against those that it was made for
Bag = Mapping[Any, float]  # a text's terms or items, each with its weight


@dataclass(frozen=True)
class MatrixForm:
    """Each text is read once, and then a block of scores is a product of matrices."""

    profiles: Callable[[Pairs, str], Profiles]  # (a batch of texts, in no pairs; variant)
    against: Callable[[Profiles, Job], Against]
    pace: float = 20  # rough CPU nanoseconds for a score
    has_stop_list: bool = True  # without one, no text is read again with its stop words kept


def as_profiles(each: Iterable[Any]) -> Profiles:
    return np.fromiter(each, object)


def as_bags(weights: csr_array, terms: Sequence[str], factors: Floats) -> Profiles:
    """Each row of a text-by-term matrix, multiplied by its factor."""
    scaled = (weights.data * np.repeat(factors, np.diff(weights.indptr))).tolist()
    entries = list(zip(map(terms.__getitem__, weights.indices.tolist()), scaled, strict=True))
    return as_profiles(dict(entries[a:b]) for a, b in pairwise(weights.indptr.tolist()))


class Vocabulary(dict[Any, int]):
    """A column for each term of some bags.

    >>> Vocabulary([{"cat": 1}, {"dog": 1}]).matrix([{"dog": 2, "wolf": 1}]).toarray()
    array([[0., 2.]])
    """

    def __init__(self, bags: Iterable[Bag]) -> None:
        super().__init__((term, n) for n, term in enumerate(dict.fromkeys(chain(*bags))))

    def matrix(self, bags: Iterable[Bag]) -> csr_array:
        """A row for each bag, without the terms that have no column."""
        from scipy.sparse import csr_array

        rows = [{self[t]: weight for t, weight in bag.items() if t in self} for bag in bags]
        weights = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
        places = np.fromiter(chain.from_iterable(rows), np.intp), starts_of([*map(len, rows)])
        return csr_array((weights, *places), (len(rows), len(self)))


def dots_with(columns: Iterable[Bag]) -> Callable[[Iterable[Bag]], Floats]:
    """A function for the dot products of any bags (rows) with these."""
    terms = Vocabulary(columns := list(columns))
    holders = terms.matrix(columns).T.tocsr()
    return lambda rows: (terms.matrix(rows) @ holders).toarray()
