"""A question put to the class, its rounds of answers, and what they add up to."""

import math
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean

from stsim_core.app.page_state import PageState
from stsim_core.corpora.csv_output import to_csv
from stsim_core.views.questions import StepQuestion

Given = float | str  # a number, or a choice's key: never a visitor's words
_MOST_ROWS, _COVERED = 7, 0.85


@dataclass
class PollRound:
    # Random, so that a late answer fits no other round, even after a restart.
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    answers: dict[str, Given] = field(default_factory=dict)  # by browser
    revealed: bool = False


@dataclass
class Poll:
    question: StepQuestion
    view: PageState | None  # that hides the answer meanwhile
    address: str = ""  # of its step in a lesson
    link: str = ""  # to what it was asked about
    rounds: list[PollRound] = field(default_factory=list)
    solved: bool = False  # the teacher has shown the answer
    methods: dict[str, str | None] = field(default_factory=dict)  # title -> its sense, for a vote

    @property
    def is_vote(self) -> bool:
        return self.question.kind == "sense" and self.question.answer is None

    @property
    def is_settled(self) -> bool:
        """It has nothing left to hide."""
        return self.solved or (self.question.answer is None and bool(self.shown))

    @property
    def shown(self) -> list[PollRound]:
        return [each for each in self.rounds if each.revealed]


@dataclass(frozen=True)
class SpreadRow:
    label: str
    counts: tuple[int, ...]  # by round
    right: bool = False
    key: str = ""  # of a choice


def spread(question: StepQuestion, rounds: Sequence[PollRound], solved: bool) -> list[SpreadRow]:
    """Every choice, or the numbers in a few ranges. Unless solved, the answer has no part in it."""
    given = [list(each.answers.values()) for each in rounds]
    if question.kind == "number":
        return _ranges(question, [[float(v) for v in values] for values in given], solved)
    return [
        SpreadRow(label, tuple(v.count(key) for v in given), solved and key == question.answer, key)
        for key, label in question.choices
    ]


def _ranges(question: StepQuestion, given: list[list[float]], solved: bool) -> list[SpreadRow]:
    """The narrowest of which a few hold most answers, so that wild ones do not squash the rest."""
    scale = 10**question.decimals
    units = [[round(value * scale) for value in values] for values in given]
    everyone = [unit for some in units for unit in some]
    for width in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        common = Counter(unit // width for unit in everyone).most_common(_MOST_ROWS)
        if sum(n for _, n in common) >= _COVERED * len(everyone):
            break
    right = round(float(question.answer) * scale) // width if solved else None  # type: ignore[arg-type]
    rows = []
    for index in sorted(index for index, _ in common):
        ends = dict.fromkeys([index * width, (index + 1) * width - 1])
        label = " to ".join(question.printed(end / scale) for end in ends)
        counts = tuple(sum(unit // width == index for unit in some) for some in units)
        rows.append(SpreadRow(label, counts, index == right))
    rest = tuple(len(some) - sum(row.counts[n] for row in rows) for n, some in enumerate(units))
    return rows + [SpreadRow("others", rest)] * any(rest)


@dataclass(frozen=True)
class ClassAgreement:
    """Each figure is a mean over words, of the chance that a student picked at random agrees."""

    words: int
    itself: float  # with another student; NaN if no word has two votes
    chance: float  # if everyone drew lots
    methods: dict[str, float]


def agreement(polls: Iterable[Poll]) -> ClassAgreement | None:
    """Over the words voted on, each by its last revealed round."""
    words = {
        poll.question.place: (poll, Counter(each.answers.values()))
        for poll in polls
        if poll.is_vote
        for each in poll.shown
        if each.answers
    }.values()
    if not words:
        return None
    pairs = [
        sum(math.comb(n, 2) for n in votes.values()) / math.comb(votes.total(), 2)
        for _, votes in words
        if votes.total() > 1
    ]
    shares: dict[str, list[float]] = {}
    for poll, votes in words:
        for title, sense in poll.methods.items():
            shares.setdefault(title, []).append(votes[sense or ""] / votes.total())
    return ClassAgreement(
        len(words),
        fmean(pairs) if pairs else math.nan,
        fmean(1 / len(poll.question.choices) for poll, _ in words),
        {title: fmean(some) for title, some in shares.items()},
    )


def answers_csv(polls: Iterable[Poll]) -> str:
    """A row for each answer, sorted, so that not even their order says who gave which."""

    def rows(number: int, poll: Poll) -> Iterable[list[object]]:
        question = poll.question

        def spelled(value: Given) -> Given:
            return question.printed(value) if question.kind == "choice" else value

        right = "" if question.answer is None else spelled(question.answer)
        for n, each in enumerate(poll.rounds, 1):
            for given in sorted(each.answers.values()):
                mark = "" if right == "" else "yes" if question.is_right(given) else "no"
                methods = "; ".join(t for t, sense in poll.methods.items() if sense == given)
                yield [number, question.prompt, n, spelled(given), mark, right, methods, poll.link]

    head = ("number", "question", "round", "answer", "right", "right_answer", "methods", "link")
    return to_csv(head, (row for each in enumerate(polls, 1) for row in rows(*each)))
