"""The one runner: shared between those who ask, fair, and idle when nobody waits."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import uuid4

import numpy as np
import psutil
import pytest

import stsim_core as stsim
from stsim_core.base import runner
from stsim_core.base.runner import Cost, Runner, Work

QUICK, SLOW = Cost(np.array([0.001])), Cost(np.array([0.1]))
WITH_MODEL = Cost(np.array([0.1]), needs_model=True)


@pytest.fixture
def queue():
    yield (made := Runner())
    made.stop()


def once(task, cost=SLOW):
    return Work(uuid4(), cost, lambda rows: task)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Held:
    """Work of some estimated seconds a row, whose parts each wait to be let through."""

    def __init__(self, *seconds, needs_model=False):
        self.started, self.gate = [], threading.Semaphore(0)
        self.work = Work(uuid4(), Cost(np.array(seconds), needs_model), self.part, sum)

    def part(self, rows):
        self.started.append(rows)
        assert self.gate.acquire(timeout=60)
        return partial(int, rows.stop - rows.start)


def test_cheap_work_runs_in_place_and_the_rest_apart(queue):
    assert queue.run(once(os.getpid, QUICK)) == os.getpid()
    assert queue.run(once(os.getpid)) != os.getpid()
    assert queue.run(once(os.getpid, Cost(QUICK.seconds, heavy=True))) != os.getpid()


def test_only_one_worker_loads_the_encoder(queue):
    with ThreadPoolExecutor(8) as pool:
        workers = set(pool.map(lambda _: queue.run(once(os.getpid, WITH_MODEL)), range(8)))
    assert len(workers) == 1


def test_twenty_who_ask_together_cause_one_computation_which_is_kept(queue):
    work, together = once(uuid4), threading.Barrier(20)

    def ask(_):
        together.wait()
        return queue.run(work)

    with ThreadPoolExecutor(20) as pool:
        assert {*pool.map(ask, range(20))} == {queue.run(work)}


def test_rows_are_done_once_each_and_in_order(queue):
    rows = list(range(1000))
    work = Work(uuid4(), Cost(np.full(1000, 0.01)), lambda at: partial(list, rows[at]), list)
    parts = queue.run(work)
    assert len(parts) > 1 and [row for part in parts for row in part] == rows


def test_the_shorter_job_goes_first_and_each_is_told_its_place(queue):
    running, long, short = (Held(seconds, needs_model=True) for seconds in (5.0, 60.0, 1.0))
    places = {long: [], short: []}
    with ThreadPoolExecutor(3) as pool:
        pool.submit(queue.run, running.work)
        until(lambda: running.started)
        for held, told in places.items():
            pool.submit(queue.run, held.work, lambda status, told=told: told.append(status.ahead))
            until(told.__len__)
        until(lambda: places[long][-1] == 1)
        assert places[long][0] == places[short][0] == 0
        running.gate.release()
        until(lambda: short.started)
        assert not long.started
        short.gate.release()
        long.gate.release()


def test_a_click_does_not_wait_for_long_work_in_either_worker(queue):
    jobs = [Held(600.0, needs_model=True), Held(600.0)]
    with ThreadPoolExecutor(2) as pool:
        for held in jobs:
            pool.submit(queue.run, held.work)
            until(held.started.__len__)
        assert queue.run(once(partial(int, "7"), WITH_MODEL)) == 7
        for held in jobs:
            held.gate.release()


def test_work_pauses_while_nobody_waits_and_goes_on_from_there(queue, monkeypatch):
    def leave(status):
        raise KeyboardInterrupt

    held = Held(60.0, 60.0)
    with pytest.raises(KeyboardInterrupt):
        queue.run(held.work, leave)
    with monkeypatch.context() as patch:
        patch.setattr(runner, "PATIENCE_SECONDS", 0)
        held.gate.release(2)
        until(lambda: not any(queue._lanes))
    assert held.started == [slice(0, 1)]
    assert queue.run(held.work) == 2
    assert held.started == [slice(0, 1), slice(1, 2)]


def test_errors_reach_the_caller_and_a_dead_worker_is_replaced(queue):
    with pytest.raises(stsim.StsimError, match="limit"):
        queue.run(once(partial(stsim.identify, "a" * 10**5)))
    with pytest.raises(RuntimeError, match="ValueError"):
        queue.run(once(partial(int, "x")))
    with pytest.raises(stsim.StsimError, match="stopped early"):
        queue.run(once(partial(os._exit, 1)))
    assert queue.run(once(partial(int, "7"))) == 7


def test_without_room_in_memory_large_work_runs_alone_and_in_a_new_worker(queue, monkeypatch):
    first = queue.run(once(os.getpid))
    monkeypatch.setattr(runner, "MOST_MEGABYTES", 1)
    large, places = Cost(SLOW.seconds, megabytes=100), []
    with ThreadPoolExecutor(2) as pool:
        pool.submit(queue.run, (running := Held(5.0)).work)
        until(lambda: running.started)
        later = pool.submit(queue.run, once(os.getpid, large), lambda s: places.append(s.ahead))
        until(lambda: places)
        running.gate.release()
    assert places[0] == 0 and later.result() != first
    until(lambda: not psutil.pid_exists(first))
