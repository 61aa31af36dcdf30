"""The one queue for slow work. It is fair, and bounded in memory and in what runs at once.

Work is cut into parts of about a quarter of a second, sized by how long its last part really took.
After each part the most pressing job goes next: the shortest, unless a longer one has waited
several times its own length.
"""

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from operator import attrgetter, itemgetter
from time import monotonic
from typing import Any, TypeVar, cast

import numpy as np
import psutil

from stsim_core.base.cache import edition, keep, recall
from stsim_core.base.plugin_files import PLUGINS
from stsim_core.base.ragged import Bools, Floats
from stsim_core.base.registry import ADDED, Entry
from stsim_core.base.worker import THREADS, Worker

T = TypeVar("T")

IN_PLACE_SECONDS = 0.02  # less work than this is not worth sending anywhere
PART_SECONDS = 0.25
PATIENCE_SECONDS = 2.0  # a job that nobody has waited on for this long is paused ...
PAUSE_SECONDS = 120.0  # ... and in the end forgotten
POLL_SECONDS = 0.4
_STRETCH = 5  # how many times its own length a job lets shorter ones go first
MOST_MEGABYTES = 1_050  # for server and workers; the rest of 1.2 GB is for what estimates miss
_SMALL_MEGABYTES = 25  # work that needs less than this for a moment always has room
_SHARED = 3  # lanes for our own work. Those after them are for plug-ins, which may hang.
_WORKER_OF = (0, 1, 0, *[2] * THREADS)  # by lane


@dataclass(frozen=True)
class Cost:
    """An estimate of some work, which decides where it runs and how soon."""

    seconds: Floats  # for each row
    needs_model: bool = False
    heavy: bool = False  # it loads something large, which the server must not
    megabytes: float = 0  # that its dearest row needs for a moment
    plugged: Bools | None = None  # the rows that call a user's function, if any

    @classmethod
    def about(cls, seconds: float, **needs: Any) -> "Cost":
        """Of work that is one row."""
        return cls(np.array([seconds]), **needs)

    @classmethod
    def of_rows(
        cls, entries: Iterable[Entry], characters: Sequence[int], times: float = 1
    ) -> "Cost":
        """Of these measures and methods on rows of these lengths, `times` over."""
        entries = list(entries)
        sentences = np.asarray(characters) / 120
        pace = times * sum(entry.pace for entry in entries) / 1000
        seconds = pace * sentences * (1 + sentences / 10)  # words are compared with each other
        model, heavy = any(e.needs_model for e in entries), any(e.slow for e in entries)
        own = any(entry.own for entry in entries)
        plugged = np.full(len(seconds), not model) if own else None  # one worker has the encoder
        return cls(seconds, model, heavy, 2.2 * sentences.max(initial=0), plugged)

    @classmethod
    def of(cls, entries: Iterable[Entry], texts: Iterable[str], times: float = 1) -> "Cost":
        """Of one click's work on these texts. Alone, a text takes longer than in a batch."""
        return cls.of_rows(entries, [sum(map(len, texts))], 4 * times)

    @classmethod
    def each(cls, costs: Iterable["Cost"]) -> "Cost":
        """Of these costs' rows, one after another."""
        costs = list(costs)
        seconds = np.concatenate([[], *(cost.seconds for cost in costs)])
        model, heavy = any(c.needs_model for c in costs), any(c.heavy for c in costs)
        rows = [np.zeros(len(c.seconds), bool) if c.plugged is None else c.plugged for c in costs]
        plugged = np.concatenate(rows) if any(c.plugged is not None for c in costs) else None
        return cls(seconds, model, heavy, max((c.megabytes for c in costs), default=0), plugged)


@dataclass(frozen=True)
class Work:
    key: Hashable  # equal for equal work, so that many who ask cause one job
    cost: Cost
    part: Callable[[slice], Callable[[], Any]]  # the task for some rows; it must pickle
    join: Callable[[list[Any]], Any] = itemgetter(0)  # from the parts' results to the whole
    kept: bool = True  # the result is stored under the key


@dataclass(frozen=True)
class Status:
    ahead: int | None  # the jobs before this one in the queue; None while it runs
    done: int
    total: int


