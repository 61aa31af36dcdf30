"""What the walk-through is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import SHARED, WordPicked, among, parameter, yes
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS

FLOW = "flow"  # the first screen
PART2 = ("senses", "sense-union", "sense-vectors", "score")
SVSM = "svsm"  # the one walk-through that chooses no senses
_SENSES = ("method", "senses", "override1", "override2")
_PLACE = ("method", "step", "side", "word", "candidate", "round")
_QUESTION = (*SHARED, *_PLACE, "measure", "senses", "by_hand", "printed", "corpus", "guess")


def method_named(word: str) -> str:
    return word if word == SVSM else METHODS[word].spelling


@dataclass(frozen=True, kw_only=True)
class WalkState(WordPicked):
    page = "walkthrough"
    about_word = ("candidate",)
    hides_answer = True

    method: str = parameter(WITH_WSI, method_named)  # Part 1's
    step: str = parameter(FLOW, lambda name: name[:40])  # which there are depends on the method
    candidate: int | None = parameter(None, among(range(100)), until=("method", "side", "word"))
    round: int | None = parameter(None, among(range(1000)), until=("method", "side", "word"))
    measure: str = parameter("lin", among(WORD_MEASURES))
    senses: str = parameter("", among(METHODS), until=("method",))  # Part 2's, if it is another
    by_hand: bool = parameter(True, yes, until=_SENSES)  # the overrides are in use
    printed: bool = parameter(False, yes, until=("text1", "text2", *_SENSES))
    corpus: str = parameter("")  # SVSM's, a sentence to a line
    code: bool = parameter(False, yes, until=("method", "step"))  # the program is on show
    guess: bool = parameter(False, yes)
    answer: str = parameter("", lambda typed: typed[:80], until=_QUESTION)

    @property
    def sense_methods(self) -> tuple[str, ...]:
        """Part 1's and Part 2's."""
        return () if self.method == SVSM else (self.method, self.senses or self.method)
