"""Guess, then reveal: the question in place of a value, and then the verdict."""

from dataclasses import dataclass
from typing import Any

from stsim_core.views.markup import Html, action, note, tag
from stsim_core.views.questions import as_number, verdict
from stsim_core.views.vectors import number

GIVE_UP = "show"
NOT_A_NUMBER = "Type a number, such as 0.25 or 1/4."


@dataclass(frozen=True)
class Guess:
    on: bool = False
    answer: str = ""  # what the student typed or picked

    @property
    def hiding(self) -> bool:
        return self.on and self.answer != GIVE_UP and as_number(self.answer) is None

    def about(self, question: str, value: float, *why: Any) -> Html | None:
        """The question about a number, or once it is answered, the verdict and why."""
        if not self.on:
            return None
        if self.hiding:
            return note(answer_form(question, "answer", self.answer), self.answer and NOT_A_NUMBER)
        guess = as_number(self.answer)
        said = guess is not None and (tag("b", verdict(guess, value)), f" You said {self.answer}. ")
        return reveal(said, f"The answer is {number(value)}. ", *why)


def reveal(*children: Any) -> Html:
    return tag("div.note", *children, role="status")


def give_up(name: str = "answer") -> Html:
    return action("Just show me", to={name: GIVE_UP}, cls="link")


def answer_form(label: str, name: str, typed: str) -> Html:
    """Puts what is typed into the URL parameter `name`."""
    box = tag("input", name=name, value=typed, size=6, required=True, autocomplete="off")
    check = tag("button.primary", "Check", type="submit", data_id=f"check {name}")
    return tag("form.ask", tag("label", tag("b", label), " ", box), check, give_up(name))
