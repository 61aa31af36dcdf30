"""Ramage et al.: a random walk over WordNet from each text's words, and how alike the two are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.blocks import (
    FIRST,
    SECOND,
    Amount,
    Block,
    Formula,
    Inline,
    Listing,
    SenseName,
    adding_up,
)
from stsim_core.base.ragged import Floats, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import graph
from stsim_core.measures.idf_corpus import word_corpus, word_idf
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.terms import count_matrix, numbered
from stsim_core.text.words import Word

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RETURN = 0.1  # the chance, at each step, of going back to the text's own words
STEPS = 8
FLOOR = 2e-4  # a word's weight stops where it could not send this much along each link
_UNKNOWN = 0.25  # about what a known word's walk keeps at its own senses
_UNSEEN = 0.1  # added to each sense's count in SemCor
_WORDS_AT_A_TIME, _PAIRS_AT_A_TIME, _PLACES_SHOWN = 200, 50, 10


@dataclass(frozen=True)
class Place:
    sense: str  # or a word that WordNet lacks
    gloss: str  # empty for such a word
    first: float  # the share of its time that each walk spends here
    second: float
    share: float  # what that adds to the score


@dataclass(frozen=True, kw_only=True)
class WalkTrace(Trace):
    places: tuple[Place, ...]  # those that add most
    reached: tuple[int, int, int]  # how many senses each walk reaches, and both

    def blocks(self) -> list[Block]:
        most = max((max(place.first, place.second) for place in self.places), default=0)
        shares, others = [place.share for place in self.places], self.reached[2] - len(self.places)
        *adds, rest = adding_up([*shares, max(self.score - sum(shares), 0)], 3)
        rows: list[tuple[Inline, ...]] = [
            (
                SenseName(place.sense) if place.gloss else f"{place.sense} (not in WordNet)",
                Amount(f"{100 * place.first:.3f}", place.first / most, "first"),
                Amount(f"{100 * place.second:.3f}", place.second / most, "second"),
                f"{share:.3f}",
            )
            for place, share in zip(self.places, adds, strict=True)
        ]
        rows += [(f"The other {others:,} that both reach", "", "", f"{rest:.3f}")] * bool(others)
        caption = "The percentage of its time that each walk spends at a sense."
        caption += " The walks reach {:,} and {:,} senses.".format(*self.reached)
        head = ("Sense", FIRST, SECOND, "Adds")
        return [
            Listing("Senses", head, rows, caption, empty="The two walks never meet."),
            Formula("Sum over all senses", self.score),
        ]


def _scaled(rows: csr_array, sizes: Floats) -> csr_array:
    rows = rows.astype(float)
    rows.data /= np.repeat(np.where(sizes > 0, sizes, 1), np.diff(rows.indptr))
    return rows


def _shares(rows: csr_array) -> csr_array:
    return _scaled(rows, rows.sum(axis=1, dtype=float))


def _from_words(words: Sequence[Word]) -> csr_array:
    """A row for each word: where a walk from its senses spends its time.

    A word that WordNet lacks leads nowhere, and has a column of its own after the senses.
    """
    from scipy.sparse import csr_array, diags_array, hstack, vstack

    wn, entries = wordnet(), Ragged.of([word.entries for word in words])
    at = wn.lemmas.senses.positions(entries.values)
    places = entries.rows[at.rows], wn.lemmas.senses.values[at.values]
    seeds = csr_array((wn.entry_counts[at.values] + _UNSEEN, places), (len(words), len(wn)))
    seeds, steps, blocks = _shares(seeds), [(1 - RETURN) ** k for k in range(STEPS + 1)], []
    for first in range(0, len(words) or 1, _WORDS_AT_A_TIME):
        walked = graph().walk(seeds[first : first + _WORDS_AT_A_TIME], steps, FLOOR)
        blocks.append(_shares(walked).sorted_indices())
    visits = vstack(blocks, "csr")
    return hstack([visits, diags_array(_UNKNOWN * (entries.sizes == 0), format="csr")], "csr")


@dataclass(frozen=True)
class _Walks:
    """A walk is linear in where it starts, so a text's is the tf-idf mix of its words' walks."""

    forms: list[str]
    weights: csr_array  # texts by words
    from_words: csr_array

    @classmethod
    def of(cls, pairs: Pairs) -> _Walks:
        def work() -> _Walks:
            texts = [[p.words[i] for i in p.content] for p in pairs.read(settings).passages]
            words = {word.form: word for text in texts for word in text}
            ids, rows = numbered([[word.form for word in text] for text in texts])
            weights = count_matrix(rows, len(ids))
            weights.data = weights.data * word_idf(pairs.job, settings, list(ids))[weights.indices]
            return cls(list(ids), weights, _from_words([words[form] for form in ids]))

        settings = replace(pairs.settings, use_pos=None)  # one written word, one walk
        return pairs.remember("walks", work)

    def between(self, first: int, end: int) -> tuple[csr_array, csr_array]:
        """The two walks of each of these pairs."""
        walks = _shares(self.weights[2 * first : 2 * end] @ self.from_words)
        return walks[::2], walks[1::2]


# Each comparison is a sum over the senses that both walks reach; these give its terms.


def cosine(p: csr_array, q: csr_array) -> csr_array:
    p, q = (_scaled(walk, np.sqrt((walk * walk).sum(axis=1))) for walk in (p, q))
    return p * q


def dice(p: csr_array, q: csr_array) -> csr_array:
    return p.minimum(q)


def jensen_shannon(p: csr_array, q: csr_array) -> csr_array:
    """The terms of 1 − JS, in bits."""
    terms = p + 1j * q  # which sets the two walks' values side by side
    terms.data[terms.data.real * terms.data.imag == 0] = 0
    terms.eliminate_zeros()
    a, b = terms.data.real, terms.data.imag
    terms.data = (a * np.log2(1 + b / a) + b * np.log2(1 + a / b)) / 2
    return terms


_TERMS: dict[str, Callable[[csr_array, csr_array], csr_array]] = {
    "cosine": cosine,
    "dice": dice,
    "js": jensen_shannon,
}


def score(pairs: Pairs, variant: str) -> Floats:
    walks = _Walks.of(pairs)
    sums = [
        _TERMS[variant](*walks.between(first, first + _PAIRS_AT_A_TIME)).sum(axis=1)
        for first in range(0, len(pairs), _PAIRS_AT_A_TIME)
    ]
    return np.minimum(np.concatenate(sums), 1)


def explain(pair: Pairs, variant: str) -> WalkTrace:
    wn, walks = wordnet(), _Walks.of(pair)
    p, q = walks.between(0, 1)
    terms = _TERMS[variant](p, q)

    def place(column: int) -> Place:
        known = column < len(wn)
        return Place(
            wn.names[column] if known else walks.forms[column - len(wn)],
            wn.gloss(column) if known else "",
            *(float(row[0, column]) for row in (p, q, terms)),
        )

    best = terms.indices[np.lexsort((terms.indices, -terms.data))[:_PLACES_SHOWN]]
    return WalkTrace(
        score=float(score(pair, variant)[0]),
        corpus=word_corpus(pair.job, pair.settings).description,
        places=tuple(map(place, best.tolist())),
        reached=(p.nnz, q.nnz, terms.nnz),
    )


WALK = Measure(
    name="walk",
    title="Random walk",
    summary="Wanders along WordNet's links from each text's words, and compares where the two "
    "walks spend their time.",
    formula="cos(p, q), Σ min(p, q) or 1 − JS(p, q), where p = 0.1 · words + 0.9 · p · links",
    source="Ramage, Rafferty and Manning 2009",
    variants={"cosine": "cosine", "dice": "Dice", "js": "Jensen–Shannon"},
    score=score,
    explain=explain,
    pace=1.4,
    uses_corpus=True,
    slow=True,
)
