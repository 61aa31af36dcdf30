"""What the walk-through is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import SHARED, WordPicked, among, parameter, yes
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS

PART1 = ("words", "glosses", "context", "union", "vectors", "cosine", "choice")
PART2 = ("senses", "sense-union", "sense-vectors", "score")
_SENSES = ("senses", "override1", "override2")
_PLACE = ("step", "side", "word", "candidate")
_QUESTION = (*SHARED, *_PLACE, "measure", "senses", "by_hand", "printed", "guess")


@dataclass(frozen=True, kw_only=True)
class WalkState(WordPicked):
    page = "walkthrough"
    about_word = ("candidate",)

    step: str = parameter("words", among(PART1 + PART2))
    candidate: int | None = parameter(None, among(range(100)), until=("side", "word"))
    measure: str = parameter("lin", among(WORD_MEASURES))
    senses: str = parameter(WITH_WSI, among(METHODS))
    by_hand: bool = parameter(True, yes, until=_SENSES)  # the overrides are in use
    printed: bool = parameter(False, yes, until=("text1", "text2", *_SENSES))
    guess: bool = parameter(False, yes)
    answer: str = parameter("", lambda typed: typed[:20], until=_QUESTION)

    @property
    def in_part1(self) -> bool:
        return self.step in PART1
