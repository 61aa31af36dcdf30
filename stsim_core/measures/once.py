"""A bounded cache for what is slow to build."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def once(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, but threads that ask together wait for one build."""

    def decorate(build: Callable[P, T]) -> Callable[P, T]:
        cached: Callable[..., T] = lru_cache(maxsize)(build)
        building = threading.Lock()

        @wraps(build)
        def shared(*args: P.args, **kwargs: P.kwargs) -> T:
            with building:
                return cached(*args, **kwargs)

        return shared

    return decorate
