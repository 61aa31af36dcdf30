"""What a walk-through is made of. A family of methods supplies these, and one stepper shows all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, cast

from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.senses.method import Evidence
from stsim_core.senses.result import Candidate
from stsim_core.views.amounts import bar_length, score_text
from stsim_core.views.markup import Html
from stsim_core.views.questions import StepQuestion


@dataclass(frozen=True)
class Scene:
    """What a step is drawn from."""

    walk: Walk
    family: "Family"
    found: WalkFocus | None  # None if no word has a sense
    guessing: bool = False  # Guess first is on, so no step before the choice may mark the winner
    hiding: bool = False  # this step's question is open, so nothing may give its answer away
    round: int | None = None  # of a method that works in rounds; a button sets it
    locked: bool = False  # the question is answered elsewhere, so offer no way to answer it here

    @property
    def focus(self) -> WalkFocus:
        """For the steps that are about one word, which are drawn only if there is one."""
        return cast(WalkFocus, self.found)

    def printed(self, score: float) -> str:
        return score_text(score, self.focus.word.method)

    def length(self, candidate: Candidate) -> float:
        """Of its score's bar."""
        return bar_length(candidate.score, (each.score for each in self.focus.word.candidates))

    def clues(self, candidate: Candidate) -> dict[str, float]:
        """What speaks for this candidate, and how much."""
        amounts: dict[str, float] = {}
        for word, amount in self.family.clues(self.focus.evidence[candidate.number]):
            amounts[word] = amounts.get(word, 0) + amount
        return {word: amount for word, amount in amounts.items() if amount > 0}


@dataclass(frozen=True)
class Step:
    name: str  # in the URL
    label: str  # on its button: one short word
    title: str
    sentence: str  # may name {word}, {measure} and any {term} of the glossary
    draw: Callable[[Scene], Html]  # the stepper itself draws the question and the verdict
    lines: tuple[int, ...] = ()  # of the family's pseudocode, from 0
    ask: Callable[[Scene], StepQuestion | None] | None = None
    of_word: bool = True  # it needs `scene.focus`
    of_candidate: bool = False  # the stepper offers a menu that sets `scene.focus.candidate`
    shows_choices: bool = False  # `draw` has a `guess.pick` for each choice of its question


def _parts(evidence: Evidence) -> Iterable[tuple[str, float]]:
    return ((part.word, part.value) for part in evidence.contributions)


@dataclass(frozen=True, kw_only=True)
class Family:
    """Part 1 for some sense methods. The first screen and Part 2 are the same for all."""

    title: str  # over the pseudocode
    source: str = ""  # under it; by default the method's own
    code: tuple[tuple[int, str], ...]  # (indent, text of up to 26 characters)
    steps: tuple[Step, ...]  # from shared_steps: words first, choice last, and glosses between
    score_name: str  # what a candidate's score is called: "Cosine"
    score_step: str  # the step that a candidate's score opens
    # A worksheet's tasks for Part 1, or with True their solution. The heading and the closing
    # "Chosen sense" are added. Nothing marked, ordered or left blank may follow the winner.
    sheet: Callable[[Scene, bool], Html]
    # For the first screen: what speaks for a candidate, as (word, amount), from its evidence.
    clues: Callable[[Any], Iterable[tuple[str, float]]] = _parts
    whole: bool = False  # it chooses no senses: `steps` has its first screen, and no Part 2
    program: str = ""  # the file in examples/ that is this method in plain Python
