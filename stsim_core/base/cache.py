"""Remembering, in a server where many visitors ask at once.

Whatever grows with what users type or upload goes into the one store here, which is bounded in
bytes. `once` is for the few fixed resources, such as WordNet. Tables of single words, whose entries
are small and alike, use the standard `lru_cache`.
"""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

__all__ = [
    "cached_property",
    "edition",
    "keep",
    "new_edition",
    "once",
    "pin_edition",
    "recall",
    "remembered",
]

P = ParamSpec("P")
T = TypeVar("T")

MOST_BYTES = 48 << 20  # in each process
_OVERHEAD = 2_000  # a key, and the smallest result

_store: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MOST_BYTES, lambda held: held[1] + _OVERHEAD)
# Results that would empty the store, such as a whole collection's vectors.
_large: LRUCache[Hashable, tuple[Any, int]] = LRUCache(100 << 20, lambda held: held[1])
_turn = threading.Condition()
_edition = 0
_pinned: ContextVar[int | None] = ContextVar("edition", default=None)

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        """As in Python 3.12. In 3.11 all instances share one lock, so one long job stalls all."""

        def __init__(self, compute: Any) -> None:
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.compute.__name__] = self.compute(instance)
            return value


def edition() -> int:
    """It changes whenever a name may have come to mean another function, so keys hold it."""
    return _edition if (pinned := _pinned.get()) is None else pinned


def pin_edition() -> int:
    """Hold this thread to the latest edition, so that what it derives from one edition's results
    is never kept under the next.
    """
    _pinned.set(_edition)
    return edition()


def new_edition() -> None:
    global _edition
    with _turn:
        _edition += 1


def remembered(size: Callable[[Any], int]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's results in the store. Threads that ask together wait for one call.

    `size` gives a result's bytes, roughly, counting what it may work out later.
    """

    def decorate(work: Callable[P, T]) -> Callable[P, T]:
        def key(*args: Any, **kwargs: Any) -> Hashable:
            return hashkey(work, edition(), *args, **kwargs)

        @cached(_store, key, condition=_turn)
        def held(*args: Any, **kwargs: Any) -> tuple[T, int]:
            result = work(*args, **kwargs)
            return result, size(result) + _characters(args)

        return wraps(work)(lambda *args, **kwargs: held(*args, **kwargs)[0])

    return decorate


def keep(key: Hashable, result: object, size: int) -> None:
    """Store a result that was worked out elsewhere."""
    size += _characters(key)
    with _turn, suppress(ValueError):  # larger than the whole store
        (_store if size < MOST_BYTES / 2 else _large)[key] = result, size


def _characters(key: object) -> int:
    """A key keeps its texts alive, so they count too."""
    if isinstance(key, tuple):
        return sum(map(_characters, key))
    if is_dataclass(key) and not isinstance(key, type):
        return sum(_characters(getattr(key, part.name)) for part in fields(key))
    return len(key) if isinstance(key, str) else 0


def recall(key: Hashable) -> Any:
    """What `keep` stored, or a KeyError."""
    with _turn:
        return (_large if key in _large else _store)[key][0]


def once(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Load a resource at first use. Threads that ask together wait for one load."""

    def decorate(load: Callable[P, T]) -> Callable[P, T]:
        shared = cached(LRUCache(maxsize), condition=threading.Condition())(load)
        return cast(Callable[P, T], lru_cache(maxsize)(shared))  # later calls take no lock

    return decorate
