"""What the Words page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, among, parameter
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.word_ratings import RATING_SETS

VIEWS = {
    "wordnet": "One word",
    "measures": "Two words",
    "senses": "All their senses",
    "ratings": "Human ratings",
}


@dataclass(frozen=True, kw_only=True)
class WordsState(PageState):
    page = "words"

    view: str = parameter("measures", among(VIEWS))
    measure: str = parameter("path", among(WORD_MEASURES))
    ratings: str = parameter("rg-65", among(RATING_SETS))
    word1: str | None = parameter(None)
    word2: str | None = parameter(None)
    sense1: str = parameter("", until=("word1",))
    sense2: str = parameter("", until=("word2",))
