"""What the Debug page is showing."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from stsim_core.app.page_state import WordPicked, among, parameter, several
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

VIEWS = {"why": "Why this sense", "what-if": "What if", "methods": "All methods"}


@dataclass(frozen=True, kw_only=True)
class DebugState(WordPicked):
    page = "debug"
    about_word = ("expected", "others")

    method: str = parameter(WITH_WSI, among(METHODS))
    measure: str = parameter("lin", among(MEASURES), sticky=True)
    view: str = parameter("why", among(VIEWS))
    expected: tuple[str, ...] = parameter((), several(str), until=("side", "word"))  # any is right
    targets: str = parameter("", until=("text1",))
    # What other systems' predictions gave the word, as `spell_others` writes it.
    others: tuple[str, ...] = parameter((), several(str), until=("side", "word"))

    @property
    def other_choices(self) -> dict[str, str]:
        """A sense's name by system; "" where it left the word out. Both are visitors' text."""
        return {unquote(name): sense for name, _, sense in (e.partition("=") for e in self.others)}


def spell_others(choices: Mapping[str, str]) -> list[str]:
    return [f"{quote(name, safe=' ')}={sense}" for name, sense in choices.items()]
