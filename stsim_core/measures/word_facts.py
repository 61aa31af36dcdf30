"""What the fitted measures know about a word, and about two words, besides their vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.measures.glosses import gloss_index
from stsim_core.measures.sts import spelling_table
from stsim_core.measures.terms import Analyser
from stsim_core.text.passage import Passage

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
    def of(cls, passage: Passage, stem: Analyser) -> "Words":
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


def _spelling(a: Sequence[str], b: Sequence[str]) -> Floats:
    (rows, i), (columns, j) = (np.unique(words, return_inverse=True) for words in (a, b))
    table = spelling_table(rows.tolist(), columns.tolist())
    return (table * (table > _SPELLED_ALIKE))[np.ix_(i, j)]


def _sense_pairs(senses: Ints) -> dict[str, tuple[Ints, ...]]:
    """For each relation, the pairs of these (sorted) senses that stand in it, both ways round."""
    wn, symbols = wordnet(), list(RELATIONS)
    at = wn.links.positions(senses)
    start, end, relation = at.rows, wn.links.values[at.values], wn.link_relation[at.values]
    place = np.searchsorted(senses, end)
    inside = senses.take(place, mode="clip") == end

    def under(*wanted: str) -> Bools:
        return np.array([symbol in wanted for symbol in symbols])[relation]

    def both_ways(a: Ints, b: Ints) -> tuple[Ints, ...]:
        coded = np.unique([a * len(senses) + b, b * len(senses) + a])
        return tuple(each[coded % (len(senses) + 1) > 0] for each in np.divmod(coded, len(senses)))

    pairs = {}
    for name, wanted in _LINKS.items():
        linked = inside & under(*wanted)
        pairs[name] = both_ways(start[linked], place[linked])
    child, parent = start[under("@", "@i")], end[under("@", "@i")]
    pairs["two kinds of one thing"] = both_ways(
        *child[np.array(np.nonzero(parent[:, None] == parent))]
    )
    return pairs


def relations(a: Words, b: Words, senses: Ragged, beliefs: Floats) -> Iterator[tuple[str, Floats]]:
    """How far each word of a (rows) stands in each relation to each word of b, from 0 to 1.

    `senses` has a row for each word of a and then of b; `beliefs` weighs its values.
    """
    known, column = np.unique(senses.values.astype(np.intp), return_inverse=True)
    weights = np.zeros((len(senses), len(known)), np.float32)
    weights[senses.rows, column] = beliefs
    first, second = np.split(weights, [len(a.forms)])
    same, shared = _equal(a.stems, b.stems), np.minimum(first @ second.T, 1)

    yield "same word", same.astype(np.float32)
    yield "same word in another sense", same * np.outer(first.any(1), second.any(1)) * (1 - shared)
    yield "synonyms", ~same * shared
    apart = ~same * (1 - shared)
    numbers = np.outer(a.kinds["number"] > 0, b.kinds["number"] > 0)
    yield "different numbers", apart * numbers
    yield "spelled alike", apart * ~numbers * _spelling(a.forms, b.forms)
    for name, (rows, columns) in _sense_pairs(known).items():
        yield name, apart * np.minimum(first[:, rows] @ second[:, columns].T, 1)
