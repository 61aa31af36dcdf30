"""Marking, spreads, agreement and the room's bounds, without a server."""

import csv
import math

import pytest

from stsim_core import StsimError
from stsim_core.app.classroom import class_view, room
from stsim_core.app.classroom.polls import Poll, PollRound, agreement, answers_csv, spread
from stsim_core.app.classroom.room import Room, Seat
from stsim_core.app.lesson.view_links import view_at
from stsim_core.app.lesson.view_questions import methods_on, sense_asked_on
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.identifying import identify
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import sense_line, sense_tag, sense_words

NUMBER = StepQuestion("How much?", "number", 0.12845, decimals=2, why="Because.")


def answered(*given, revealed=True):
    return PollRound(answers={str(n): each for n, each in enumerate(given)}, revealed=revealed)


@pytest.mark.parametrize(
    ("answer", "decimals", "right", "wrong"),
    [
        (0.12845, 2, ["0.13", "0,128", ".13", "0.125"], ["0.12", "0.1", "0.14"]),
        (0.12845, 3, ["0.128", "0.1284"], ["0.13", "0.129"]),
        (0.2324, 2, ["0.23", "0.232"], ["0.24", "0.2"]),
        (2.087, 1, ["2.1", "2.09", "2.1%"], ["2.3", "2"]),
        (0.125, 2, ["0.12", "0.13", "1/8"], ["0.11"]),
        (-0.285, 3, ["−0.285", "-0.285"], ["0.285"]),
        (4, 0, ["4", " 4.0 "], ["5"]),
    ],
)
def test_a_number_is_held_to_the_stated_precision(answer, decimals, right, wrong):
    question = StepQuestion("", "number", answer, decimals=decimals)
    assert [each for each in right + wrong if question.is_right(question.read(each))] == right


@pytest.mark.parametrize("typed", ["", "hello", "nan", "inf", "1e400", "1/0", "<b>1</b>", "1e12"])
def test_only_a_number_is_a_number(typed):
    assert NUMBER.read(typed) is None


def test_a_sense_is_read_in_any_form_that_the_app_shows():
    question, name = sense_asked_on(view_at("?word=virus")), "virus.n.03"
    shown = [f(question.word, name) for f in (sense_line, sense_words, sense_tag)]
    forms = [name, "Virus.N.03", "virus 2", "2", "virus#n#3", "virus%1:10:00::", "06585816-n"]
    forms += [*shown, f"{shown[1]} {name}", question.gloss(name)]
    assert {form: question.read(form) for form in forms} == dict.fromkeys(forms, name)
    assert [question.read(typed) for typed in ("dog.n.01", "7", "virus", "")] == [None] * 4


def test_a_few_numbers_are_listed_and_many_are_put_in_ranges():
    rows = spread(NUMBER, [answered(0.13, 0.128, 0.5), answered(0.13)], solved=True)
    assert [(r.label, r.counts, r.right) for r in rows] == [
        ("0.13", (2, 1), True),
        ("0.50", (1, 0), False),
    ]
    rows = spread(NUMBER, [answered(*(n / 100 for n in range(60)), 5e8, -7e7)], solved=False)
    assert "0.00 to 0.09" in [row.label for row in rows]
    assert sum(row.counts[0] for row in rows) == 62 and len(rows) <= 8
    assert not any(row.right for row in rows)
    assert spread(NUMBER, [answered()], solved=True) == []


def test_agreement_counts_each_word_by_its_last_revealed_round():
    def vote(start, rounds, **methods):
        choices = tuple((key, key) for key in "abcd")
        question = StepQuestion("", "sense", None, choices, place=("text", start, start + 1))
        return Poll(question, None, rounds=rounds, methods=methods)

    first = vote(0, [answered(*"dddd"), answered(*"aaab")], Lesk="a", Graph="b")
    second = vote(1, [answered(*"ccdd"), answered(*"aaaa", revealed=False)], Lesk="c", Graph=None)
    found = agreement([first, second, Poll(NUMBER, None, rounds=[answered(1.0)])])
    assert (found.words, found.chance) == (2, 0.25)
    assert found.itself == pytest.approx((3 / 6 + 2 / 6) / 2)
    assert found.methods == {"Lesk": (0.75 + 0.5) / 2, "Graph": 0.25 / 2}
    assert math.isnan(agreement([vote(0, [answered("a")])]).itself)


def test_a_vote_knows_each_methods_choice(monkeypatch):
    monkeypatch.setattr("stsim_core.neural.Download.ready", lambda _: False)
    view = view_at("debug?side=2&word=bank")
    assert methods_on(sense_asked_on(view), view) == {
        method.full_title: identify(view.text2, method.spelling).word("bank").sense
        for method in METHODS
        if not method.needs_model
    }


def test_the_file_of_answers_names_nobody():
    choice = StepQuestion("=1+1", "choice", "2", (("1", "=Yes"), ("2", "No")))
    polls = [
        Poll(NUMBER, None, rounds=[PollRound(answers={"ann": 0.5, "bo": 0.13})]),
        Poll(choice, None, rounds=[answered("1"), answered("2")]),
    ]
    rows = [row[:5] for row in csv.reader(answers_csv(polls).splitlines()[1:])]
    assert rows == [
        ["1", "How much?", "1", "0.13", "yes"],
        ["1", "How much?", "1", "0.5", "no"],
        ["2", "'=1+1", "1", "'=Yes", "no"],
        ["2", "'=1+1", "2", "No", "yes"],
    ]


def test_the_room_is_bounded(monkeypatch):
    monkeypatch.setattr(room, "MOST_ANSWERS", 2)
    monkeypatch.setattr(room, "MOST_ROUNDS", 1)
    here = Room()
    for _ in range(2):  # as by a double click
        here.ask(Poll(NUMBER, None))
    for browser in "aba":
        here.answer(Seat(browser, False), here.round.id, "1")
    with pytest.raises(StsimError, match="full"):
        here.answer(Seat("c", False), here.round.id, "1")
    here.round.revealed = True
    with pytest.raises(StsimError, match="1 rounds"):
        here.ask(Poll(NUMBER, None))
    assert [len(each.answers) for poll in here.polls for each in poll.rounds] == [2]


@pytest.mark.parametrize("teaching", [False, True])
def test_no_card_depends_on_the_answer_until_it_is_shown(teaching):
    def cards(answer):
        here, seat = Room(), Seat("0", teaching)
        question = StepQuestion("How much?", "number", answer, why=f"As {answer}.")
        here.poll = Poll(question, None, rounds=[answered(0.1, 0.2, revealed=False)])
        here.round.id = "same"
        yield class_view.card(here, seat)
        here.round.revealed = True
        yield class_view.card(here, seat)
        here.poll.solved = True
        yield class_view.card(here, seat)

    assert [a == b for a, b in zip(cards(0.1), cards(0.2), strict=True)] == [True, True, False]
