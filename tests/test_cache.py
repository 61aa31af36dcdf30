"""The one store is bounded, and many who ask at once cause one call."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from stsim_core.base import cache


def test_the_store_forgets_the_oldest_results_by_their_size():
    calls = []
    work = cache.remembered(size=lambda _: cache.MOST_BYTES // 3)(calls.append)
    for word in "abacab":
        work(word)
    assert calls == ["a", "b", "c", "b"]


def test_a_result_larger_than_the_store_is_returned_but_not_kept():
    assert cache.remembered(size=lambda _: 2 * cache.MOST_BYTES)(str.upper)("a") == "A"
    cache.keep("huge", "result", 3 * cache.MOST_BYTES)
    with pytest.raises(KeyError):
        cache.recall("huge")


@pytest.mark.parametrize("decorate", [cache.once(1), cache.remembered(size=len)])
def test_threads_that_ask_together_cause_one_call(decorate):
    calls, together = [], threading.Barrier(20)

    @decorate
    def load():
        calls.append(sum(range(1_000_000)))
        return "loaded"

    def ask(_):
        together.wait()
        return load()

    with ThreadPoolExecutor(20) as pool:
        assert set(pool.map(ask, range(20))) == {"loaded"}
    assert len(calls) == 1
