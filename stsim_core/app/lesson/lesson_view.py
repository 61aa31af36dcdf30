"""The lesson's exercises, each with its link and a box for the answer."""

from collections.abc import Mapping, Sequence

from stsim_core.app.lesson.exercises import EXERCISES, Exercise
from stsim_core.app.walkthrough.guess import GIVE_UP, NOT_A_NUMBER, answer_form, reveal
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.questions import as_number

ANSWERS = tuple(f"answer{number}" for number in range(1, len(EXERCISES) + 1))


def lesson(answers: Mapping[str, str], right: Sequence[float]) -> Html:
    """A link opens in a new tab, free of the visitor's own texts and settings."""
    cards = (
        tag(
            "section.card",
            tag("h2", f"{number}. {exercise.title}"),
            tag("p", exercise.question),
            tag(
                "div.ask",
                tag("a", f"Open exercise {number}", href=f"./{exercise.link}", target="_blank"),
                answer_form("Answer", name, "" if answers[name] == GIVE_UP else answers[name]),
            ),
            answers[name] and _marked(exercise, answers[name], right[number - 1]),
        )
        for number, (name, exercise) in enumerate(zip(ANSWERS, EXERCISES, strict=True), 1)
    )
    return join(
        tag("h1", "Lesson: does choosing senses make texts easier to compare?"),
        tag("p", "Each exercise opens in a new tab. Find its answer there, and check it here."),
        tag("div.cards", cards),
    )


def _marked(exercise: Exercise, answer: str, right: float) -> Html:
    guess = as_number(answer.removesuffix("%"))
    if answer == GIVE_UP:
        return reveal(f"The answer is {exercise.printed(right)}. {exercise.lesson}")
    if guess is None:
        return reveal(NOT_A_NUMBER)
    if abs(guess - right) <= exercise.tolerance:
        return reveal(tag("b", "Right"), f": {exercise.printed(right)}. {exercise.lesson}")
    return reveal(tag("b", "Not quite."), " Try again.")
