"""The Lesson page."""

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import board
from stsim_core.app.lesson.exercises import right_answers
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.lesson.lesson_view import ANSWERS, lesson
from stsim_core.app.waiting import compute
from stsim_core.base.runner import Cost


def page() -> None:
    answers = {name: getattr(state.of(LessonState), name) for name in ANSWERS}
    with st.container():
        right = compute(right_answers, cost=Cost.about(0.1)) if any(answers.values()) else ()
    board(lesson(answers, right), key="lesson")
