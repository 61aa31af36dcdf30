"""What the Words page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import (
    PageState,
    among,
    parameter,
)
from stsim_core.engine.word_measures import WORD_MEASURES


@dataclass(frozen=True, kw_only=True)
class WordsState(PageState):
    page = "words"

    view: str = parameter("measures", among(("measures", "senses", "ratings")))
    measure: str = parameter("path", among(WORD_MEASURES))
    ratings: str = parameter("rg-65")
    word1: str | None = parameter(None)
    word2: str | None = parameter(None)
    sense1: str = parameter("", until=("word1",))
    sense2: str = parameter("", until=("word2",))
