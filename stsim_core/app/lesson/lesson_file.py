"""Lessons as TOML files. docs/teaching.md describes the format."""

import difflib
import math
import re
import tomllib
from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import tomli_w

from stsim_core.app.lesson.view_links import view_at
from stsim_core.base.errors import StsimError
from stsim_core.corpora.decoding import decode
from stsim_core.views.markup import shorten

FORMAT = 1
KINDS = {"number": "a number", "sense": "a sense", "choice": "one of several choices"}
MOST_STEPS, MOST_CHOICES, MOST_BYTES = 100, 12, 2_000_000
_LONGEST = {"title": 200, "choices": 300, "link": 100_000, "answer_link": 100_000}
_LONGEST_TEXT = 4_000


@dataclass(frozen=True)
class LessonStep:
    """A note or a question. Unless an answer is given or it is an opinion, the engine answers."""

    title: str = ""
    minutes: int = 0
    notes: str = ""
    link: str = ""
    question: str = ""
    asks: str = ""  # one of KINDS
    choices: tuple[str, ...] = ()
    decimals: int | None = None
    answer: float | str | None = None
    answer_link: str = ""  # the view that the engine answers from, if not the one that opens
    opinion: bool = False
    hide: bool | None = None
    explanation: str = ""

    @property
    def computed(self) -> bool:
        return bool(self.question) and self.answer is None and not self.opinion

    @property
    def hides(self) -> bool:
        """Whether its view is locked meanwhile, as it would give the answer away or sway a vote."""
        if self.hide is not None or not self.link:
            return bool(self.hide and self.link)
        if self.answer is not None and view_at(self.link).hides_answer:
            return True
        return not self.answer_link and (self.computed or self.asks == "sense")


@dataclass(frozen=True)
class Lesson:
    title: str
    notes: str = ""
    steps: tuple[LessonStep, ...] = ()


class LessonMistake(StsimError):
    """With the key of the file at which it lies."""

    def __init__(self, message: str, *at: str | int) -> None:
        super().__init__(message)
        self.at = at


_TEXT = (str,), "text in quotes"
_LESSON_KEYS = {"format": ((int,), "1"), "title": _TEXT, "notes": _TEXT}
_STEP_KEYS = {field.name: _TEXT for field in fields(LessonStep)} | {
    "minutes": ((int,), "a whole number"),
    "decimals": ((int,), "a whole number"),
    "choices": ((list,), 'a list such as ["Yes", "No"]'),
    "answer": ((str, int, float), "a number, or text in quotes"),
    "opinion": ((bool,), "true or false"),
    "hide": ((bool,), "true or false"),
}
Check = Callable[[LessonStep], object]


def load_lesson(path: Path, check: Check | None = None) -> Lesson:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        if len(data) > MOST_BYTES:
            raise StsimError(f"is over {MOST_BYTES // 10**6} MB, too large for a lesson.")
        return read_lesson(decode(data)[0], check)
    except StsimError as error:
        raise StsimError(f"{path}, {error}") from error


def read_lesson(text: str, check: Check | None = None) -> Lesson:
    """`check` may refuse a step with a `LessonMistake`. Any mistake is named with its line."""
    try:
        return _lesson(tomllib.loads(text), check)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        said, _, where = str(error).partition(" (at ")
        found, lines = re.search(r"line (\d+)", where), text.split("\n")
        # A quote or bracket that is never closed is noticed only at the end of the file.
        line = int(found[1]) if found else _line(lines, ("no such key",))
        curly = re.search(r"=\s*\[?\s*[“‘„]", lines[line - 1])
        hint = 'Use straight quotes (").' if curly else "A lesson is a TOML file."
        raise StsimError(f"line {line}: {said}. {hint}") from error
    except LessonMistake as error:
        raise StsimError(f"line {_line(text.split(chr(10)), error.at)}: {error}") from error


def write_lesson(lesson: Lesson) -> str:
    def table(values: Mapping[str, object]) -> str:
        return tomli_w.dumps(values, multiline_strings=True)

    notes = {"notes": lesson.notes} if lesson.notes else {}
    steps = (f"\n[[step]]\n{table(as_table(step))}" for step in lesson.steps)
    return table({"format": FORMAT, "title": lesson.title, **notes}) + "".join(steps)


def as_table(step: LessonStep) -> dict[str, Any]:
    given = ((field, getattr(step, field.name)) for field in fields(step))
    return {field.name: value for field, value in given if value != field.default}


