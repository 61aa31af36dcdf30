"""The Lesson page."""

from typing import Any

import streamlit as st

from stsim_core.app import state
from stsim_core.app.board import board, warn
from stsim_core.app.classroom.attending import class_tab
from stsim_core.app.classroom.room import ROOM
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_editor import edited, editor
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.lesson.lesson_view import lesson
from stsim_core.app.lesson.open_question import keep_answer, learner
from stsim_core.base.errors import StsimError

_EDITS = {"save", "add", "up", "down", "remove", "undo", "copy"}


def page() -> None:
    now, reader = state.of(LessonState), learner()
    lessons = shelf.lessons(reader.teaching)
    name = now.lesson if now.lesson in lessons else next(iter(lessons))
    refused = st.session_state.get("refused_form", {})
    with st.container():
        if refused and "save" not in refused:
            warn(refused["mistake"])
    if name == shelf.DRAFT:
        own = refused if refused.get("save") == str(now.edit) else {}
        html = editor(lessons[name], now.edit, own, shelf.BEFORE in shelf.OWN)
    else:
        html = lesson(name, lessons[name], reader)
    board(html, key="lesson", on_change=_change)


def _change(change: dict[str, Any]) -> None:
    st.session_state.pop("refused_form", None)
    if "page" in change or not change.keys() & _EDITS:
        keep_answer(change)
    elif class_tab().teaching:
        try:
            _edit(change)
        except StsimError as error:
            st.session_state["refused_form"] = change | {"mistake": str(error)}
        ROOM.soon(ROOM.tell_teachers)  # whose browsers keep a copy


def _edit(change: dict[str, Any]) -> None:
    draft = shelf.with_steps()
    if "undo" in change:
        draft = shelf.OWN.get(shelf.BEFORE, draft)
    elif "copy" in change:
        copied = shelf.lessons(True)[change["copy"]]
        draft = shelf.with_steps(*copied.steps) if draft.steps else copied
    else:
        draft = edited(draft, change)
    shelf.revise(draft)
    state.update({"lesson": shelf.DRAFT, "edit": len(draft.steps) if "add" in change else None})
