"""A whole lesson on paper: a worksheet, or its key."""

import re
from collections.abc import Sequence

from stsim_core.app.lesson.lesson_file import Lesson, LessonStep
from stsim_core.app.lesson.lesson_view import heading, paragraphs
from stsim_core.app.lesson.view_links import view_at
from stsim_core.app.lesson.view_questions import given_on, posed
from stsim_core.app.walkthrough.sheet_parts import BLANK, document, filled
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.questions import StepQuestion, in_its_text

_WORDS = re.compile(r'>[^<]+<|\b(?:title|aria-label)="[^"]*"')  # of HTML, as against its markup
_DECIMAL = re.compile(r"(?<![\w.])\d+\.(\d{2,})")


def lesson_sheet(lesson: Lesson, *, solved: bool) -> str:
    """One self-contained HTML file."""
    asked = [step for step in lesson.steps if step.question]

    def section(number: int, step: LessonStep) -> Html:
        minutes = solved and bool(step.minutes) and tag("small.soft", f" {step.minutes} min")
        others = () if solved else [other for other in asked if other is not step]
        return tag(
            "section.task",
            tag("h2", heading(number, step), minutes),
            paragraphs(step.notes),
            step.question and _task(step, others, solved),
        )

    return document(
        f"{lesson.title}: {'key' if solved else 'worksheet'}",
        not solved and tag("p", "Name: ", tag("span.blank.wide", "\xa0")),
        paragraphs(lesson.notes),
        (section(*each) for each in enumerate(lesson.steps, 1)),
        tag("p.small.soft", "Glosses are from WordNet 3.0, © 2006 Princeton University."),
    )


def _task(step: LessonStep, others: Sequence[LessonStep], solved: bool) -> Html:
    question = posed(step)
    needs_view = bool(step.link) and not solved and step.asks != "sense"
    given = needs_view and step.computed and not step.answer_link and _given(step, others)
    in_app = needs_view and not given
    return join(
        given or in_its_text(question),
        tag(
            "p",
            tag("b", step.question),
            in_app and tag("span.soft", " (Open this step in the app.)"),
        ),
        _answer(question, solved),
        solved and question.why and tag("p", question.why),
    )


def _answer(question: StepQuestion, solved: bool) -> Html:
    if solved and question.answer is None:
        return tag("p", "A matter of opinion.")
    if solved or question.kind == "number":
        answer = BLANK if question.answer is None else question.printed(question.answer)
        precision = question.kind == "number" and f" {question.precision}"
        return tag("p.answer", "Answer", precision, ": ", filled(answer, solved))
    glossed = question.kind == "sense"
    return tag(
        "ul.ticks",
        (
            tag("li", "☐ ", label, glossed and tag("small.soft", f" {question.gloss(key)}"))
            for key, label in question.choices
        ),
    )


def _given(step: LessonStep, others: Sequence[LessonStep]) -> Html | None:
    """What the step's view gives, less whatever answers another question about the same texts."""
    view = view_at(step.link)
    html = given_on(view)
    links = ((other, other.answer_link or other.link) for other in others)
    near = [posed(o) for o, link in links if link and {*view_at(link).texts} & {*view.texts}]
    if html is None or any(_singles_out(html, question) for question in near):
        return None
    numbers = [q.answer for q in near if isinstance(q.answer, float) and q.answer % 1]

    def hidden(found: re.Match[str]) -> str:
        is_answer = any(f"{abs(each):.{len(found[1])}f}" == found[0] for each in numbers)
        return "?" if is_answer else found[0]

    return Html(_WORDS.sub(lambda words: _DECIMAL.sub(hidden, words[0]), html))


def _singles_out(html: str, question: StepQuestion) -> bool:
    """Whether it names the right sense, and not all the others beside it."""
    if question.kind != "sense" or question.answer is None:
        return False
    named = {key for key, label in question.choices if key in html or label.split(" · ")[0] in html}
    return question.answer in named and len(named) < len(question.choices)
