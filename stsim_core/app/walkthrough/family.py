"""What a walk-through is made of. A family of methods supplies these, and one stepper shows all."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, cast

from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.views.markup import Html


@dataclass(frozen=True)
class Scene:
    """What a step is drawn from."""

    walk: Walk
    found: WalkFocus | None  # None if no word has a sense
    guessing: bool = False  # Guess first is on, so no step before the choice may mark the winner
    hiding: bool = False  # this step's question is open, so nothing may give its answer away
    round: int | None = None  # of a method that works in rounds; a button sets it

    @property
    def focus(self) -> WalkFocus:
        """For the steps that are about one word, which are drawn only if there is one."""
        return cast(WalkFocus, self.found)


@dataclass(frozen=True)
class StepQuestion:
    """What Guess first asks at a step. It is plain data, and all of its text is plain text."""

    prompt: str
    kind: Literal["number", "sense", "choice"]
    answer: float | str  # the number, or the key of the right choice
    choices: tuple[tuple[str, str], ...] = ()  # (key, label); a sense's key is WordNet's name
    decimals: int = 3  # that a number is asked to
    by_hand: float | None = None  # what the rounded values on show come to, which is right too
    why: str = ""  # shown with the answer


@dataclass(frozen=True)
class Step:
    name: str  # in the URL
    label: str  # on its button: one short word
    title: str
    sentence: str  # may name {word} and {measure}
    draw: Callable[[Scene], Html]  # the stepper itself draws the question and the verdict
    lines: tuple[int, ...] = ()  # of the family's pseudocode, from 0
    ask: Callable[[Scene], StepQuestion | None] | None = None
    of_word: bool = True  # it needs `scene.focus`
    of_candidate: bool = False  # the stepper offers a menu that sets `scene.focus.candidate`


@dataclass(frozen=True, kw_only=True)
class Family:
    """Part 1 for some sense methods. The first screen and Part 2 are the same for all."""

    title: str  # over the pseudocode
    code: tuple[tuple[int, str], ...]  # (indent, text of up to 26 characters)
    steps: tuple[Step, ...]  # from shared_steps: words first, choice last, and glosses between
    score_name: str  # what a candidate's score is called: "Cosine"
    score_step: str  # the step that a candidate's score opens
    # A worksheet's tasks for Part 1, or with True their solution. The heading and the closing
    # "Chosen sense" are added. Nothing marked, ordered or left blank may follow the winner.
    sheet: Callable[[Scene, bool], Html]
    decimals: int = 3  # of a score
    program: str = ""  # the file in examples/ that is this method in plain Python
