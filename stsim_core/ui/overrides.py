"""The senses that the visitor has set by hand, which live in the URL."""

from stsim_core.debugging.spelling import fit_overrides, with_override
from stsim_core.limits import check_text
from stsim_core.senses.result import Overrides
from stsim_core.senses.table import METHODS
from stsim_core.text.passage import read
from stsim_core.ui import state
from stsim_core.ui.board import board
from stsim_core.views.markup import action, note, shorten

_MESSAGES = 3


def overrides(senses: str = "gloss-context", *, quiet: bool = False) -> tuple[Overrides, Overrides]:
    """For each text, position -> sense, as this sense method reads it.

    One that does not fit is left out, with a message unless `quiet`. It stays in the URL until
    the visitor removes it, since it may fit again under another method or setting.
    """
    first, second = (_fitting(number, senses, quiet) for number in (1, 2))
    return first, second


def override(number: int, start: int, sense: str | None) -> dict[str, object]:
    """The change of URL that gives the word at offset `start` a sense, or takes it back."""
    name = f"override{number}"
    return {name: with_override(state.get(name), start, sense)}


def _fitting(number: int, senses: str, quiet: bool) -> Overrides:
    name = f"override{number}"
    if not (spelled := state.get(name)):
        return {}
    text = check_text(state.texts()[number - 1], f"Text {number}")
    passage = read(text, state.settings().or_else(METHODS[senses].defaults))
    fitting, misfits = fit_overrides(spelled, passage)
    if misfits and not quiet:
        said = [
            f"The override {shorten(part, 40)} of Text {number} is not used. {why} "
            for part, why in list(misfits.items())[:_MESSAGES]
        ]
        more = len(misfits) > _MESSAGES and f"Nor are {len(misfits) - _MESSAGES} more. "
        rest = " ".join(part for part in spelled.split() if part not in misfits) or None
        remove = action("Remove it" if len(misfits) == 1 else "Remove them", to={name: rest})
        board(note(said, more, remove, kind="warning"), key=f"unused_{name}")
    return fitting
