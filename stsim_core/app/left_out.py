"""What a page says of the rows that its figures and plots lack."""

from stsim_core.app.board import board
from stsim_core.base.ragged import Bools
from stsim_core.evaluation.figures import left_out
from stsim_core.views.choosing import read_as_english
from stsim_core.views.markup import note


def note_left_out(refused: Bools, things: str, remark: str = "") -> None:
    if refused.any():
        said = left_out(int(refused.sum()), len(refused), things)
        overrule = read_as_english("them")
        board(note(said, " ", remark, " ", overrule, kind="warning"), key="left_out")
