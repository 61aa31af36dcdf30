"""What the fitted measures know about a word, and about two words, besides their vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.measures.glosses import gloss_index
from stsim_core.measures.sts import spelling_table
from stsim_core.measures.terms import Analyser
from stsim_core.text.passage import Passage

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_NUMBERS = """
    zero two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million billion
"""
_NEGATIONS = "not no never nobody nothing none neither nor cannot without"
_LINKS = {
    "opposites": ("!",),
    "one is a kind of the other": ("@", "@i", "~", "~i"),
    "related forms": ("+", "\\", "&", "$", "^"),
}
_SPELLED_ALIKE = 0.3


@dataclass(frozen=True)
class Words:
    """One text's words, in order."""

    forms: list[str]
    stems: list[str]
    kinds: dict[str, Floats]  # by word; all but idf are 0 or 1

    @classmethod
    def of(cls, passage: Passage, stem: Analyser) -> Words:
        forms = [word.form for word in passage.words]
        stems, index = [stem[form] for form in forms], gloss_index(True)
        numbers, negations = _NUMBERS.split(), _NEGATIONS.split()
        capital = np.array([passage.text[start].isupper() for start, _ in passage.spans], bool)
        # The first word has its capital anyway, and so has every word of a headline.
        name = capital & (np.arange(len(forms)) > 0) & (capital.sum() <= 0.6 * len(forms))
        kinds = {
            "idf": np.log(len(index) / np.maximum(index.df[index.find(stems)], 1)),
            "function word": ~np.isin(np.arange(len(forms)), passage.content),
            "number": [form in numbers or any(map(str.isdigit, form)) for form in forms],
            "negation": [word.negated or word.form in negations for word in passage.words],
            "name": name,
        }
        return cls(forms, stems, {kind: np.array(v, float) for kind, v in kinds.items()})


def _equal(a: Sequence[str], b: Sequence[str]) -> Bools:
    ids = {word: number for number, word in enumerate([*a, *b])}
    return np.equal.outer([ids[word] for word in a], [ids[word] for word in b])


def _spelling(a: Sequence[str], b: Sequence[str]) -> np.ndarray:
    (rows, i), (columns, j) = (np.unique(words, return_inverse=True) for words in (a, b))
    table = spelling_table(rows.tolist(), columns.tolist())
    return (table * (table > _SPELLED_ALIKE)).astype(np.float32)[np.ix_(i, j)]


def _related(senses: Ints) -> Iterator[tuple[str, csr_array]]:
    """For each relation, which two different ones of these (sorted) senses stand in it."""
    from scipy.sparse import csr_array, triu

    wn, symbols = wordnet(), list(RELATIONS)
    at = wn.links.positions(senses)
    end, relation = wn.links.values[at.values], wn.link_relation[at.values]
    every, end = np.unique(np.append(senses, end), return_inverse=True)
    own, end = np.split(end, [len(senses)])

    def links(*wanted: str) -> csr_array:
        kept = np.array([symbol in wanted for symbol in symbols])[relation]
        return csr_array((kept[kept], (at.rows[kept], end[kept])), (len(senses), len(every)))

    parents = links("@", "@i")
    tables = {name: links(*wanted)[:, own] for name, wanted in _LINKS.items()}
    for name, table in (tables | {"two kinds of one thing": parents @ parents.T}).items():
        above = triu(table + table.T, 1)
        yield name, above + above.T


def relations(a: Words, b: Words, senses: Ragged, beliefs: Floats) -> Iterator[tuple[str, Floats]]:
    """How far each word of a (rows) stands in each relation to each word of b, from 0 to 1.

    `senses` has a row for each word of a and then of b; `beliefs` weighs its values.
    """
    from scipy.sparse import csr_array

    known, column = np.unique(senses.values.astype(np.intp), return_inverse=True)
    shape = len(senses), len(known)
    weights = csr_array((beliefs.astype(np.float32), column, senses.starts), shape)
    first, second = weights[: len(a.forms)], weights[len(a.forms) :].T
    same, shared = _equal(a.stems, b.stems), (first @ second).toarray().clip(max=1)
    sensed = np.split(senses.sizes > 0, [len(a.forms)])

    yield "same word", same.astype(np.float32)
    yield "same word in another sense", (same & np.outer(*sensed)) * (1 - shared)
    yield "synonyms", ~same * shared
    apart = np.multiply(1 - shared, ~same, out=shared)
    numbers = np.outer(a.kinds["number"] > 0, b.kinds["number"] > 0)
    yield "different numbers", apart * numbers
    yield "spelled alike", _spelling(a.forms, b.forms) * ~numbers * apart
    for name, related in _related(known):
        yield name, (first @ related @ second).toarray().clip(max=1) * apart
