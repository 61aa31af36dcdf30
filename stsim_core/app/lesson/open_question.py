"""The one way in which an answer is hidden, on whichever page a question is open.

While the class or a lesson's step awaits an answer about the open view, that view is locked. A page
that `hides_answer` then draws "?" for it. Any other is not drawn at all. Nor, while the class is
asked, are the later steps and the other pages about the same texts.
"""

from collections.abc import Mapping

from stsim_core.app import browser, state
from stsim_core.app.board import board, show
from stsim_core.app.classroom.attending import class_tab
from stsim_core.app.classroom.room import ROOM
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.lesson_file import LessonStep
from stsim_core.app.lesson.lesson_state import ANSWER
from stsim_core.app.lesson.lesson_view import Learner, out_of_bounds, strip
from stsim_core.app.lesson.view_links import same_subject, view_at
from stsim_core.app.lesson.view_questions import comes_later
from stsim_core.app.page_state import Changes, PageState
from stsim_core.base.errors import StsimError
from stsim_core.views.markup import note

_LONGEST_ANSWER = 300


def learner() -> Learner:
    poll = ROOM.secret
    return Learner(browser.saved, ROOM.holds, poll.address if poll else "", class_tab().teaching)


def keep_answer(change: Changes) -> None:
    """Answers go to the tab's storage, and all else to the page's state."""
    answers: Mapping[str, object] = {n: v for n, v in change.items() if n.startswith(ANSWER)}
    for name, typed in answers.items():
        browser.save(name, str(typed)[:_LONGEST_ANSWER])
    if not answers:
        state.update(change)


def lock_if_asked() -> bool:
    """Draws the lesson's step, if one is open. False if the page itself must not be drawn."""
    state.lock(False)
    tab, now = class_tab(), state.current()
    step = shelf.step_at(now.question, tab.teaching) if now.question else None
    if screen := ROOM.follows(tab):  # whatever the projector hides, its followers' screens hide
        awaited = screen.locked and same_subject(screen, now)
    else:
        awaited = step is not None and _awaits(step, now)
    held = ROOM.is_held(now)
    state.lock(awaited or ROOM.holds(now))
    now = state.current()
    ROOM.drawn(tab, now, held)
    if step:
        board(strip(now.question, learner()), key="lesson_step", on_change=keep_answer)
    poll = ROOM.secret
    if poll and poll.view and ROOM.holds(now) and comes_later(now, poll.view):
        board(out_of_bounds(poll.view), key="veil")
        return False
    if now.locked and not now.hides_answer:
        show(note("This view is hidden until the question is answered. What do you expect?"))
        return False
    return True


def _awaits(step: LessonStep, now: PageState) -> bool:
    if not (step.hides and same_subject(view_at(step.link), now)) or ROOM.settled(now.question):
        return False
    try:
        return not learner().has_solved(step)
    except StsimError:  # the step itself says what is wrong
        return False