Waiting = Callable[[Status], None]


def quietly(status: Status) -> None:
    """For a wait that shows nothing."""


@dataclass(eq=False)
class _Job:
    key: Hashable
    work: Work
    ends: Floats  # the estimate up to the end of each row
    asked: float = field(default_factory=monotonic)
    wanted: float = field(default_factory=monotonic)
    result: Future[Any] = field(default_factory=Future)
    parts: list[Any] = field(default_factory=list)
    done: int = 0  # rows ...
    reached: float = 0  # ... and their estimate
    size: int = 0
    spent: float = 0
    slowness: float = 1  # real seconds to an estimated one
    running: bool = False
    ahead: int | None = None

    def __post_init__(self) -> None:
        self.reckon()

    def reckon(self) -> None:
        """Its whole length, as far as is known, and so when its turn comes."""
        self.length = self.spent + self.slowness * (float(self.ends[-1]) - self.reached)
        self.due = self.asked + _STRETCH * self.length

    def note(self, rows: slice, part: object, size: int, seconds: float) -> None:
        before, self.reached = self.reached, float(self.ends[rows.stop - 1])
        self.parts.append(part)
        self.done, self.size, self.spent = rows.stop, self.size + size, self.spent + seconds
        # Cheap rows may be followed by dear ones, so parts grow only by steps.
        self.slowness = max(seconds / max(self.reached - before, 1e-6), self.slowness / 3)
        self.reckon()

    @property
    def plugged(self) -> bool:
        """Whether its next row calls a user's function."""
        return self.work.cost.plugged is not None and bool(self.work.cost.plugged[self.done])

    def next_rows(self) -> slice:
        """At least one row, and with it any that cost nothing more and run in the same lanes."""
        end = max(self.reached + PART_SECONDS / self.slowness, self.ends[self.done])
        stop, plugged = int(np.searchsorted(self.ends, end, "right")), self.work.cost.plugged
        if plugged is not None and (others := plugged[self.done : stop] != self.plugged).any():
            stop = self.done + int(others.argmax())
        return slice(self.done, stop)


