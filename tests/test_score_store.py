"""Background scoring: shared between those who ask, and given up when nobody waits."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import psutil
import pytest

import stsim_core as stsim
from stsim_core.base.settings import PAPER
from stsim_core.base.worker import run_apart
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation import jobs
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.systems import score_systems, system, systems

PAIRS = load_pairs("sample")
WANTED = systems(["lin", "path"], ["gloss-context", "first-sense"])


@pytest.fixture
def computed(monkeypatch):
    """The lists of systems that were scored in this process."""
    calls = []

    def counting(pairs, wanted, *rest):
        calls.append(wanted)
        return score_systems(pairs, wanted, *rest)

    monkeypatch.setattr(jobs, "score_systems", counting)
    return calls


def test_twenty_who_ask_together_cause_one_computation(computed):
    store, together = jobs.ScoreStore(10), threading.Barrier(20)

    def ask(_):
        together.wait()
        return store.scores("sample", PAIRS, WANTED, PAPER)

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(ask, range(20)))
    assert computed == [WANTED]
    expected = stsim.score_pairs(PAIRS, "lin")["lin"]
    assert all(np.array_equal(answer[WANTED[0]], expected) for answer in answers)


def test_only_what_is_new_is_computed_and_old_columns_are_forgotten(computed):
    store, extra = jobs.ScoreStore(4), system("wup")
    store.scores("sample", PAIRS, WANTED, PAPER)
    store.scores("sample", PAIRS, [WANTED[0], extra], PAPER)
    assert computed == [WANTED, [extra]]
    assert [store.has("sample", each, PAPER) for each in WANTED] == [True, False, True, True]
    assert not store.has("sample", extra, stsim.Settings(window=2))


def test_a_process_apart_gives_the_same_scores_progress_and_errors():
    settings, seen = stsim.Settings(ic="bnc"), []
    apart = run_apart(
        partial(score_systems, PAIRS, WANTED, settings), lambda *counts: seen.append(counts)
    )
    here = score_systems(PAIRS, WANTED, settings)
    assert all(np.array_equal(apart[each], here[each]) for each in WANTED)
    assert seen[-1] == (100, 100)
    with pytest.raises(stsim.StsimError, match="limit"):
        too_long = pd.DataFrame({"text1": ["a" * 10**5], "text2": ["b"]})
        run_apart(partial(score_systems, too_long, WANTED, PAPER), print)


def test_a_long_job_runs_apart_and_ends_once_nobody_waits(monkeypatch):
    def leave(done, total):
        if done:
            workers.extend(p for p in psutil.Process().children() if "worker" in p.cmdline()[-1])
            monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0)
            raise KeyboardInterrupt

    store, workers = jobs.ScoreStore(10), []
    with pytest.raises(KeyboardInterrupt):
        store.scores("many", pd.concat([PAIRS] * 500), WANTED, PAPER, leave)
    deadline = time.monotonic() + 60
    while store.has("many", WANTED[0], PAPER) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not store.has("many", WANTED[0], PAPER)
    assert [worker.is_running() for worker in workers] == [False]


def test_large_jobs_with_the_encoder_share_one_lane():
    needing, plain = [system("embedding")], [system("walk")]
    assert jobs._work(100, needing) == jobs._work(100, plain)
    assert jobs._work(30_000, plain) < jobs._work(30_000, needing) == max(jobs._LANES)


def test_many_words_are_answered_apart_and_once(monkeypatch):
    sample, tasks = SENSE_SETS["sense-sample"].read(), []
    many, store = replace(sample, instances=sample.instances * 150), jobs.ScoreStore(10)
    monkeypatch.setattr(jobs, "run_apart", lambda *job: tasks.append(job) or run_apart(*job))
    for _ in range(2):
        found = store.answers(many, ["lesk", "first-sense"], PAPER, raw=False)
    assert len(tasks) == 1
    for method, answers in found.items():
        assert answers.sense.tolist() == answer(sample, method).sense.tolist() * 150
