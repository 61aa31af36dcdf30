"""Long work as stages of fixed parts, so that a page and a function come to the same result."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from stsim_core.base.batches import Progress
from stsim_core.base.registry import Entry

T = TypeVar("T")


@dataclass(frozen=True)
class Stage(Generic[T]):
    """`join(function(part) for part in parts)`. The function and the parts must pickle."""

    function: Callable[[Any], Any]
    parts: Sequence[Any]
    seconds: float  # for them all, roughly
    join: Callable[[Iterator[Any]], T] = next
    entries: Iterable[Entry] = ()  # the measures and methods that it runs
    megabytes: float = 0
    overlapping: bool = False  # two parts at once keep the cores busier, as the encoder's do


class Stages(Protocol):
    def __call__(self, key: Hashable, title: str, plan: Callable[[], Stage[T]]) -> T:
        """The stage's result. `plan` is called only if there is none yet under this key."""


@dataclass
class InTurn:
    """Runs each stage in this process, once."""

    progress: Callable[[str], AbstractContextManager[Progress | None]] = lambda _: nullcontext()
    done: dict[Hashable, Any] = field(default_factory=dict)

    def __call__(self, key: Hashable, title: str, plan: Callable[[], Stage[T]]) -> T:
        def results(stage: Stage[T]) -> Iterator[Any]:
            with self.progress(title) as report, ThreadPoolExecutor(2) as threads:
                each = threads.map if stage.overlapping else map
                for count, result in enumerate(each(stage.function, stage.parts), 1):
                    yield result
                    if report:
                        report(count, len(stage.parts))

        if key not in self.done:
            stage = plan()
            self.done[key] = stage.join(results(stage))
        return self.done[key]


def each_part(function: Callable[[Any], T], parts: Sequence[Any]) -> list[T]:
    return list(map(function, parts))
