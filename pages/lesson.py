from stsim_core.ui import state
from stsim_core.ui.board import board
from stsim_core.views.lesson import ANSWERS, lesson

answers = {name: state.get(name)[:20] for name in ANSWERS}
board(lesson(answers), key="lesson")
