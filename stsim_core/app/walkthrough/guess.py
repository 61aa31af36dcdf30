"""Guess, then reveal: the question in place of a value, and then the verdict."""

from typing import Any

from stsim_core.app.walkthrough.family import Scene
from stsim_core.views.choosing import menu
from stsim_core.views.markup import Html, action, note, tag
from stsim_core.views.questions import GIVE_UP, StepQuestion

_JUST_SHOW = action("Just show me", to={"answer": GIVE_UP}, cls="link")
_BUTTONS = 4  # more choices than this go into a menu


def is_open(question: StepQuestion, typed: str) -> bool:
    return typed != GIVE_UP and question.read(typed) is None


def pick(scene: Scene, label: Any, key: str) -> Html:
    """One of a question's choices, where a step draws them itself."""
    return tag("span", label) if scene.locked else action(label, to={"answer": key})


def asking(scene: Scene, question: StepQuestion, typed: str, choices_shown: bool) -> Html:
    unread = typed and question.unread
    if question.kind == "number":
        label = f"{question.prompt.removesuffix('?')}, {question.precision}?"
        return note(_form(label, typed), unread)
    choices: Any = [pick(scene, label, key) for key, label in question.choices]
    if choices_shown:
        choices = "Pick one below."
    elif len(choices) > _BUTTONS:
        titles = {"": "Pick one", **dict(question.choices)}
        choices = menu("answer", titles, "", aria_label=question.prompt)
    return note(tag("div.ask", tag("b", question.prompt), choices, _JUST_SHOW), unread)


def verdict(question: StepQuestion, typed: str) -> Html:
    given, said = question.read(typed), None
    if given is not None:
        yours = typed if question.kind == "number" else question.printed(given)
        wrong = tag("b", "Not quite."), f" You said {yours}. "
        said = (tag("b", "Right."), " ") if question.is_right(given) else wrong
    right = "" if question.answer is None else question.printed(question.answer)
    is_said = question.kind == "sense" and question.why  # which names the winner
    told = not is_said and f"The answer is {right}. "
    return tag("div.note", said, told, question.why, role="status")


def _form(label: str, typed: str) -> Html:
    box = tag("input", name="answer", value=typed, size=6, required=True, autocomplete="off")
    check = tag("button.primary", "Check", type="submit", data_id="check")
    return tag("form.ask", tag("label", tag("b", label), " ", box), check, _JUST_SHOW)
