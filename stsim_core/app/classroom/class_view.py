"""What the class puts on a screen: the teacher's buttons, and the card at the foot of the page."""

import json
import math
import os
from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from stsim_core.app.classroom.polls import ClassAgreement, Poll, SpreadRow, agreement, spread
from stsim_core.app.classroom.room import Room, Seat
from stsim_core.app.lesson import shelf
from stsim_core.app.lesson.view_questions import VOTE, may_ask
from stsim_core.app.page_state import WordPicked
from stsim_core.base.cache import once
from stsim_core.views.markup import Html, bar, join, tag
from stsim_core.views.questions import StepQuestion, in_its_text
from stsim_core.views.sense import named_sense
from stsim_core.views.tables import table, table_row

_ROUNDS_SHOWN = 3


def command(label: Any, do: str, about: object = None, **attributes: Any) -> Html:
    """A button that live.js sends to the server, wherever on the page it stands."""
    message = json.dumps({"do": do, "about": about})
    return tag("button", label, type="button", data_class=message, **attributes)


def top_bar(room: Room, seat: Seat) -> Html:
    if not seat.teaching:
        on = seat.tab.following
        label = "Following the teacher" if on else "Follow the teacher"
        pressed = str(on).lower()
        return join(bool(room.screen) and command(label, "follow", not on, aria_pressed=pressed))
    view = seat.tab.view
    step = shelf.step_at(view.question, teaching=True) if view and view.question else None
    set_by_lesson = bool(step and step.question)
    can_ask = set_by_lesson or (view is not None and may_ask(view))
    # It stands in the open where a question is on show, and else in the menu.
    waits = set_by_lesson or getattr(view, "guess", False)
    prominent = can_ask and waits and not room.poll
    join_button = command("Join", "join", True, title="Show the address as a QR code")
    shared = "STSIM_SHARED_AT" in os.environ and not room.presenter
    items = (
        can_ask and not prominent and command("Ask the class", "ask"),
        isinstance(view, WordPicked) and command(VOTE, "vote"),
        view is not None and view.page != "lesson" and command("Make this a question", "make"),
        not shared and join_button,
        bool(room.polls) and not room.poll and command("Show the last question", "recall"),
        bool(room.polls)
        and tag("a", "Download the answers", href="class/answers.csv", download=True),
        command("Stop showing my screen", "present", False)
        if room.presenter is seat.tab
        else command("Let the class follow this screen", "present", True),
        bool(room.polls)
        and command("End the class", "end", data_confirm="End the class, and forget its answers?"),
    )
    title = "Class: on air" if room.presenter is seat.tab else "Class"
    return join(
        prominent and command("Ask the class", "ask", cls="primary"),
        shared and join_button,
        tag("details", tag("summary", title), tag("div", items)),
    )


def tally(room: Room, seat: Seat) -> str:
    """Apart from the card, so that an answer does not repaint the button being pressed."""
    students = room.students()
    if seat.tab.joining:
        return f"{len(students)} joined"
    answers = room.round.answers if room.round else {}
    return f"{len(answers)} of {len(students.union(answers))} answered"


def card(room: Room, seat: Seat) -> Html:
    if seat.tab.joining:
        return _join_card(seat.address)
    if not (poll := room.poll):
        return join()
    question, is_open = poll.question, room.round is not None
    own = poll.rounds[-1].answers.get(seat.browser)
    again = is_open and len(poll.rounds) > 1 and tag("span.badge", f"Round {len(poll.rounds)}")
    precision = is_open and question.kind == "number" and f" Answer {question.precision}."
    head = tag(
        "div",
        tag("h2", again, " ", question.prompt, tag("span.soft", precision)),
        in_its_text(question),
    )
    if seat.teaching:
        body = not is_open and _results(room, poll, None)
        return join(tag("header", head, _controls(poll, is_open)), body)
    fold = tag("button.link.fold", tag("span", "Hide"), tag("span", "Show"), type="button")
    body = _form(question, poll.rounds[-1].id, own) if is_open else _results(room, poll, own)
    return join(tag("header", head, fold), body)


def _controls(poll: Poll, is_open: bool) -> Html:
    buttons: tuple[object, object]
    if is_open:
        count = tag("b.num", data_tally=True, role="status")
        buttons = count, command("Reveal", "reveal", cls="primary")
    else:
        unsolved = poll.question.answer is not None and not poll.solved
        buttons = command("Ask again", "again"), unsolved and command("Show the answer", "solve")
    return tag("div.ask", buttons, command("Close", "close"))


