"""A lesson's steps, each with its link and its answer's form; and one step above its own view."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from stsim_core.app.classroom.class_view import command
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import Lesson, LessonStep
from stsim_core.app.lesson.lesson_state import ANSWER, LessonState
from stsim_core.app.lesson.view_links import exactly, view_at
from stsim_core.app.lesson.view_questions import decimals, opened, posed
from stsim_core.app.page_state import PageState
from stsim_core.base.errors import StsimError
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, action, join, note, shorten, tag
from stsim_core.views.questions import GIVE_UP, StepQuestion


@dataclass(frozen=True)
class Learner:
    """Whom a lesson is drawn for."""

    saved: Callable[[str], str]
    holds: Callable[[PageState], bool]  # the class is being asked about this view
    before_class: str = ""  # the address of the step that it is being asked
    teaching: bool = False

    def typed(self, step: LessonStep) -> str:
        return self.saved(answer_name(step))

    def has_solved(self, step: LessonStep) -> bool:
        if (typed := self.typed(step)) in ("", GIVE_UP):
            return bool(typed)
        question = posed(step)
        given = question.read(typed)
        return given is not None and (question.answer is None or question.is_right(given))


def answer_name(step: LessonStep) -> str:
    """By what is asked, so that an answer stays with its question when a lesson is reordered."""
    asked = json.dumps([step.question, step.link, step.choices]).encode()
    return ANSWER + hashlib.sha256(asked).hexdigest()[:12]


def paragraphs(text: str) -> Html:
    return join(tag("p", part) for part in text.split("\n\n") if part.strip())


def heading(number: int, step: LessonStep) -> str:
    return f"{number}. {step.title or 'Question'}"


def lesson_tabs(name: str, teaching: bool) -> Html:
    tabs = (
        switch(shorten(lesson.title, 50), to={"lesson": each}, on=each == name)
        for each, lesson in shelf.lessons(teaching).items()
    )
    return tag("div.chips.small", tabs, role="group", aria_label="Lesson")


def file_links(name: str, teaching: bool) -> Html:
    files = {"worksheet.html": "Worksheet"}
    files |= {"key.html": "Key", "lesson.toml": "Lesson file"} if teaching else {}
    links = (tag("a", t, href=f"class/lessons/{name}/{f}", download=True) for f, t in files.items())
    return join(tag("span.soft", "Download:"), links)


def lesson(name: str, shown: Lesson, learner: Learner) -> Html:
    def card(number: int, step: LessonStep) -> Html:
        address = f"{name}.{number}"
        minutes = bool(step.minutes) and tag("small.soft", f" {step.minutes} min")
        return tag(
            "li.card",
            tag("h2", heading(number, step), minutes),
            paragraphs(step.notes),
            step.question and tag("p.asked", step.question),
            step.question and _answering(step, address, learner, False),
            step_buttons(number, step, address, learner.teaching),
        )

    copy = learner.teaching and action("Copy into my lesson", to={"copy": name}, cls="link")
    return tag(
        "div.lesson",
        lesson_tabs(name, learner.teaching),
        tag("h1", shown.title),
        paragraphs(shown.notes),
        tag("ol", (card(*each) for each in enumerate(shown.steps, 1))),
        tag("div.ask.small", file_links(name, learner.teaching), copy),
    )


def step_buttons(number: int, step: LessonStep, address: str, teaching: bool, *more: Any) -> Html:
    label = f"Open {'exercise' if step.question else 'step'} {number}"
    return tag(
        "div.ask.small",
        step.link and action(label, to=exactly(opened(step, address)), cls="primary"),
        teaching and step.question and command("Ask the class", "ask", address),
        more,
    )


def strip(address: str, learner: Learner) -> Html:
    """Above the view that a step opens."""
    name, _, place = address.rpartition(".")
    steps, number = shelf.lessons(learner.teaching)[name].steps, int(place)
    step = steps[number - 1]

    def move(label: str, to: int) -> Html | bool:
        return 1 <= to <= len(steps) and action(
            label, to=exactly(opened(steps[to - 1], f"{name}.{to}")), cls="link"
        )

    moves = tag(
        "nav.ask.small",
        move("‹ Previous", number - 1),
        action("All steps", to=LessonState.opening(lesson=name), cls="link"),
        move("Next step ›", number + 1),
        action("Leave", to={"question": None}, cls="link"),
        aria_label="Lesson",
    )
    body = (
        tag("div.small", paragraphs(step.notes)),
        step.question
        and (
            tag("p.asked", step.question),
            _answering(step, address, learner, True),
        ),
    )
    head = tag("header", tag("h2", heading(number, step)), moves)
    return tag("section.lesson-strip", head, address != learner.before_class and body)


def out_of_bounds(asked: PageState) -> Html:
    said = "This view could give the answer away, so it waits until the class's question is over. "
    return note(said, action("Back to the question", to=exactly(asked), cls="link"))


def _answering(step: LessonStep, address: str, learner: Learner, on_view: bool) -> Html:
    """A list of steps asks the engine only about those that have an answer to mark."""
    link = step.answer_link or step.link
    if address == learner.before_class or (link and learner.holds(view_at(link))):
        return tag("p.soft", "This waits until the teacher has shown the class's answer.")
    name, typed = answer_name(step), learner.typed(step)
    try:
        if typed or on_view or step.asks == "choice":
            question = posed(step)
        else:
            question = StepQuestion("", step.asks, None, decimals=decimals(step))  # type: ignore[arg-type]
    except StsimError as error:
        return note(str(error), kind="warning")
    if step.asks == "choice" or (step.asks == "sense" and on_view):
        picked = question.read(typed)
        options = (
            tag("option", label, value=key, selected=key == picked)
            for key, label in (("", "Choose…"), *question.choices)
        )
        label, box = "Answer", tag("select", options, name=name, required=True)
    else:
        label = (
            f"Answer {question.precision}" if step.asks == "number" else "Sense, such as dog.n.01"
        )
        value, size = "" if typed == GIVE_UP else typed, 7 if step.asks == "number" else 18
        box = tag("input", name=name, value=value, size=size, required=True, autocomplete="off")
    form = tag(
        "form.ask",
        tag("label", label, " ", box),
        tag("button", "Keep" if step.opinion else "Check", type="submit", data_id=f"check {name}"),
        not step.opinion and action("Just show me", to={name: GIVE_UP}, cls="link"),
    )
    return join(form, typed and tag("div.note", _marked(question, typed), role="status"))


def _marked(question: StepQuestion, typed: str) -> Html:
    given = question.read(typed)
    if given is None and typed != GIVE_UP:
        return join(question.unread)
    if question.answer is None:
        return join("This is a matter of opinion. ", question.why)
    answer = f"{question.printed(question.answer)}. {question.why}"
    if given is None:
        return join(f"The answer is {answer}")
    if question.is_right(given):
        return join(tag("b", "Right"), f": {answer}")
    return join(tag("b", "Not quite."), " Try again.")
