"""Scores and choices made in the background and kept, so that many who ask cause one job."""

from __future__ import annotations

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Sequence
from concurrent.futures import CancelledError, Future, wait
from functools import partial
from typing import TYPE_CHECKING, Any

from stsim_core.base.registry import Entry
from stsim_core.base.settings import Settings
from stsim_core.base.worker import Task, run_apart
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import Answers, choices
from stsim_core.evaluation.systems import Scores, System, score_systems
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

PATIENCE_SECONDS = 5.0  # a job that nobody has waited on for this long is given up

_POLL_SECONDS = 0.2
# One job at a time in each lane keeps memory flat, and none waits behind a far longer one.
# The key is the most `_work` for that lane; a million is about a second.
_QUICK = 250_000  # more than this is worth a process of its own
_LANES = {most: threading.Lock() for most in (_QUICK, 4_000_000, math.inf)}

Waiting = Callable[[int | None, int], None]  # (rows done, or None while queued; all rows)
Plan = Callable[[list[Any]], tuple[float, Task]]  # the missing columns -> their work, and the task


def _work(characters: int, passes: Collection[Entry | System]) -> float:
    """Large jobs with the encoder all take the last lane, as each process loads its own copy."""
    work = characters * sum(10 if each.slow else 1 for each in passes)
    return math.inf if work > _QUICK and any(each.needs_model for each in passes) else work


class _Job:
    def __init__(self, work: float, task: Task) -> None:
        self.result: Future[dict[Any, Any]] = Future()
        self.done: int | None = None
        self.last_wanted = time.monotonic()
        threading.Thread(target=self._run, args=(work, task), daemon=True).start()

    @property
    def failed(self) -> bool:
        return self.result.done() and self.result.exception() is not None

    def _run(self, work: float, task: Task) -> None:
        try:
            with next(lane for most, lane in _LANES.items() if work <= most):
                self._advance(0, 1)
                apart = work > _QUICK
                self.result.set_result(
                    run_apart(task, self._advance) if apart else task(self._advance)
                )
        except Exception as error:  # raised again in the threads that wait
            self.result.set_exception(error)

    def _advance(self, done: int, total: int) -> None:
        self.done = done
        if done < total and time.monotonic() - self.last_wanted > PATIENCE_SECONDS:
            raise CancelledError


class ScoreStore:
    """Keeps the columns of scores or choices that were asked for last. It never keeps texts."""

    def __init__(self, columns: int) -> None:
        self._columns, self._lock = columns, threading.Lock()
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()

    def scores(
        self,
        name: Hashable,
        pairs: pd.DataFrame,
        wanted: Sequence[System],
        settings: Settings,
        waiting: Waiting = lambda done, total: None,
    ) -> Scores:
        """Wait for the scores of the pairs that `name` stands for, calling `waiting` meanwhile.

        `waiting` may raise to stop waiting. The work goes on for whoever asks next.
        """

        def plan(missing: list[System]) -> tuple[float, Task]:
            # Measures that use the same senses share a pass.
            passes = {(s.method or s.measure, s.slow, s.needs_model): s for s in missing}
            characters = sum(int(pairs[side].str.len().sum()) for side in ("text1", "text2"))
            work = _work(characters, passes.values())
            return work, partial(score_systems, pairs, missing, settings)

        return self._wait(name, wanted, settings, plan, lambda done: waiting(done, len(pairs)))

    def answers(
        self,
        corpus: SenseCorpus,
        methods: Sequence[str],
        settings: Settings,
        raw: bool,
        waiting: Waiting = lambda done, total: None,
    ) -> dict[str, Answers]:
        """As `scores`, for the words that the corpus's name stands for, whatever their labels."""

        def plan(missing: list[str]) -> tuple[float, Task]:
            characters = sum(map(len, {each.text for each in corpus.instances})) + 20 * len(corpus)
            work = _work(characters, [METHODS[name] for name in missing])
            return work, partial(choices, corpus.instances, missing, settings, raw)

        name = corpus.name, raw
        found = self._wait(name, methods, settings, plan, lambda done: waiting(done, len(corpus)))
        return {method: Answers(corpus, method, raw, *found[method]) for method in methods}

    def has(self, name: Hashable, column: Hashable, settings: Settings) -> bool:
        """Whether this column is ready or on its way."""
        job = self._jobs.get((name, settings, column))
        return job is not None and not job.failed

    def _wait(
        self,
        name: Hashable,
        wanted: Sequence[Hashable],
        settings: Settings,
        plan: Plan,
        waiting: Callable[[int | None], None],
    ) -> dict[Any, Any]:
        while True:
            jobs = self._start(name, wanted, settings, plan)
            try:
                for job in dict.fromkeys(jobs.values()):
                    while not wait([job.result], _POLL_SECONDS).done:
                        for each in jobs.values():
                            each.last_wanted = time.monotonic()
                        waiting(job.done)
                return {each: job.result.result()[each] for each, job in jobs.items()}
            except CancelledError:  # given up just as we joined it
                continue

    def _start(
        self, name: Hashable, wanted: Sequence[Hashable], settings: Settings, plan: Plan
    ) -> dict[Hashable, _Job]:
        with self._lock:
            if missing := [each for each in wanted if not self.has(name, each, settings)]:
                job = _Job(*plan(missing))
                self._jobs.update({(name, settings, each): job for each in missing})
            jobs = {each: self._jobs[name, settings, each] for each in wanted}
            for each in wanted:
                self._jobs.move_to_end((name, settings, each))
            while len(self._jobs) > max(self._columns, len(wanted)):
                self._jobs.popitem(last=False)
        return jobs
