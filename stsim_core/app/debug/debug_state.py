"""What the Debug page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import WordPicked, among, parameter, several
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

VIEWS = {"why": "Why this sense", "what-if": "What if", "methods": "All methods"}


@dataclass(frozen=True, kw_only=True)
class DebugState(WordPicked):
    page = "debug"
    about_word = ("expected",)

    method: str = parameter(WITH_WSI, among(METHODS))
    measure: str = parameter("lin", among(MEASURES), sticky=True)
    view: str = parameter("why", among(VIEWS))
    expected: tuple[str, ...] = parameter((), several(str), until=("side", "word"))  # any is right
    targets: str = parameter("", until=("text1",))