def _lesson(table: dict[str, Any], check: Check | None) -> Lesson:
    version, listed = table.get("format"), table.pop("step", [])
    if version is None:
        raise LessonMistake(f"A lesson starts with the line format = {FORMAT}.")
    if type(version) is int and version > FORMAT:
        said = f"This stsim reads lessons of format {FORMAT}. Upgrade it to read format {version}."
        raise LessonMistake(said, "format")
    if version != FORMAT:
        raise LessonMistake(f"format must be {FORMAT}.", "format")
    _check_keys(table, _LESSON_KEYS | {"step": _TEXT})
    if not table.get("title", "").strip():
        raise LessonMistake('The lesson needs a title = "…" before its first step.', "format")
    if not (listed and isinstance(listed, list) and all(isinstance(s, dict) for s in listed)):
        at = "step" if listed else "title"
        raise LessonMistake("Each step starts with the line [[step]], and one is needed.", at)
    if len(listed) > MOST_STEPS:
        raise LessonMistake(f"A lesson has at most {MOST_STEPS} steps.", "step", MOST_STEPS)
    steps = []
    for index, values in enumerate(listed):
        try:
            steps.append(lesson_step(values))
            if check:
                check(steps[-1])
        except LessonMistake as error:
            keys = [key for key in error.at if key in values]
            raise LessonMistake(str(error), "step", index, *keys) from error
    return Lesson(table["title"], table.get("notes", "").strip(), tuple(steps))


def lesson_step(values: Mapping[str, Any]) -> LessonStep:
    """From a file's table or the editor's form, checked as far as can be without the engine."""
    _check_keys(values, _STEP_KEYS)
    choices = values.get("choices", [])
    if not all(type(choice) in (str, int, float) for choice in choices):
        raise LessonMistake("Each choice must be text in quotes.", "choices")
    plain: dict[str, Any] = {
        key: v.strip() if isinstance(v, str) else v for key, v in values.items()
    }
    plain["choices"] = tuple(str(choice).strip() for choice in choices)
    plain["asks"] = plain.get("asks", "").lower()
    step = LessonStep(**plain)
    for key in ("link", "answer_link"):
        try:
            view_at(getattr(step, key))
        except StsimError as error:
            raise LessonMistake(str(error), key) from error
    for wrong, key, message in _rules(step):
        if wrong:
            raise LessonMistake(message, key)
    return step


def _rules(step: LessonStep) -> list[tuple[object, str, str]]:
    """Whether each is broken, at which key, and what to say."""
    stray = [k for k in as_table(step) if k not in ("title", "minutes", "notes", "link")]
    choices, longest = step.choices, _LONGEST["choices"]
    return [
        (not (step.title or step.question), "title", "A step needs a title or a question."),
        (not 0 <= step.minutes <= 600, "minutes", "minutes must be from 0 to 600."),
        (stray and not step.question, "".join(stray[:1]), "This step has no question."),
        (
            step.question and step.asks not in KINDS,
            "asks",
            'A question needs asks = "number", "sense" or "choice".',
        ),
        (step.opinion and step.answer is not None, "answer", "An opinion has no answer."),
        (
            step.answer_link and not step.computed,
            "answer_link",
            "answer_link is only for an answer that the engine computes.",
        ),
        (
            not step.link and (step.computed or step.asks == "sense"),
            "question",
            "The engine needs a link to work this out. Add one, or an answer, or opinion = true.",
        ),
        (choices and step.asks != "choice", "choices", 'Choices need asks = "choice".'),
        (choices and step.computed, "choices", "Choices need an answer, or opinion = true."),
        (
            step.asks == "choice" and not step.computed and not 2 <= len(choices) <= MOST_CHOICES,
            "choices",
            f"Give from 2 to {MOST_CHOICES} choices.",
        ),
        (
            len({c.casefold() for c in choices if 0 < len(c) <= longest}) < len(choices),
            "choices",
            f"Choices must differ, and have from 1 to {longest} characters.",
        ),
        (
            step.decimals is not None and not (step.asks == "number" and 0 <= step.decimals <= 6),
            "decimals",
            "decimals is for a number, and goes from 0 to 6.",
        ),
    ]


def _check_keys(
    table: Mapping[str, Any], known: Mapping[str, tuple[tuple[type, ...], str]]
) -> None:
    for key, value in table.items():
        if key not in known:
            near = difflib.get_close_matches(key.lower(), known, 1)
            hint = f"Did you mean {near[0]}?" if near else f"There are {', '.join(known)}."
            raise LessonMistake(f"There is no key “{shorten(key)}” here. {hint}", key)
        types, wanted = known[key]
        if type(value) not in types or (isinstance(value, float) and not math.isfinite(value)):
            raise LessonMistake(f"{key} must be {wanted}.", key)
        if isinstance(value, str) and len(value) > (longest := _LONGEST.get(key, _LONGEST_TEXT)):
            raise LessonMistake(f"{key} may have at most {longest:,} characters.", key)


def _line(lines: list[str], at: tuple[str | int, ...]) -> int:
    """Where the statement starts that sets this key, or after which the file cannot be read.

    tomllib keeps no positions, so this looks for the shortest start of the file that has the key.
    """

    def has_key(count: int) -> bool:
        for end in range(count, min(count + 200, len(lines)) + 1):  # to the end of a long value
            with suppress(tomllib.TOMLDecodeError, RecursionError):
                found: Any = tomllib.loads("\n".join(lines[:end]))
                try:
                    for key in at:
                        found = found[key]
                except LookupError:
                    return False
                return True
        return True

    return min(bisect_left(range(len(lines) + 1), True, 1, key=has_key), len(lines))
