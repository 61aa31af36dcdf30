"""Guess, then reveal: a question about a view, and how an answer to it is read and marked."""

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from stsim_core.base.errors import StsimError
from stsim_core.lexicon import wordnet
from stsim_core.senses.result import WordResult
from stsim_core.views.markup import Html, in_excerpt, tag
from stsim_core.views.sense import sense_line

GIVE_UP = "show"  # in place of an answer
_AROUND = 150  # characters
_LARGEST = 1e9
_PLACES = ("a whole number", "one decimal", *(f"{n} decimals" for n in range(2, 7)))
_SENSE_NAME = re.compile(r"\S+\.[nvasr]\.\d+")


@dataclass(frozen=True)
class StepQuestion:
    """What a view or a lesson asks. It is plain data, and all of its text is plain text."""

    prompt: str
    kind: Literal["number", "sense", "choice"]
    answer: float | str | None  # the number, or the right choice's key; None for an opinion
    choices: tuple[tuple[str, str], ...] = ()  # (key, label); a sense's key is WordNet's name
    decimals: int = 3  # that a number is asked to
    by_hand: float | None = None  # what the rounded values on show come to, which is right too
    why: str = ""  # shown with the answer
    place: tuple[str, int, int] | None = None  # a sense's word: its text, start and end

    @property
    def word(self) -> str:
        return self.place[0][self.place[1] : self.place[2]] if self.place else ""

    @property
    def precision(self) -> str:
        """What to say beside the box for a number."""
        return f"to {_PLACES[self.decimals]}" if self.decimals else f"as {_PLACES[0]}"

    @property
    def unread(self) -> str:
        """What to say when `read` gives None."""
        if self.kind == "number":
            return "Type a number, such as 0.25 or 1/4."
        return f"That is not one of the {self.kind}s to choose from."

    def read(self, typed: str) -> float | str | None:
        """The number or the choice's key that was meant, if any.

        A sense may be written by its plain words, name, key, offset or number, as the app shows it.
        """
        if self.kind == "number":
            return as_number(typed)
        labels, plain = dict(self.choices), _plain(typed)
        if typed in labels:
            return typed
        if self.kind == "sense":
            if numbered := re.fullmatch(r"(?:[^\d.#%]+ )?(\d{1,2})", plain):
                return dict(enumerate(labels)).get(int(numbered[1]))
            with suppress(StsimError):
                wn, name = wordnet(), _SENSE_NAME.search(typed.lower())
                key = wn.names[wn.sense(name[0] if name else typed)]
                return key if key in labels else None
        found = [key for key in labels if plain and plain in self._forms(key, labels[key])]
        return found[0] if len(found) == 1 else None

    def _forms(self, key: str, label: str) -> set[str]:
        if self.kind != "sense":
            return {_plain(label)}
        words = label.partition(" · ")[0]
        return set(map(_plain, (label, words, words.partition(": ")[2], self.gloss(key))))

    @staticmethod
    def gloss(sense: str) -> str:
        return wordnet().gloss(wordnet().sense(sense))

    def is_right(self, given: float | str) -> bool:
        """A number must round as the answer does, or lie within half a unit of its last place."""
        if isinstance(given, str) or isinstance(self.answer, str | None):
            return given == self.answer
        half = 0.5 * 10**-self.decimals + 1e-12
        return any(
            self.printed(given) == self.printed(right) or abs(given - right) <= half
            for right in (self.answer, self.by_hand)
            if right is not None
        )

    def printed(self, value: float | str) -> str:
        if isinstance(value, str):
            return dict(self.choices)[value]
        return f"{value:z.{self.decimals}f}".replace("-", "−")


def in_its_text(question: StepQuestion) -> Html | None:
    """The word that a question is about, marked among its neighbours."""
    return tag("p.in-text", in_excerpt(*question.place, _AROUND)) if question.place else None


def which_sense_of(word: WordResult, why: str = "") -> StepQuestion:
    """About the choice that its method made."""
    return StepQuestion(
        f"Which sense of “{word.text}” will {word.method.full_title} choose?",
        "sense",
        word.sense,
        tuple((c.sense, sense_line(word.form, c.sense)) for c in word.candidates),
        why=why,
        place=(word.passage.text, word.start, word.end),
    )


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace("_", " ").split())


def as_number(guess: str) -> float | None:
    """A decimal, with a point or a comma, a fraction such as 1/13, or 72.4% for 72.4."""
    spelled = unicodedata.normalize("NFKC", guess).strip().removesuffix("%")
    top, slash, bottom = spelled.translate(str.maketrans(",−⁄", ".-/")).partition("/")
    try:
        value = float(top) / float(bottom if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None
    return value if math.isfinite(value) and abs(value) < _LARGEST else None
