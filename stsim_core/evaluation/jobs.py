"""Scores computed in the background and kept, so that many who ask cause one computation."""

from __future__ import annotations

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import CancelledError, Future, wait
from typing import TYPE_CHECKING

from stsim_core.evaluation.systems import Scores, System, score_systems
from stsim_core.evaluation.worker import score_apart
from stsim_core.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

PATIENCE_SECONDS = 5.0  # a job that nobody has waited on for this long is given up

_POLL_SECONDS = 0.2
# One job at a time in each lane keeps memory flat, and none waits behind a far longer one.
# The key is the most `_work` for that lane; a million is about a second.
_QUICK = 250_000  # more than this is worth a process of its own
_LANES = {most: threading.Lock() for most in (_QUICK, 4_000_000, math.inf)}

Waiting = Callable[[int | None, int], None]  # (pairs done, or None while queued; all pairs)


def _work(pairs: pd.DataFrame, wanted: Sequence[System]) -> int:
    """Characters times passes over them. Measures that use the same senses share a pass."""
    passes = {(each.method or each.measure, each.slow) for each in wanted}
    characters = sum(pairs[side].str.len().sum() for side in ("text1", "text2"))
    return int(characters) * sum(10 if slow else 1 for _, slow in passes)


class _Job:
    def __init__(self, pairs: pd.DataFrame, wanted: Sequence[System], settings: Settings) -> None:
        self.result: Future[Scores] = Future()
        self.done: int | None = None
        self.last_wanted = time.monotonic()
        threading.Thread(target=self._run, args=(pairs, wanted, settings), daemon=True).start()

    @property
    def failed(self) -> bool:
        return self.result.done() and self.result.exception() is not None

    def _run(self, pairs: pd.DataFrame, wanted: Sequence[System], settings: Settings) -> None:
        try:
            work = _work(pairs, wanted)
            with next(lane for most, lane in _LANES.items() if work <= most):
                self._advance(0, len(pairs))
                score = score_apart if work > _QUICK else score_systems
                self.result.set_result(score(pairs, wanted, settings, self._advance))
        except Exception as error:  # raised again in the threads that wait
            self.result.set_exception(error)

    def _advance(self, done: int, total: int) -> None:
        self.done = done
        if done < total and time.monotonic() - self.last_wanted > PATIENCE_SECONDS:
            raise CancelledError


class ScoreStore:
    """Keeps the columns of scores that were asked for last. It never keeps texts."""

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
        while True:
            jobs = self._start(name, pairs, wanted, settings)
            try:
                for job in dict.fromkeys(jobs.values()):
                    while not wait([job.result], _POLL_SECONDS).done:
                        for each in jobs.values():
                            each.last_wanted = time.monotonic()
                        waiting(job.done, len(pairs))
                return {each: job.result.result()[each] for each, job in jobs.items()}
            except CancelledError:  # given up just as we joined it
                continue

    def has(self, name: Hashable, system: System, settings: Settings) -> bool:
        """Whether these scores are ready or on their way."""
        job = self._jobs.get((name, settings, system))
        return job is not None and not job.failed

    def _start(
        self, name: Hashable, pairs: pd.DataFrame, wanted: Sequence[System], settings: Settings
    ) -> dict[System, _Job]:
        with self._lock:
            if missing := [each for each in wanted if not self.has(name, each, settings)]:
                job = _Job(pairs, missing, settings)
                self._jobs.update({(name, settings, each): job for each in missing})
            jobs = {each: self._jobs[name, settings, each] for each in wanted}
            for each in wanted:
                self._jobs.move_to_end((name, settings, each))
            while len(self._jobs) > max(self._columns, len(wanted)):
                self._jobs.popitem(last=False)
        return jobs