def _form(question: StepQuestion, round_id: str, own: float | str | None) -> Html:
    if question.kind == "number":
        typed = "" if own is None else f"{own:.8g}"
        box = tag("input", name="answer", value=typed, size=8, required=True, autocomplete="off")
        fields = tag("div.ask", tag("label", "Your answer ", box), tag("button.primary", "Send"))
    else:
        fields = tag(
            "div.options",
            (
                tag(
                    "button",
                    _named(question, key, label, 150),
                    name="answer",
                    value=key,
                    aria_pressed=str(key == own).lower(),
                )
                for key, label in question.choices
            ),
        )
    sent = own is not None and "Counted. You can still change it."
    return tag("form", tag("p.small.soft", sent, role="status"), fields, data_round=round_id)


def _named(question: StepQuestion, key: str, label: str, gloss: int = 0) -> Html:
    return named_sense(question.word, key, gloss, link=False) if question.place else join(label)


def _results(room: Room, poll: Poll, own: float | str | None) -> Html:
    question, rounds = poll.question, poll.shown[-_ROUNDS_SHOWN:]
    rows, totals = spread(question, rounds, poll.solved), [len(r.answers) or 1 for r in rounds]
    if question.kind == "sense":  # a word may have dozens
        rows = [r for r in rows if any(r.counts) or r.right or r.key in poll.methods.values()]
        rows.sort(key=lambda each: -sum(each.counts))
    top = max((n / t for r in rows for n, t in zip(r.counts, totals, strict=True)), default=0) or 1

    def choosers(senses: Collection[str | None]) -> Html:
        return join((" ", tag("span.badge", t)) for t, s in poll.methods.items() if s in senses)

    def row(each: SpreadRow) -> Html:
        cells = (
            tag("td.num", bar(n / total / top, "good" * each.right), " ", n)
            for n, total in zip(each.counts, totals, strict=True)
        )
        name = _named(question, each.key, each.label), each.right and tag("b.good.ink", "\xa0✓")
        return table_row((name, choosers([each.key])), cells)

    first = len(poll.shown) - len(rounds) + 1
    titles = [f"Round {n}: {len(r.answers)} answered" for n, r in enumerate(rounds, first)]
    head = ["Sense, and the methods that chose it" if poll.is_vote else "Answer", *titles]
    elsewhere = set(poll.methods.values()) - dict(question.choices).keys()
    unlisted = bool(elsewhere) and tag(
        "p.small", "Read as part of a phrase, or left out, by", choosers(elsewhere)
    )
    found = agreement(room.polls) if poll.is_vote else None
    return tag(
        "div.results",
        tag("div", _outcome(poll, own), table(head, map(row, rows), cls="rows spread"), unlisted),
        found is not None and found.words > 1 and _agreement(found),
    )


def _outcome(poll: Poll, own: float | str | None) -> Html:
    question = poll.question
    yours = own is not None and f"You said {question.printed(own)}. "
    if not poll.solved or question.answer is None:
        return tag("p", yours, question.answer is None and question.why)
    right = (
        f"{sum(map(question.is_right, each.answers.values()))} of {len(each.answers)}"
        for each in poll.shown[-_ROUNDS_SHOWN:]
    )
    mark = own is not None and ("That is right. " if question.is_right(own) else "Not quite. ")
    answer = tag("b", f"The answer is {question.printed(question.answer)}. ")
    return tag("p.note", answer, yours, mark, f"Right: {', then '.join(right)}. ", question.why)


def _agreement(found: ClassAgreement) -> Html:
    methods = sorted(found.methods.items(), key=lambda each: -each[1])
    shares = [("Another student", found.itself), *methods, ("Pure chance", found.chance)]
    rows = (
        table_row(title, tag("td.num", bar(share), f" {share:.0%}"))
        for title, share in shares
        if not math.isnan(share)
    )
    head = ["A student agrees with", f"Over {found.words} words"]
    return table(head, rows, cls="rows agreement")


def _join_card(reached_at: str) -> Html:
    address = os.environ.get("STSIM_SHARED_AT", reached_at)
    close = command("Close", "join", False)
    if "STSIM_SHARED_AT" not in os.environ and _is_loopback(address):
        said = "Only this machine can reach the app. For a class, start it with "
        return tag("header", tag("p", said, tag("kbd", "stsim app --share"), "."), close)
    count = tag("p", tag("b", data_tally=True, role="status"))
    return tag("div.joining", _qr_code(address), tag("div", tag("h2", address), count, close))


def _is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1", None)


@once(maxsize=2)
def _qr_code(url: str) -> Html:
    import segno

    code = segno.make_qr(url)
    return Html(code.svg_inline(omitsize=True, light="white", title=f"QR code for {url}"))
