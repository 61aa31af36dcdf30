"""Work that needs much memory for a moment, done for many visitors."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def in_turn(work: Callable[P, T]) -> Callable[P, T]:
    """Threads take turns at `work`, on one thread kept for it.

    A lock would not do: the C allocator keeps what each thread frees for that thread, so sixty
    visitors would leave many copies of the working memory behind. The main thread does its own
    work, so scripts start no thread and may fork.
    """
    worker = ThreadPoolExecutor(1, work.__name__)

    @wraps(work)
    def queued(*args: P.args, **kwargs: P.kwargs) -> T:
        if threading.current_thread() is threading.main_thread():
            return work(*args, **kwargs)
        return worker.submit(work, *args, **kwargs).result()

    return queued