class Runner:
    """Two workers. Only the first loads the encoder, so that memory holds one copy of it.

    While that one is busy with long work, it takes short work beside it in a second lane. Work
    starts only if memory has room for it. When it has none, work runs alone, and workers are
    ended to make room. A third worker, started only for plug-ins, waits on their processes.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._jobs: dict[Hashable, _Job] = {}
        self._workers: dict[int, Worker] = {}
        self._lanes: list[_Job | None] = [None] * len(_WORKER_OF)

    def run(self, work: Work, waiting: Waiting = quietly) -> Any:
        """Wait for the result, calling `waiting` meanwhile, which may raise to stop waiting."""
        cost = work.cost
        light = cost.seconds.sum() < IN_PLACE_SECONDS and not (cost.heavy or cost.needs_model)
        if (light and cost.plugged is None) or not len(cost.seconds):
            return work.join([work.part(slice(None))()])
        key = edition(), work.key
        with self._lock:
            with suppress(KeyError):
                return recall(key)
            job = self._jobs.setdefault(key, _Job(key, work, np.cumsum(cost.seconds)))
            job.wanted = monotonic()
            self._dispatch()
        while not wait([job.result], POLL_SECONDS).done:
            waiting(Status(job.ahead, job.done, len(job.ends)))
            last, job.wanted = job.wanted, monotonic()
            if job.wanted - last > PATIENCE_SECONDS:  # this thread was held up, so the job paused
                with self._lock:
                    self._dispatch()
        return job.result.result()

    def stop(self) -> None:
        """End the workers. New ones start when they are needed."""
        with self._lock:
            for worker in self._workers.values():
                worker.stop()

    def _dispatch(self) -> None:
        """Fill the free lanes, and tell every job that is left its place."""
        now, ahead, crowded = monotonic(), 0, False
        for job in sorted(self._jobs.values(), key=attrgetter("due")):
            if job.running or now - job.wanted > PATIENCE_SECONDS:
                if now - job.wanted > PAUSE_SECONDS:
                    del self._jobs[job.key]
                continue
            lanes = [] if crowded else self._free_lanes(job)
            lane = next((lane for lane in lanes if self._has_room(job, lane)), None)
            if lane is None and lanes and not any(self._lanes[:_SHARED]):
                lane = self._make_room(job)
            if lane is None:
                crowded |= bool(lanes)  # later jobs wait too, or this one might never have room
                job.ahead, ahead = ahead, ahead + 1
            else:
                self._lanes[lane], job.running, job.ahead = job, True, None
                threading.Thread(target=self._advance, args=(job, lane), daemon=True).start()

    def _free_lanes(self, job: _Job) -> list[int]:
        if job.plugged:
            return [lane for lane in range(_SHARED, len(self._lanes)) if not self._lanes[lane]]
        first = self._lanes[0]
        suits = {
            1: not job.work.cost.needs_model,
            0: True,
            2: first and job.length < PART_SECONDS < first.length,
        }
        return [lane for lane in suits if suits[lane] and not self._lanes[lane]]

    def _has_room(self, job: _Job, lane: int) -> bool:
        sizes = [self._workers[n].megabytes if n in self._workers else 0 for n in range(3)]
        cost = job.work.cost
        # What a worker holds once it has loaded what such work needs.
        loaded = 490 if cost.needs_model else 220 if cost.heavy else 100
        needed = cost.megabytes + max(loaded - sizes[_WORKER_OF[lane]], 0)
        if needed < _SMALL_MEGABYTES or job.plugged:
            return True
        promised = sum(other.work.cost.megabytes for other in self._lanes if other)
        server = psutil.Process().memory_info().rss / 2**20
        return server + sum(sizes) + promised + needed <= MOST_MEGABYTES

    def _make_room(self, job: _Job) -> int:
        """With nothing running: end the second worker, and if that is not enough the first too."""
        for number in (1, 0):
            if number in self._workers and not self._has_room(job, 0):
                self._workers.pop(number).stop()
        return 0

    def _worker(self, number: int) -> Worker:
        with self._lock:
            if number not in self._workers or not self._workers[number].alive:
                self._workers[number] = Worker()
            return self._workers[number]

    def _advance(self, job: _Job, lane: int) -> None:
        number, rows, start = _WORKER_OF[lane], job.next_rows(), monotonic()
        try:
            task = PLUGINS.along_with(job.work.part(rows))
            # What this very program added cannot be sent to a worker, so work is then done here.
            part, size = (task(), 100_000) if ADDED else self._worker(number).call(task)
            job.note(rows, part, size, monotonic() - start)
            if job.done == len(job.ends):
                result = job.work.join(job.parts)
                if job.work.kept:
                    keep(job.key, result, 2 * job.size)
                job.result.set_result(result)
        except Exception as error:  # raised again in the threads that wait
            job.result.set_exception(error)
        with self._lock:
            self._lanes[lane], job.running = None, False
            if job.result.done():
                self._jobs.pop(job.key, None)
            self._dispatch()


RUNNER = Runner()


def call(
    function: Callable[..., T],
    *arguments: Hashable,
    cost: Cost,
    waiting: Waiting = quietly,
) -> T:
    """`function(*arguments)` for a module's pure function, wherever its cost says it should run."""
    work = Work((function, arguments), cost, lambda rows: partial(function, *arguments))
    return cast(T, RUNNER.run(work, waiting))


def call_each(
    function: Callable[..., tuple[T, ...]],
    *arguments: Hashable,
    rows: tuple[Hashable, ...],
    cost: Cost,
    waiting: Waiting = quietly,
) -> tuple[T, ...]:
    """`function(*arguments, rows)`, which gives a result for each row, a few rows at a time."""
    work = Work(
        (function, (*arguments, rows)),
        cost,
        lambda some: partial(function, *arguments, rows[some]),
        lambda parts: tuple(chain(*parts)),
    )
    return cast(tuple[T, ...], RUNNER.run(work, waiting))


def finished(function: Callable[..., T], *arguments: Hashable) -> T | None:
    """What a worker lately gave for this call, if anything. It starts no work."""
    with suppress(KeyError):
        return cast(T, recall((edition(), (function, arguments))))
    return None
