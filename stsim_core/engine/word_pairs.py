"""Two words, each with all its senses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.word_measures import similarity_table
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import POS
from stsim_core.lexicon.relatives import opposites, times_tagged
from stsim_core.text.words import look_up

MAX_WORD_CHARACTERS = 100  # WordNet's longest entry has 71


@dataclass(frozen=True)
class Senses:
    word: str
    ids: tuple[int, ...]  # in the paper's order; empty for a word that WordNet lacks
    named: int | None = None  # the sense, if the word was given as a sense's name or key

    @classmethod
    def of(cls, typed: str) -> "Senses":
        """From a word, a phrase such as "hot dog", or a sense's name or key."""
        if len(typed) > MAX_WORD_CHARACTERS:
            raise StsimError(f"A word has at most {MAX_WORD_CHARACTERS} characters. Type just one.")
        try:
            named = wordnet().sense(typed)
            typed = wordnet().names[named].rsplit(".", 2)[0]
        except StsimError:
            named = None
        parts = typed.replace("-", " ").split()
        spellings = ["_".join(typed.split()), "_".join(parts), "-".join(parts)]
        words = [look_up(s) for s in (*spellings, spellings[0].strip(".,;:!?\"“”'‘’"))]
        word = next((word for word in words if word.candidates), words[0])
        return cls(word.form.replace("_", " "), word.candidates, named)


def starting_pair(a: Senses, b: Senses, picked: Sequence[int | None]) -> tuple[int, int]:
    """The picked senses, or else first senses in the shared part of speech that both use most."""
    pos = wordnet().pos
    sides = [s.ids if p is None else (p,) for s, p in zip((a, b), picked, strict=True)]

    def use(part: int) -> tuple[bool, int]:
        words = [
            (w.word, [s for s in ids if pos[s] == part])
            for w, ids in zip((a, b), sides, strict=True)
        ]
        counts = (1 + sum(times_tagged(word, s) for s in ids) for word, ids in words)
        return all(ids for _, ids in words), math.prod(counts)

    part = max(range(len(POS)), key=use)
    shared = use(part)[0]
    first, second = (next(s for s in ids if not shared or pos[s] == part) for ids in sides)
    return first, second


def opposed(a: Senses, b: Senses) -> tuple[int, int] | None:
    """The first two senses of these words that WordNet calls opposites."""
    return next(((s, o) for s in a.ids for o in opposites(s) if o in b.ids), None)


def sense_table(a: Senses, b: Senses, measure: str, settings: Settings = PAPER) -> Floats:
    return similarity_table(a.ids, b.ids, measure, settings)


def closest(table: Floats) -> tuple[int, int]:
    """The row and column of the highest value; the earliest of equals."""
    return divmod(int(np.argmax(table)), table.shape[1])
