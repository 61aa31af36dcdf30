"""A small part-of-speech tagger: a convolutional network over words, endings and WordNet's counts.

`python -m training.tagger` rebuilds its weights.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.cache import once
from stsim_core.base.tokens import TOKEN, Span, plain, spelled
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import pos_of
from stsim_core.text.words import look_up

Matrix = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("tagger.npz")
OTHER, TAGS = 4, 5  # WordNet's four parts of speech come first
LAYERS = 4  # each lets a word see one word further on each side
BUCKETS = 2048  # endings and shapes share these rows
_MARKS = {
    mark: n for n, marks in enumerate([".!", "?", ",", ";:", "-–—", "(", ")"], 2) for mark in marks
}
_HYPHEN, _QUOTE, _EDGE = 9, 10, 11
GAPS = 12  # kinds of gap between words


def probabilities(text: str) -> Matrix:
    """A row for each token of the text: noun, verb, adjective, adverb, other."""
    spans = [match.span() for match in TOKEN.finditer(text)]
    if not spans:
        return np.zeros((0, TAGS), np.float32)
    weights, between = _weights(), np.array(gaps(text, spans))
    tokens = [plain(text[start:end]) for start, end in spans]
    x = np.array(list(map(_embedding, map(str.lower, tokens) if text.isupper() else tokens)))
    x += weights["before"][between[:-1]] + weights["after"][between[1:]]
    for layer in range(LAYERS):
        x += np.maximum(with_neighbours(x) @ weights[f"layer{layer}"] + weights[f"bias{layer}"], 0)
    return softmax(x @ weights["output"])


def with_neighbours(x: Matrix) -> Matrix:
    """Each row between the row before it and the row after it."""
    wide = np.zeros((len(x), 3, x.shape[1]), np.float32)
    wide[1:, 0], wide[:, 1], wide[:-1, 2] = x[:-1], x, x[1:]
    return wide.reshape(len(x), -1)


def softmax(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def gaps(text: str, spans: Sequence[Span]) -> list[int]:
    """The punctuation before each token, and last that after the final one."""
    ends, starts = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(text)]
    kinds = [_gap(plain(text[end:start])[:8]) for end, start in zip(ends, starts, strict=True)]
    return [_EDGE, *kinds[1:-1], kinds[-1] or _EDGE]


@lru_cache(maxsize=1_000)
def _gap(between: str) -> int:
    if between == "-":
        return _HYPHEN
    if not between.strip():
        return 0
    quoted = _QUOTE if any(mark in "\"'`‘’“”" for mark in between) else 1
    return next((_MARKS[mark] for mark in between if mark in _MARKS), quoted)


def spelling(token: str) -> Iterator[int]:
    """Buckets for a token's last letters, its clitic and its capitals."""
    form = look_up(token).form
    clitic = spelled(token)[len(form) :]
    shape = f"{token[0].isupper()}{token.isupper()}{token[0].isdigit()}"
    for feature in (form[-1:], form[-2:], form[-3:], f"'{clitic}", shape):
        yield crc32(feature.encode()) % BUCKETS


def usage(token: str) -> Matrix:
    """By part of speech: WordNet's count for the token, its senses, and whether it is inflected."""
    wn, word, facts = wordnet(), look_up(token), np.zeros((3, 4), np.float32)
    for entry in word.entries:
        facts[0, pos_of(entry)] += wn.times_seen(entry)
        facts[1, pos_of(entry)] += len(wn.lemmas.senses[entry])
        facts[2, pos_of(entry)] = wn.lemmas.name(entry) != word.form
    return facts


def scaled(usages: Matrix) -> Matrix:
    """Tokens' `usage` as the network's input."""
    counts, senses, inflected = usages[:, 0], usages[:, 1], usages[:, 2]
    smoothed = counts + senses / 2
    share = smoothed / np.maximum(smoothed.sum(axis=1, keepdims=True), 0.5)
    return np.hstack([np.log1p(counts) / 4, np.log1p(senses) / 2, senses > 0, share, inflected])


@lru_cache(maxsize=20_000)
def _embedding(token: str) -> Matrix:
    weights = _weights()
    word = weights["words"][_vocabulary().get(look_up(token).form, 0)]
    letters = weights["spellings"][list(spelling(token))].sum(axis=0)
    return word + letters + scaled(usage(token)[None])[0] @ weights["usage"]


@once(maxsize=1)
def _weights() -> Mapping[str, Matrix]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored if name != "vocabulary"}


@once(maxsize=1)
def _vocabulary() -> dict[str, int]:
    """Row 0 is for all other words."""
    with np.load(WEIGHTS) as stored:
        return {form: row for row, form in enumerate(stored["vocabulary"].tolist(), 1)}
