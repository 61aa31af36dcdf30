"""What a browser may ask of the class. All but `hello`, `follow` and `answer` is the teacher's."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from stsim_core.app.classroom.polls import Poll
from stsim_core.app.classroom.room import ROOM, Seat
from stsim_core.app.lesson import shelf, view_questions
from stsim_core.app.lesson.lesson_file import read_lesson
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.lesson.view_links import in_lesson, link_to, same_subject
from stsim_core.app.page_state import PageState
from stsim_core.base.errors import StsimError
from stsim_core.views.questions import GIVE_UP

_BUSY: set[asyncio.Task[None]] = set()  # the loop itself holds a task only weakly


async def obey(seat: Seat, message: Mapping[str, Any]) -> None:
    do, about = message.get("do"), message.get("about")
    if do == "hello":
        _hello(seat, message)
    elif do == "follow":
        seat.tab.following = about is True and not seat.teaching
        ROOM.keep_up(seat)
    elif do == "answer" and not seat.teaching:
        ROOM.answer(seat, message.get("round"), str(about))
    elif seat.teaching:
        await _teach(seat, do, about)
        ROOM.changed()
    else:
        raise StsimError("Only the teacher can do that.")


def _hello(seat: Seat, message: Mapping[str, Any]) -> None:
    """A tab says which Streamlit session is its own, and what it was doing before any reload."""
    tab = seat.tab = ROOM.tabs.get(str(message.get("tab")), seat.tab)
    was_teaching, tab.teaching = tab.teaching, seat.teaching
    tab.following = message.get("following") is True and not seat.teaching
    restored = False
    if seat.teaching:
        seat.address = str(message.get("address"))[:300]
        if shelf.DRAFT not in shelf.OWN and isinstance(draft := message.get("draft"), str):
            with suppress(StsimError):
                shelf.OWN[shelf.DRAFT], restored = read_lesson(draft), True
        if message.get("presenting") is True and not ROOM.is_presented:
            ROOM.presenter = tab
            ROOM.changed()
    view = tab.view
    if view and (restored or was_teaching != tab.teaching) and in_lesson(view):
        ROOM.redraw(tab)
    ROOM.keep_up(seat)


async def _teach(seat: Seat, do: object, about: object) -> None:
    view, poll = seat.tab.view, ROOM.poll
    if do == "ask" and view:
        await _ask(seat, view, str(about or view.question))
    elif do == "vote" and view:
        _put(seat, Poll(await asyncio.to_thread(view_questions.vote_on, view), view), view)
    elif do == "make" and view:
        step = await asyncio.to_thread(view_questions.as_step, view)
        draft = shelf.revise(shelf.with_steps(step))
        editor = LessonState(lesson=shelf.DRAFT, edit=len(draft.steps))
        ROOM.redraw(seat.tab, editor.changed(view.shared()))
    elif do == "join":
        seat.tab.joining = about is True
        if seat.tab.joining and not ROOM.is_presented:
            ROOM.presenter = seat.tab
    elif do == "present":
        ROOM.presenter = seat.tab if about is True else None
    elif do == "reveal" and poll:
        poll.rounds[-1].revealed = True
    elif do == "again" and poll:
        ROOM.ask(poll)
    elif do == "solve" and poll and not ROOM.round:
        poll.solved = True
        for tab in {seat.tab, ROOM.presenter or seat.tab}:
            if poll.view and tab.view and same_subject(poll.view, tab.view):
                ROOM.redraw(tab, tab.view.changed({"answer": GIVE_UP}))
    elif do == "close":
        ROOM.poll = None
    elif do == "recall" and ROOM.polls:
        ROOM.poll = ROOM.polls[-1]
    elif do == "end":
        ROOM.polls, ROOM.poll, ROOM.presenter = [], None, None


async def _ask(seat: Seat, view: PageState, address: str) -> None:
    """A lesson's question, whose view the teacher's screen then opens, or else this view's own."""
    step = shelf.step_at(address, teaching=True)
    if step and step.question:
        question = await asyncio.to_thread(view_questions.posed, step)
        opened = view_questions.opened(step, address)
        _put(seat, Poll(question, opened if step.hides else None, address), opened)
        if step.link and view.question != address:
            ROOM.redraw(ROOM.presenter or seat.tab, opened)
        return
    view = await asyncio.to_thread(view_questions.pinned, view)
    if not (own := await asyncio.to_thread(view_questions.asked_on, view)):
        raise StsimError(view_questions.NOTHING_ASKED)
    _put(seat, Poll(own, view), view)
    if view != seat.tab.view:
        ROOM.redraw(seat.tab, view)


def _put(seat: Seat, poll: Poll, view: PageState) -> None:
    poll.link = link_to(view)
    ROOM.ask(poll)
    seat.tab.joining = False
    if not ROOM.is_presented:
        ROOM.presenter = seat.tab
    if poll.is_vote and poll is ROOM.poll:
        task = asyncio.create_task(_consult(poll, view))
        _BUSY.add(task)
        task.add_done_callback(_BUSY.discard)


async def _consult(poll: Poll, view: PageState) -> None:
    """While the class votes, so that a slow method keeps nobody waiting."""
    with suppress(StsimError):  # the votes stand without them
        poll.methods = await asyncio.to_thread(view_questions.methods_on, poll.question, view)
    ROOM.changed()
