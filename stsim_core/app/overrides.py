"""The senses that the visitor has set by hand, which the URL spells by character offset."""

from dataclasses import dataclass

from stsim_core.base.settings import Settings
from stsim_core.debugging.spelling import fit_overrides
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Overrides
from stsim_core.text.passage import read
from stsim_core.views.markup import Html, action, note, shorten

DROP_OVERRIDES = {"override1": None, "override2": None}
_MESSAGES = 3


@dataclass(frozen=True)
class ByHand:
    """An override that does not fit is left out, with a message.

    It stays in the URL until the visitor removes it, since it may fit again under another method
    or setting.
    """

    senses: tuple[Overrides, Overrides]  # for each text, position -> sense
    messages: tuple[Html, ...]

    @classmethod
    def fit(
        cls, texts: tuple[str, str], spelled: tuple[str, str], method: str, settings: Settings
    ) -> "ByHand":
        """To the texts as this sense method reads them."""
        settings = settings.or_else(METHODS[method].defaults)
        first, second = (
            fit_overrides(own, read(text, settings)) if own else ({}, {})
            for text, own in zip(texts, spelled, strict=True)
        )
        misfits = enumerate((first[1], second[1]), 1)
        messages = (_unused(n, spelled[n - 1], some) for n, some in misfits if some)
        return cls((first[0], second[0]), tuple(messages))

    def __bool__(self) -> bool:
        return any(self.senses)


def _unused(number: int, spelled: str, misfits: dict[str, str]) -> Html:
    said = [
        f"The override {shorten(part, 40)} of Text {number} is not used. {why} "
        for part, why in list(misfits.items())[:_MESSAGES]
    ]
    more = len(misfits) > _MESSAGES and f"Nor are {len(misfits) - _MESSAGES} more. "
    rest = {f"override{number}": " ".join(p for p in spelled.split() if p not in misfits)}
    remove = action("Remove it" if len(misfits) == 1 else "Remove them", to=rest)
    return note(said, more, remove, kind="warning")
