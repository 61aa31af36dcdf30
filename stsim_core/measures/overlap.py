"""Dice and resemblance: how much two sets of terms, or of runs of terms, overlap."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from stsim_core.base.blocks import Block, Formula, Highlights
from stsim_core.base.ragged import Floats
from stsim_core.measures.matrix_form import Against, MatrixForm, Profiles, as_profiles, dots_with
from stsim_core.measures.measure import SECOND_PAPER, Measure, Trace, ratio
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.measures.terms import Rules, analyser

Grams = dict[tuple[str, ...], int]  # a set that keeps the text's order
Fraction = Callable[[Any, Any, Any], tuple[Any, Any]]  # (shared, |A|, |B|) -> a fraction

_LENGTH = {"": 1, "bigrams": 2, "trigrams": 3}


@dataclass(frozen=True, kw_only=True)
class OverlapTrace(Trace):
    first: tuple[str, ...]
    second: tuple[str, ...]
    shared: tuple[str, ...]
    fraction: tuple[int, int]

    def blocks(self) -> list[Block]:
        shared, (top, bottom) = set(self.shared), self.fraction
        groups = (
            ("In both", self.shared, "good"),
            ("Only in Text 1", [term for term in self.first if term not in shared], "first"),
            ("Only in Text 2", [term for term in self.second if term not in shared], "second"),
        )
        return [
            *(Highlights(f"{title} ({len(terms)})", terms, role) for title, terms, role in groups),
            "Terms are what is left after the stop list, by default cut to stems.",
            Formula(f"{top} / {bottom}", self.score)
            if bottom
            else Formula("Neither text has any terms, so the score is 0."),
        ]


def dice(shared: int, a: int, b: int) -> tuple[int, int]:
    return 2 * shared, a + b


def jaccard(shared: int, a: int, b: int) -> tuple[int, int]:
    return shared, a + b - shared


def _grams(terms: tuple[str, ...], n: int) -> Grams:
    """A text of fewer than n terms is one short run, so that it still matches itself."""
    return dict.fromkeys(zip(*(terms[k:] for k in range(min(n, len(terms)))), strict=False), 1)


def _each_set(pairs: Pairs, variant: str) -> Profiles:
    terms_of = analyser(pairs.job, Rules.of(pairs.settings)).terms
    return as_profiles(_grams(terms_of(text), _LENGTH[variant]) for text in pairs.texts)


def _sets(pairs: Pairs, variant: str) -> Iterator[tuple[Grams, Grams]]:
    grams = iter(_each_set(pairs, variant))
    return zip(grams, grams, strict=True)


@dataclass(frozen=True)
class _Overlap:
    formula: Fraction

    def fraction(self, a: Grams, b: Grams) -> tuple[int, int]:
        return self.formula(len(a.keys() & b.keys()), len(a), len(b))

    def score(self, pairs: Pairs, variant: str) -> Floats:
        fractions = (self.fraction(a, b) for a, b in _sets(pairs, variant))
        return np.array([top / (bottom or 1) for top, bottom in fractions])

    def against(self, columns: Profiles, job: Job) -> Against:
        shared, sizes = dots_with(columns), np.array([*map(len, columns)])
        return lambda rows: ratio(*self.formula(shared(rows), np.c_[[*map(len, rows)]], sizes))

    def explain(self, pair: Pairs, variant: str) -> OverlapTrace:
        ((a, b),) = _sets(pair, variant)
        return OverlapTrace(
            score=float(self.score(pair, variant)[0]),
            first=tuple(map(" ".join, a)),
            second=tuple(map(" ".join, b)),
            shared=tuple(" ".join(gram) for gram in a if gram in b),
            fraction=self.fraction(a, b),
        )


DICE = Measure(
    name="dice",
    title="Dice",
    summary="The share of the two texts' terms that both of them use.",
    formula="2·|A ∩ B| / (|A| + |B|), over the two sets of terms",
    source=f"Dice 1945; {SECOND_PAPER}, section 4",
    score=_Overlap(dice).score,
    explain=_Overlap(dice).explain,
    matrix=MatrixForm(_each_set, _Overlap(dice).against),
    pace=0.03,
    any_language=True,
)

RESEMBLANCE = Measure(
    name="resemblance",
    title="Resemblance",
    summary="The share of runs of two or three terms that both texts use, so word order counts.",
    formula="|A ∩ B| / |A ∪ B|, over the two sets of runs of terms",
    source=f"Lyon et al. 2001; {SECOND_PAPER}, section 4",
    variants={"bigrams": "bigrams", "trigrams": "trigrams"},
    score=_Overlap(jaccard).score,
    explain=_Overlap(jaccard).explain,
    matrix=MatrixForm(_each_set, _Overlap(jaccard).against),
    pace=0.03,
    any_language=True,
    threshold=0.1,
)
