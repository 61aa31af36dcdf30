"""Each text's nearest texts, and the pairs that reach a threshold."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby
from math import isnan
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.collections.score_blocks import ReadTexts, Scorer
from stsim_core.corpora.text_rows import TextCollection

MOST_PAIRS = 5_000_000


class NearestTexts(NamedTuple):
    """A row for each text, with the best first. Of equals the earlier is first, and NaN is last."""

    texts: Ints  # their places among the distinct texts
    scores: Floats

    @classmethod
    def joined(cls, parts: Iterable["NearestTexts"]) -> "NearestTexts":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def ranked(cls, index: Ints, scores: Floats) -> "NearestTexts":
        order = np.lexsort((index, -scores))
        return cls(np.take_along_axis(index, order, 1), np.take_along_axis(scores, order, 1))

    def rows(self, texts: TextCollection, at: int) -> Iterator[tuple[int, float]]:
        """One text's neighbours as rows of the collection, repeats among them, with scores."""
        scored = zip(self.texts[at].tolist(), self.scores[at].tolist(), strict=True)
        for score, equals in groupby(scored, itemgetter(1)):
            if not isnan(score):
                yield from (
                    (int(row), score) for row in merge(*(texts.rows_of[i] for i, _ in equals))
                )


class Links(NamedTuple):
    """Pairs of texts."""

    first: Ints
    second: Ints
    scores: Floats

    @classmethod
    def joined(cls, parts: Iterable["Links"]) -> "Links":
        found, count = [cls(np.zeros(0, int), np.zeros(0, int), np.zeros(0))], 0
        for part in parts:
            found.append(part)
            check_pairs(count := count + len(part.first))
        return cls(*map(np.concatenate, zip(*found, strict=True)))

    def only(self, which: Ints | Bools) -> "Links":
        return Links(self.first[which], self.second[which], self.scores[which])

    def between_rows(self, texts: TextCollection) -> "Links":
        """Each pair once, for every two rows that hold its texts, with the earlier row first."""
        low, high = np.sort(self[:2], axis=0)
        links = self.only(np.unique(low * len(texts) + high, return_index=True)[1])
        sizes = texts.rows_of.sizes
        check_pairs(int(sizes[links.first] @ sizes[links.second]) // 2)
        first = texts.rows_of.take(links.first)
        second = texts.rows_of.take(links.second[first.rows])
        link, a, b = first.rows[second.rows], first.values[second.rows], second.values
        pairs = Links(np.minimum(a, b), np.maximum(a, b), links.scores[link])
        return pairs.only((a < b) | (links.first != links.second)[link])

    def components(self, size: int) -> Ints:
        """By text: a number that it shares with those that a chain of links joins it to."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        graph = coo_array((np.ones(len(self.first), bool), self[:2]), (size, size))
        return np.asarray(connected_components(graph, directed=False)[1])


def check_pairs(count: int) -> None:
    if count > MOST_PAIRS:
        raise StsimError(
            f"More than {MOST_PAIRS:,} pairs reach the threshold. Raise it, or use the command "
            "stsim duplicates, which gives groups in place of pairs."
        )


def best_of(scorer: Scorer, columns: ReadTexts, count: int, rows: ReadTexts) -> NearestTexts:
    index, scores = np.zeros((len(rows), count), np.int32), np.zeros((len(rows), count))
    each_row = (row for block in scorer.blocks(columns, rows) for row in block)
    for at, row in enumerate(each_row):
        worse = np.fmin(-row, np.inf)  # NaN is the worst
        near = np.flatnonzero(worse <= np.partition(worse, count - 1)[count - 1])
        index[at] = near[np.argsort(worse[near], kind="stable")[:count]]
        scores[at] = row[index[at]]
    return NearestTexts(index, scores)


def reaching(scorer: Scorer, texts: ReadTexts, least: float, spanning: bool, rows: slice) -> Links:
    """The pairs that some of the texts make with themselves and later ones.

    With `spanning`, only as many as join the same groups, and those without their scores.
    """
    found, done = [], rows.start
    for block in scorer.blocks(texts[rows.start :], texts[rows]):
        first, second = np.nonzero(np.triu(block >= least, done - rows.start))
        found.append(Links(first + done, second + rows.start, block[first, second]))
        if spanning:
            found = [_spanning(Links.joined(found), len(texts))]
        check_pairs(sum(len(links.first) for links in found))
        done += len(block)
    return Links.joined(found)


def _spanning(links: Links, size: int) -> Links:
    group = links.components(size)
    heads = np.unique(group, return_index=True)[1][group]
    others = np.flatnonzero(heads != np.arange(size))
    return Links(heads[others], others, np.full(len(others), np.nan))
