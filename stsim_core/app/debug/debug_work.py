"""The Debug page's work as calls to the runner, none of which takes long."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from stsim_core.app.debug import debug_view
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.debug.debug_view import Findings
from stsim_core.base.cache import cached_property
from stsim_core.base.runner import Cost, Waiting, call, call_each, finished, quietly
from stsim_core.debugging.question import Question, opinions
from stsim_core.debugging.what_if import leave_one_out, under_each
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import Html

Rows = tuple[tuple[Question, str], ...]
Replies = tuple[tuple[tuple[Question, str], Any], ...]  # `Opinions`, or why a function has none


@dataclass(frozen=True)
class Debugging:
    now: DebugState
    has_model: bool

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Every method that can run, in the variant being debugged or else its default."""
        own = METHODS[self.now.method]
        usable = (m for m in METHODS if self.has_model or not m.needs_model)
        return tuple(own.spelling if m.name == own.name else m.spelling for m in usable)

    @property
    def compares(self) -> bool:
        """Whether the screen has any use for the other methods' choices."""
        now = self.now
        return not now.locked and (now.view == "methods" or self._has_remedies)

    @property
    def _has_remedies(self) -> bool:
        now = self.now
        return now.view == "why" and bool(now.expected or now.override1 or now.override2)

    @cached_property
    def asked(self) -> Rows:
        questions, _ = debug_view.questions(self.now)
        return tuple((question, method) for method in self.columns for question in questions)

    @property
    def _jobs(self) -> list[Rows]:
        """The methods that need the encoder go first, by themselves, as only one worker has it.

        Users' functions go last, each by itself, as one may be slow.
        """
        jobs: dict[object, list[tuple[Question, str]]] = {True: [], False: []}
        for row in self.asked:
            method = METHODS[row[1]]
            jobs.setdefault(method.own or method.needs_model, []).append(row)
        return [tuple(rows) for rows in jobs.values() if rows]

    def known(self) -> Replies:
        """Those opinions that are ready."""
        ready = (zip(rows, finished(opinions, rows) or (), strict=False) for rows in self._jobs)
        return tuple(opinion for some in ready for opinion in some)

    @staticmethod
    def failures(known: Replies) -> dict[str, str]:
        return {method: said for (_, method), said in known if isinstance(said, str)}

    def survey(self, waiting: Waiting = quietly, jobs: list[Rows] | None = None) -> Replies:
        """Every method's opinion, always from a worker, so that `known` finds it afterwards."""
        found: Replies = ()
        for rows in jobs or self._jobs:
            cost = Cost.each(Cost.of([METHODS[method]], [q.text]) for q, method in rows)
            given = call_each(opinions, rows=rows, cost=replace(cost, heavy=True), waiting=waiting)
            found += tuple(zip(rows, given, strict=True))
        return found

    def go_on(self, waiting: Waiting) -> None:
        """Our own methods' opinions if any is missing, so that they wait for no user's function."""
        missing = [rows for rows in self._jobs if not finished(opinions, rows)]
        self.survey(waiting, [rows for rows in missing if not METHODS[rows[0][1]].own])

    def screen(self, known: Replies, waiting: Waiting = quietly) -> Html:
        now, what_if = self.now, self.now.view == "what-if"
        found = self._findings(known, what_if or self._has_remedies, what_if, waiting)
        entries = [METHODS[now.method], *([] if now.targets else [MEASURES[now.measure]])]
        cost = Cost.of(entries, now.texts, 2)
        columns = tuple(each for each in self.columns if each not in self.failures(known))
        return call(debug_view.view, now, columns, found, cost=cost, waiting=waiting)

    def trace(self) -> str:
        found = self._findings(self.survey(), True, False, quietly)
        return call(debug_view.trace, self.now, found, cost=self._reading)

    @property
    def _reading(self) -> Cost:
        return Cost.of([METHODS[self.now.method]], self.now.texts)

    def _findings(self, known: Replies, words: bool, settings: bool, waiting: Waiting) -> Findings:
        known = tuple(reply for reply in known if not isinstance(reply[1], str))
        plan = words and call(debug_view.plan, self.now, cost=self._reading, waiting=waiting)
        if not plan:
            return Findings(known)
        asked, changes = (plan.question, self.now.method), plan.changes if settings else ()
        one = Cost.of([METHODS[self.now.method]], [plan.question.text], 0.25)  # for a single word

        def tried(function: Callable[..., tuple], at: int, rows: tuple) -> tuple:
            cost = Cost.each([one] * len(rows))
            return rows and call_each(function, *asked, at, rows=rows, cost=cost, waiting=waiting)

        alternatives = zip(changes, tried(under_each, plan.start, changes), strict=True)
        return Findings(known, tried(leave_one_out, plan.position, plan.words), (*alternatives,))
