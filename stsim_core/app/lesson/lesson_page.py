"""The Lesson page."""

from stsim_core.app import state
from stsim_core.app.board import board
from stsim_core.app.lesson.lesson_view import ANSWERS, lesson


def page() -> None:
    answers = {name: state.get(name)[:20] for name in ANSWERS}
    board(lesson(answers), key="lesson")
