"""Who is in the class, what is being asked, and whose screen is followed.

It lives in the server's event loop. Streamlit's threads only read it, and report with `drawn`.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from weakref import WeakValueDictionary

from stsim_core.app.classroom.polls import Poll, PollRound
from stsim_core.app.lesson.view_links import in_lesson, same_subject
from stsim_core.app.page_state import PageState
from stsim_core.base.errors import StsimError

MOST_SEATS, MOST_ANSWERS, MOST_ROUNDS = 2_000, 1_000, 200
_TURN_SECONDS = 0.015  # about one run of a page


@dataclass(eq=False)
class ClassTab:
    """What one Streamlit session and that tab's own connection know of each other."""

    id: str  # known to that tab alone
    view: PageState | None = None  # as last drawn
    held: bool = False  # the class kept its answer hidden then
    teaching: bool = False
    following: bool = False
    joining: bool = False  # it shows the QR code
    queued: bool = False  # for a turn
    turn: int = 0  # unless 0, the tab is to ask Streamlit for a run ...
    heading_to: PageState | None = None  # ... which opens this view


@dataclass(eq=False)
class Seat:
    """One connection. Whatever has changed, it is sent only how things now stand."""

    browser: str
    teaching: bool
    tab: ClassTab = field(default_factory=lambda: ClassTab(""))
    address: str = ""  # of the app, as a teacher's browser reaches it
    notice: str = ""
    heard: int = 0  # the number of its last message that was dealt with
    stale: asyncio.Event = field(default_factory=asyncio.Event)


class Room:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)  # by which a browser notices a restart
        self.tabs: WeakValueDictionary[str, ClassTab] = WeakValueDictionary()
        self.seats: set[Seat] = set()
        self.polls: list[Poll] = []
        self.poll: Poll | None = None  # on show
        self.presenter: ClassTab | None = None  # nobody's screen is shared until a class starts
        self.loop: asyncio.AbstractEventLoop | None = None
        self._turns = count(1)
        self._due: asyncio.Queue[ClassTab] = asyncio.Queue()

    @property
    def is_presented(self) -> bool:
        """The tab whose screen is shared is still there."""
        return any(seat.tab is self.presenter for seat in self.seats)

    @property
    def screen(self) -> PageState | None:
        presenter = self.presenter
        return presenter.view if presenter else None

    @property
    def round(self) -> PollRound | None:
        """The one that takes answers."""
        return self.poll.rounds[-1] if self.poll and not self.poll.rounds[-1].revealed else None

    @property
    def secret(self) -> Poll | None:
        """The poll whose answer must not be seen yet."""
        poll = self.poll
        return poll if poll and not poll.is_settled else None

    def settled(self, address: str) -> bool:
        return any(poll.address == address and poll.is_settled for poll in self.polls)

    def holds(self, view: PageState) -> bool:
        """Whether this view could give that answer away."""
        poll = self.secret
        return bool(poll and poll.view and same_subject(poll.view, view))

    def follows(self, tab: ClassTab) -> PageState | None:
        return self.screen if tab.following else None

    def students(self) -> set[str]:
        return {seat.browser for seat in self.seats if not seat.teaching}

    def ask(self, poll: Poll) -> None:
        """The same question as the last one gets another round."""
        last = self.polls[-1] if self.polls else None
        if last and (last.question, last.address) == (poll.question, poll.address):
            poll = last
        if not poll.rounds or poll.rounds[-1].revealed:
            if sum(len(each.rounds) for each in self.polls) >= MOST_ROUNDS:
                raise StsimError(
                    f"The class has had {MOST_ROUNDS} rounds. Download the answers, then end it."
                )
            poll.rounds.append(PollRound())
        if poll is not last:
            self.polls.append(poll)
        poll.solved, self.poll = False, poll

    def answer(self, seat: Seat, round_id: object, typed: str) -> None:
        """A browser's later answer replaces its earlier one."""
        if not self.poll or not self.round or self.round.id != round_id:
            raise StsimError("That question had closed, so this answer was not counted.")
        question, answers = self.poll.question, self.round.answers
        if (given := question.read(typed[:300])) is None:
            raise StsimError(question.unread)
        if len(answers) >= MOST_ANSWERS and seat.browser not in answers:
            raise StsimError(f"This round is full: it takes {MOST_ANSWERS:,} answers.")
        answers[seat.browser] = given
        self.tell_teachers(seat.browser)

    def redraw(self, tab: ClassTab, view: PageState | None = None) -> None:
        tab.heading_to = view or tab.heading_to
        if tab.teaching:
            self._call(tab)
        elif not tab.queued:
            tab.queued = True
            self._due.put_nowait(tab)

    async def pace(self) -> None:
        """Students' pages are drawn a few at a time. All at once, their threads would starve this
        loop, and with it the answers. When it is short of time, it comes round here less often.
        """
        while tab := await self._due.get():
            tab.queued = False
            self._call(tab)
            await asyncio.sleep(_TURN_SECONDS)

    def _call(self, tab: ClassTab) -> None:
        tab.turn = next(self._turns)
        self._wake(tab)

    def _wake(self, tab: ClassTab) -> None:
        for seat in self.seats:
            if seat.tab is tab:
                seat.stale.set()

    def keep_up(self, seat: Seat) -> None:
        """Have its page drawn again, but only if the class now bears on it otherwise."""
        tab, screen = seat.tab, self.follows(seat.tab)
        if screen and screen != tab.view:
            self.redraw(tab, screen)
        elif tab.view and tab.held != self.is_held(tab.view):
            self.redraw(tab)
        seat.stale.set()

    def is_held(self, view: PageState) -> bool:
        """A lesson's own marking has to wait too."""
        return self.holds(view) or (self.secret is not None and in_lesson(view))

    def changed(self) -> None:
        """Followers wait for a presenter whose page is about to change, and so are drawn once."""
        waiting = False
        for seat in sorted(self.seats, key=lambda seat: seat.tab is not self.presenter):
            if waiting and seat.tab.following:
                seat.stale.set()
            else:
                self.keep_up(seat)
            waiting |= seat.tab is self.presenter and bool(seat.tab.turn)

    def tell_teachers(self, browser: str = "") -> None:
        """And this browser's tabs. Nobody else is woken by an answer or an arrival."""
        for seat in self.seats:
            if seat.teaching or seat.browser == browser:
                seat.stale.set()

    def drawn(self, tab: ClassTab, view: PageState, held: bool) -> None:
        """From any thread: a tab is about to show this."""
        moved, tab.view, tab.held = view != tab.view, view, held
        if tab is self.presenter:
            self.soon(self.changed)
        elif moved and tab.teaching:
            self.soon(self.tell_teachers)

    def take_turn(self, tab: ClassTab) -> PageState | None:
        """From any thread: the view that a tab was sent to, if any."""
        view, tab.heading_to, tab.turn = tab.heading_to, None, 0
        self.soon(lambda: self._wake(tab))
        return view

    def soon(self, act: Callable[[], object]) -> None:
        """From any thread, in the loop."""
        if self.loop:
            self.loop.call_soon_threadsafe(act)


ROOM = Room()
