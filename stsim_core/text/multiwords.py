"""Finding WordNet's entries of several words in a text, inflected or not: hot dogs, gave up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from stsim_core.base.cache import once
from stsim_core.base.tokens import TOKEN, Span, plain, spelled, without_accents
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, ADVERB, NOUN, VERB, pos_of
from stsim_core.text.tagger import OTHER, Matrix
from stsim_core.text.words import look_up

# Entries whose words, side by side in SemCor, are mostly separate words: "go to", "the city".
# `python -m training.multiwords` rebuilds the list.
USUALLY_APART = Path(__file__).with_name("usually_apart.txt")

# What may stand between two words of an entry -> how WordNet may spell it.
_JOINTS = {" ": ("_", "-"), "-": ("-", "_"), ".": (".",), ". ": ("._",)}
_JOINT = re.compile("[_.-]")
_ANY = frozenset({NOUN, VERB, ADJECTIVE, ADVERB})
_PLACES = frozenset({"in", "on", "at", "by", "through", "across", "along", "over", "around"})
_ESTABLISHED = 3  # times seen in SemCor
_PLAUSIBLE = 0.1  # the tagger's probability for the head word's part of speech


@dataclass(frozen=True)
class Phrase:
    first: int
    last: int  # tokens, both included
    entries: tuple[int, ...]
    hyphenated: bool  # the writer has already made it one word


def phrases(text: str, spans: Sequence[Span], tags: Matrix) -> Iterator[Phrase]:
    """The entries that fit their place in the text: from the left, the longest, no overlaps."""
    done = 0
    for phrase in fitting(text, spans, tags):
        entries = tuple(e for e in phrase.entries if phrase.hyphenated or e not in _usually_apart())
        if entries and phrase.first >= done:
            done = phrase.last + 1
            yield replace(phrase, entries=entries)


def fitting(text: str, spans: Sequence[Span], tags: Matrix) -> Iterator[Phrase]:
    """Every entry that the tagger's reading allows; at each token the longest first."""
    for first in range(len(spans) - 1):
        if not _beginnings(text[slice(*spans[first])]):
            continue
        for last, entries in reversed(list(_matches(text, spans, first))):
            hyphenated = len(plain(text[spans[first][0] : spans[last][1]]).split()) == 1
            fit = [e for e in entries if hyphenated or _fits(pos_of(e), tags[first : last + 1])]
            if not hyphenated and _names_a_place(text, spans, last):
                fit = [
                    e for e in fit if pos_of(e) != VERB or wordnet().times_seen(e) >= _ESTABLISHED
                ]
            if fit:
                yield Phrase(first, last, tuple(fit), hyphenated)


def entries_of(phrase: str) -> tuple[int, ...]:
    """The entries that these words may stand for, when the user says that they are one."""
    spans = [match.span() for match in TOKEN.finditer(phrase)]
    found = dict(_matches(phrase, spans, 0)) if spans else {}
    return tuple(found.get(len(spans) - 1, ()))


def is_phrase(entry: int) -> bool:
    return "_" in wordnet().lemmas.name(entry)


def _names_a_place(text: str, spans: Sequence[Span], token: int) -> bool:
    """Such a preposition with an object is mostly literal: "eat at home" is not "eat at", erode."""
    start, end = spans[token]
    followed = token + 1 < len(spans) and plain(text[end : spans[token + 1][0]]).isspace()
    return followed and spelled(text[start:end]) in _PLACES


def _fits(pos: int, tags: Matrix) -> bool:
    """A verb phrase begins with a verb; a noun phrase has no verb or function word at an end.

    Otherwise "a bomb" would be the A-bomb, and "I know how" would have know-how.
    """
    if pos == VERB:
        return bool(tags[0, VERB] > _PLAUSIBLE)
    if pos == NOUN:
        return bool(
            tags[:, NOUN].max() > _PLAUSIBLE
            and tags[[0, -1]][:, [VERB, OTHER]].max() < 1 - _PLAUSIBLE
        )
    return True


def _matches(text: str, spans: Sequence[Span], first: int) -> Iterator[tuple[int, list[int]]]:
    lemmas, prefixes = wordnet().lemmas, _prefixes()
    begun = _beginnings(text[slice(*spans[first])])
    for last in range(first + 1, len(spans)):
        if not begun:
            return
        start, end = spans[last]
        between = plain(text[spans[last - 1][1] : start])
        joints = _JOINTS.get(" " if between.isspace() else between, ())
        # Only one word of an entry is inflected, and a verb's is its first unless it has a hyphen.
        inflecting = {NOUN, VERB} if between == "-" else {NOUN}
        longer = [
            (name + joint + reading, allowed & own)
            for name, allowed in begun
            for joint in joints
            if name + joint in prefixes
            for reading, own in _readings(text[start:end])
            if own == _ANY or (allowed == _ANY and own <= inflecting)
        ]
        endings = ("", ".") if text[end : end + 1] == "." else ("",)
        found = [
            entry
            for name, allowed in longer
            for ending in endings
            if name + ending in lemmas.ids
            for pos in allowed
            if (entry := lemmas.entry(name + ending, pos)) is not None
        ]
        if found:
            yield last, sorted(dict.fromkeys(found), key=pos_of)
        begun = tuple(longer)


@lru_cache(maxsize=20_000)
def _readings(token: str) -> tuple[tuple[str, frozenset[int]], ...]:
    """What a token may be within an entry, and the parts of speech that the entry may then have."""
    word, lemmas = look_up(token), wordnet().lemmas
    written = without_accents(spelled(token))
    forms = dict.fromkeys([written, without_accents(word.form)], _ANY)
    bases = [(lemmas.name(entry), pos_of(entry)) for entry in word.entries if pos_of(entry) <= VERB]
    return (*forms.items(), *((name, frozenset({pos})) for name, pos in bases if name not in forms))


@lru_cache(maxsize=20_000)
def _beginnings(token: str) -> tuple[tuple[str, frozenset[int]], ...]:
    """A clitic ends a phrase unless it belongs to it: "dog's tooth" is not "dog tooth"."""
    readings = _readings(token)
    readings = readings[:1] if "'" in readings[0][0] else readings
    return tuple(r for r in readings if any(r[0] + joint in _prefixes() for joint in "_-."))


@once(maxsize=1)
def _prefixes() -> frozenset[str]:
    """How entries begin, up to a joint: hot_, mother-, mother-in-."""
    names = (name for name in wordnet().lemmas.ids if not name.isalnum())
    return frozenset(name[: joint.end()] for name in names for joint in _JOINT.finditer(name))


@once(maxsize=1)
def _usually_apart() -> frozenset[int | None]:
    lemmas, lines = wordnet().lemmas, USUALLY_APART.read_text("utf-8").splitlines()
    return frozenset(lemmas.entry(lemma, int(pos)) for lemma, pos in map(str.split, lines))
