"""Work that is put off until first use, in a server where many visitors ask at once."""

import threading
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

__all__ = ["cached_property", "once"]

P = ParamSpec("P")
T = TypeVar("T")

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
