"""A collection's stages as work for the runner, each kept for whoever asks next."""

import pickle
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, TypeVar, cast

import numpy as np

from stsim_core.base.cache import edition, keep, recall
from stsim_core.base.runner import RUNNER, Cost, Waiting, Work, quietly
from stsim_core.collections.stages import Stage, each_part

T = TypeVar("T")

_TO_SEND = 0.005  # seconds


@dataclass(frozen=True)
class InWorkers:
    progress: Callable[[str], AbstractContextManager[Waiting]] = lambda _: nullcontext(quietly)

    def __call__(self, key: Hashable, title: str, plan: Callable[[], Stage[T]]) -> T:
        name = edition(), key
        with suppress(KeyError):
            return cast(T, recall(name))
        stage = plan()

        def part(rows: slice) -> Callable[[], list[Any]]:
            return partial(each_part, stage.function, stage.parts[rows])

        def join(parts: list[list[Any]]) -> T:
            """Kept here, as the run that asked may have been overtaken by a click."""
            keep(name, result := stage.join(chain(*parts)), _size(result))
            return result

        count = len(stage.parts)
        cost = Cost.of_rows(stage.entries, [0] * count)
        seconds = np.full(count, (stage.seconds + _TO_SEND) / count)
        cost = replace(cost, seconds=seconds, heavy=True, megabytes=stage.megabytes)
        with self.progress(title) as waiting:
            return cast(T, RUNNER.run(Work(key, cost, part, join, kept=False), waiting))


def already_done(key: Hashable, title: str, plan: Callable[[], Stage[T]]) -> T:
    """Starts no work: a KeyError if there would be any."""
    return cast(T, recall((edition(), key)))


def _size(result: object) -> int:
    if isinstance(result, np.ndarray) and result.dtype != object:
        return result.nbytes
    if isinstance(result, tuple):
        return sum(map(_size, result))
    return 4 * len(pickle.dumps(result))
