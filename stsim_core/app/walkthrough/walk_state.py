"""What the walk-through is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import (
    SHARED,
    WordPicked,
    among,
    parameter,
    yes,
)
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS

_QUESTION = (*SHARED, "step", "side", "word", "candidate", "measure", "senses", "printed", "guess")


@dataclass(frozen=True, kw_only=True)
class WalkState(WordPicked):
    page = "walkthrough"
    about_word = ("candidate",)

    step: str = parameter("words")
    candidate: int | None = parameter(None, among(range(100)), until=("side", "word"))
    measure: str = parameter("lin", among(WORD_MEASURES))
    senses: str = parameter(WITH_WSI, among(METHODS))
    printed: bool = parameter(False, yes, until=("text1", "text2"))
    guess: bool = parameter(False, yes)
    answer: str = parameter("", lambda typed: typed[:20], until=_QUESTION)
