"""What the Debug page is showing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, unquote

from stsim_core.app.edits import moved_overrides
from stsim_core.app.page_state import Changes, WordPicked, among, parameter, several, yes
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

READS = {"one": "One text", "two": "Two texts", "document": "Document"}
VIEWS = {"why": "Why this sense", "what-if": "What if", "methods": "All methods"}


@dataclass(frozen=True, kw_only=True)
class DebugState(WordPicked):
    page = "debug"
    hides_answer = True
    about_word = ("expected", "others")

    method: str = parameter(WITH_WSI, among(METHODS))
    measure: str = parameter("lin", among(MEASURES), sticky=True)
    view: str = parameter("why", among(VIEWS))
    expected: tuple[str, ...] = parameter(
        (), several(str), until=("side", "word", "at")
    )  # any is right
    targets: str = parameter("", until=("text1",))
    # What other systems' predictions gave the word, as `spell_others` writes it.
    others: tuple[str, ...] = parameter((), several(str), until=("side", "word"))
    alone: bool = parameter(False, yes)  # Text 2 is put away
    try_all: bool = parameter(False, yes, until=("side", "word", "text1", "text2"))  # in What if

    # A document has a box of its own, so that the other pages keep their short texts.
    prose: bool = parameter(False, yes)
    document: str = parameter("", sticky=True)
    at: int | None = parameter(None, among(range(10**6)), until=("document",))  # the picked word
    corrected: str = parameter("", sticky=True)  # its overrides
    all_uses: str = parameter("")  # the sense whose uses are all listed

    @property
    def reads(self) -> str:
        return "document" if self.prose else "one" if self.alone or self.targets else "two"

    def changed(self, changes: Changes) -> Self:
        """A text that is too long for Text 1 becomes the document, whose overrides follow edits."""
        if len(str(changes.get("text1"))) > MAX_TEXT_CHARACTERS:
            changes = {**changes, "text1": self.text1, "document": changes["text1"], "prose": True}
        if isinstance(new := changes.get("document"), str) and self.corrected:
            changes = {"corrected": moved_overrides(self.corrected, self.document, new), **changes}
        return super().changed(changes)

    @property
    def other_choices(self) -> dict[str, str]:
        """A sense's name by system; "" where it left the word out. Both are visitors' text."""
        return {unquote(name): sense for name, _, sense in (e.partition("=") for e in self.others)}


def spell_others(choices: Mapping[str, str]) -> list[str]:
    return [f"{quote(name, safe=' ')}={sense}" for name, sense in choices.items()]
