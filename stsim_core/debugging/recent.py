"""Recent results about texts, in a cache whose bound is the texts' total length."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

A = TypeVarTuple("A")
T = TypeVar("T")

_OVERHEAD = 50  # what any result takes up, counted in characters


def recent(characters: int) -> Callable[[Callable[[*A], T]], Callable[[*A], T]]:
    """Like `lru_cache`, for a function of a `Question` whose result grows with the text.

    A count that suited a class's sentences would let long texts fill the memory.
    """

    def decorate(work: Callable[[*A], T]) -> Callable[[*A], T]:
        kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        lock, used = threading.Lock(), 0

        @wraps(work)
        def remembered(*args: Any) -> T:
            nonlocal used
            with lock:
                if args in kept:
                    kept.move_to_end(args)
                    return kept[args][0]
            result, size = work(*args), len(args[0].text) + _OVERHEAD
            with lock:
                used += 0 if args in kept else size
                kept[args] = result, size
                while used > characters:
                    used -= kept.popitem(last=False)[1][1]
            return result

        return cast("Callable[[*A], T]", remembered)

    return decorate
