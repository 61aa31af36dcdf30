"""The lessons that this server has: the teacher's file, the built-in ones, and a draft."""

from pathlib import Path

from stsim_core.app.lesson.lesson_file import (
    MOST_STEPS,
    Lesson,
    LessonStep,
    load_lesson,
    write_lesson,
)
from stsim_core.base.cache import once
from stsim_core.base.errors import StsimError

BUILT_IN = ("wsi", "wordnet", "lesk-to-embeddings")
SERVED, DRAFT, BEFORE = "file", "draft", "the draft before its last change"
OWN: dict[str, Lesson] = {}  # under those names


@once(maxsize=len(BUILT_IN))
def built_in(name: str) -> Lesson:
    return load_lesson(Path(__file__).with_name("lessons") / f"{name}.toml")


def lessons(teaching: bool) -> dict[str, Lesson]:
    """By name, the default first. Only the teacher sees the draft."""
    served = {SERVED: OWN[SERVED]} if SERVED in OWN else {}
    draft = {DRAFT: OWN[DRAFT]} if teaching and DRAFT in OWN else {}
    return served | {name: built_in(name) for name in BUILT_IN} | draft


def step_at(address: str, teaching: bool) -> LessonStep | None:
    """For "wordnet.3", the third step of that lesson."""
    name, _, number = address.rpartition(".")
    lesson = lessons(teaching).get(name)
    steps = enumerate(lesson.steps if lesson else (), 1)
    return next((step for n, step in steps if str(n) == number), None)


def with_steps(*steps: LessonStep) -> Lesson:
    """The draft, with these at its end."""
    draft = OWN.get(DRAFT, Lesson("My lesson"))
    return Lesson(draft.title, draft.notes, draft.steps + steps)


def revise(draft: Lesson) -> Lesson:
    if len(draft.steps) > MOST_STEPS:
        raise StsimError(f"A lesson has at most {MOST_STEPS} steps.")
    OWN[BEFORE], OWN[DRAFT] = with_steps(), draft
    return draft


def draft_text() -> str | None:
    """For the teacher's browser to keep, and to bring back after a restart."""
    return _written(OWN[DRAFT]) if DRAFT in OWN else None


_written = once(maxsize=1)(write_lesson)
