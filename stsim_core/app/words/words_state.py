"""What the Words page is showing."""

from dataclasses import dataclass
from typing import ClassVar

from stsim_core.app.page_state import among, parameter, several
from stsim_core.app.uses.uses_state import WithUses
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.word_ratings import RATING_SETS
from stsim_core.senses.all_methods import METHODS

VIEWS = {
    "wordnet": "One word",
    "uses": "Its uses",
    "measures": "Two words",
    "senses": "Heatmap",
    "ratings": "Human ratings",
}
OF_ONE_WORD = "wordnet", "uses"


@dataclass(frozen=True, kw_only=True)
class WordsState(WithUses):
    page = "words"
    hides_answer = True
    MOST_OPENED: ClassVar[int] = 24

    view: str = parameter("", among(VIEWS))
    measure: str = parameter("path", among(WORD_MEASURES))
    ratings: str = parameter("rg-65", among(RATING_SETS))
    word1: str | None = parameter(None)
    word2: str | None = parameter(None)
    sense1: str = parameter("", until=("word1",))
    sense2: str = parameter("", until=("word2",))
    opened: tuple[str, ...] = parameter((), several(str), until=("word1", "sense1"))  # in the tree
    method: str = parameter("pagerank", among(METHODS))  # whose choices the map shows

    @property
    def usual_view(self) -> str:
        """A link that names no view, but words or a measure, is about two words."""
        named = self.word1, self.word2, self.sense1, self.sense2, self.measure != "path"
        return "measures" if any(named) else "wordnet"
