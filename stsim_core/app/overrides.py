"""The senses that the visitor has set by hand, which live in the URL."""

from stsim_core.app import state
from stsim_core.app.board import board
from stsim_core.base.limits import check_text
from stsim_core.debugging.spelling import fit_overrides
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Overrides
from stsim_core.text.passage import read
from stsim_core.views.markup import action, note, shorten

_MESSAGES = 3


def overrides(senses: str) -> tuple[Overrides, Overrides]:
    """For each text, position -> sense, as this sense method reads it.

    One that does not fit is left out, with a message. It stays in the URL until the visitor
    removes it, since it may fit again under another method or setting.
    """
    first, second = (_fitting(number, senses) for number in (1, 2))
    return first, second


def _fitting(number: int, senses: str) -> Overrides:
    name = f"override{number}"
    if not (spelled := state.get(name)):
        return {}
    text = check_text(state.texts()[number - 1], f"Text {number}")
    passage = read(text, state.settings().or_else(METHODS[senses].defaults))
    fitting, misfits = fit_overrides(spelled, passage)
    if misfits:
        said = [
            f"The override {shorten(part, 40)} of Text {number} is not used. {why} "
            for part, why in list(misfits.items())[:_MESSAGES]
        ]
        more = len(misfits) > _MESSAGES and f"Nor are {len(misfits) - _MESSAGES} more. "
        rest = " ".join(part for part in spelled.split() if part not in misfits) or None
        remove = action("Remove it" if len(misfits) == 1 else "Remove them", to={name: rest})
        board(note(said, more, remove, kind="warning"), key=f"unused_{name}")
    return fitting
