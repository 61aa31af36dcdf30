"""A plain function as a sense method."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.own_function import (
    BadAnswer,
    Function,
    OwnFunction,
    Parts,
    as_parts,
    quoted,
    shown,
    total,
)
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import Span
from stsim_core.lexicon import wordnet
from stsim_core.senses.inventory import IN_FORCE, Sense
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.text.passage import Passage, read
from stsim_core.text.reading import Reading

_TAGGED = Settings(use_pos=True)
_MOST_COUNTED = 1_000  # scores, as a generator may never end


@dataclass(frozen=True)
class WordInText:
    """The word whose sense is wanted: `text[word.start : word.end]`."""

    text: str
    start: int
    end: int
    _call: "WordCall" = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    @property
    def pos(self) -> str:
        """n, v, a or r: that of its candidates or, if they differ, the tagger's choice."""
        kinds = dict.fromkeys(Sense(sense).pos for sense in self._call.candidates)
        if len(kinds) > 1:
            tagged = read(self._call.whole, _TAGGED)
            for (start, end), word in zip(tagged.spans, tagged.words, strict=True):
                likeliest = word.candidates and Sense(word.candidates[0]).pos
                if start <= self.start < end and likeliest in kinds:
                    return str(likeliest)
        return next(iter(kinds))


class WordCall(NamedTuple):
    whole: str
    text: str  # what the settings leave of it
    span: Span
    candidates: tuple[int, ...]
    entries: tuple[int, ...]
    settings: Settings

    def __str__(self) -> str:
        start = max(self.span[0] - 100, 0)
        around = "…" * bool(start) + self.text[start:]
        return f"{quoted(self.whole[slice(*self.span)])} in {quoted(around)}"

    def put_to(self, function: Function) -> list[Parts]:
        word = WordInText(self.whole[slice(*self.span)], *self.span, self)
        entries = _lemma_entries(self.candidates, self.entries)
        senses = [Sense(sense, entries) for sense in self.candidates]
        before = IN_FORCE.set(self.settings)
        try:
            scores = _by_candidate(function(word, self.text, given := list(senses)), senses, given)
        finally:
            IN_FORCE.reset(before)
        if len(scores) != len(senses):
            count = len(scores) if len(scores) < _MOST_COUNTED else "endless"
            raise BadAnswer(f"returned {count} scores for {len(senses)} candidates")
        return list(map(as_parts, scores))


def _lemma_entries(candidates: tuple[int, ...], entries: tuple[int, ...]) -> tuple[int, ...]:
    """A corpus may give the senses of a lemma that morphy does not find: the one they share."""
    wn = wordnet()
    if candidates[0] in wn.lemmas.candidates(entries):
        return entries
    pos = int(wn.pos[candidates[0]])
    found = (wn.lemmas.entry(name, pos) for name in wn.synonyms(candidates[0]))
    return tuple(
        e for e in found if e is not None and {*candidates} <= {*wn.lemmas.candidates([e])}
    )


def _by_candidate(answer: Any, senses: list[Sense], given: list[Sense]) -> list[Any]:
    """From scores in order, scores by sense, or just the chosen sense.

    `given` is the function's own copy of `senses`, which it may have sorted.
    """
    try:
        if isinstance(answer, str | Sense) or hasattr(answer, "lemmas"):
            answer = {answer: 1}
        if isinstance(answer, Mapping):
            scores = {Sense.of(sense): score for sense, score in answer.items()}
            if others := scores.keys() - senses:
                raise BadAnswer(f"returned {others.pop()}, which is not among the candidates")
            lowest = min(total(as_parts(score)) for score in [0, *scores.values()])
            return [scores.get(sense, lowest and lowest - 1) for sense in senses]
    except StsimError:
        answer = shown(answer)
        raise BadAnswer(f"returned {answer}, not a list with a score for each candidate") from None
    if not isinstance(answer, Iterable) or isinstance(answer, Set):
        raise BadAnswer(f"returned {shown(answer)}, not a list with a score for each candidate")
    in_order = list(islice(answer, _MOST_COUNTED))
    if len(given) == len(senses) and given != senses:
        raise BadAnswer(
            "reordered its candidates, so its scores could be in either order (sort a copy, or "
            "return a dict by sense)"
        )
    return in_order


def without_switched_off(passage: Passage, target: int | None = None) -> str:
    """The text with spaces for the words that are switched off, so that no offset moves."""
    text = passage.text
    for position, word in enumerate(passage.words if passage.settings.drop else ()):
        if word.form in passage.settings.drop and position != target:
            start, end = passage.spans[position]
            text = text[:start] + " " * (end - start) + text[end:]
    return text


def _in_window(text: str, passage: Passage, target: int) -> str:
    if not isinstance(window := passage.settings.window, int):
        return text
    before = [position for position in passage.content if position < target]
    after = [position for position in passage.content if position > target]
    start = passage.spans[before[-window]][0] if len(before) > window else 0
    end = passage.spans[after[window - 1]][1] if len(after) > window else len(text)
    return (" " * start + text[start:end]).ljust(len(text))


def _calls(reading: Reading) -> Iterator[WordCall]:
    """Switching off and the window act on the text, so "what if" needs nothing of the function."""
    settings = replace(reading.settings, drop=frozenset())
    for passage in reading.passages:
        for target in passage.targets:
            text = _in_window(without_switched_off(passage, target), passage, target)
            word, span = passage.words[target], passage.spans[target]
            yield WordCall(passage.text, text, span, word.candidates, word.entries, settings)


def _score(own: OwnFunction, reading: Reading, variant: str) -> Floats:
    return np.array([total(parts) for word in own.answers([*_calls(reading)]) for parts in word])


def _evidence(own: OwnFunction, reading: Reading, variant: str) -> list[Evidence]:
    def evidence(parts: Parts) -> Evidence:
        if isinstance(parts, dict):
            return Evidence(contributions=tuple(Contribution(*part) for part in parts.items()))
        hint = "To see why, return a dict of named parts for each candidate, in place of a number."
        return Evidence(contributions=(Contribution("its score", parts),), notes=(hint,))

    (word,) = own.answers([*_calls(reading)])
    return list(map(evidence, word))


def entry(name: str, own: OwnFunction) -> SenseMethod:
    score, evidence = partial(_score, own), partial(_evidence, own)
    return SenseMethod(**own.about(name), score=score, evidence=evidence, pace=2)
