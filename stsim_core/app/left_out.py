"""What a page says of the rows that its figures and plots lack."""

from stsim_core.app.board import board
from stsim_core.base.ragged import Bools
from stsim_core.evaluation.figures import left_out
from stsim_core.views.markup import action, note


def note_left_out(refused: Bools, things: str, remark: str = "") -> None:
    if refused.any():
        said = left_out(int(refused.sum()), len(refused), things)
        overrule = action("Read them as English", to={"check_language": False}, cls="link")
        board(note(said, " ", remark, " ", overrule, kind="warning"), key="left_out")
