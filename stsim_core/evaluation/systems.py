"""A system is one way of scoring a pair: a measure, with a sense method if it uses one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.batches import Progress
from stsim_core.base.registry import Entry
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import score_pairs
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

WITH_WSI, WITHOUT_WSI = "gloss-context", "first-sense"
SOFT = "soft:probabilities"  # the measure that can use a sense method's probabilities
# The measures that learned from labels, unlike the papers' -> the corpus that they learned from.
SUPERVISED = {"blend": "msrp", "alignment": "stsb"}


@dataclass(frozen=True)
class System:
    """Make one with `system`, so that equal systems are spelled alike."""

    measure: str
    method: str = ""
    changes: tuple[tuple[str, str], ...] = ()  # settings of its own, as `Settings.spelled`

    @property
    def spelling(self) -> str:
        changes = (f"{name}={value}" for name, value in self.changes)
        return " ".join(filter(None, [self.measure, self.method, *changes]))

    @property
    def entries(self) -> list[Entry]:
        return [MEASURES[self.measure], *([METHODS[self.method]] if self.method else [])]

    @property
    def slow(self) -> bool:
        return any(entry.slow for entry in self.entries)

    @property
    def needs_model(self) -> bool:
        return any(entry.needs_model for entry in self.entries)

    @property
    def threshold(self) -> float:
        return MEASURES[self.measure].threshold

    @property
    def measure_title(self) -> str:
        return MEASURES[self.measure].full_title

    @property
    def senses_title(self) -> str:
        if self.method in ("", WITH_WSI, WITHOUT_WSI):
            return {WITH_WSI: "with WSI", WITHOUT_WSI: "without WSI"}.get(self.method, "")
        return f"with {METHODS[self.method].full_title}"

    @property
    def title(self) -> str:
        return f"{self.measure_title} {self.senses_title}".strip()

    def settings(self, base: Settings) -> Settings:
        return Settings.parse(base.spelled() | dict(self.changes)) if self.changes else base


Scores = dict[System, np.ndarray]


def system(measure: str, method: str = WITHOUT_WSI, **changes: str) -> System:
    entry, senses = MEASURES[measure], METHODS[method]
    own = tuple((name, changes[name]) for name in OPTIONS if name in changes)
    return System(entry.spelling, senses.spelling if entry.uses_senses else "", own)


def systems(measures: Iterable[str], methods: Sequence[str]) -> list[System]:
    """Each measure under each sense method, or just once if it uses no senses."""
    return list(dict.fromkeys(system(name, method) for name in measures for method in methods))


def score_systems(
    pairs: pd.DataFrame,
    wanted: Sequence[System],
    settings: Settings = PAPER,
    progress: Progress | None = None,
    corpus: Sequence[str] | None = None,
) -> Scores:
    """In as few passes as possible, since measures share the senses that a method chose."""
    methods_of = defaultdict(list)
    for each in wanted:
        methods_of[each.changes, each.measure].append(each.method)
    passes = defaultdict(list)
    for each in wanted:
        passes[each.changes, frozenset(methods_of[each.changes, each.measure])].append(each)

    scores: Scores = {}
    for number, group in enumerate(passes.values()):

        def report(done: int, total: int, number: int = number) -> None:
            if progress:
                progress((number * total + done) // len(passes), total)

        table = score_pairs(
            pairs,
            [each.measure for each in group],
            [each.method or WITHOUT_WSI for each in group],
            corpus=corpus,
            settings=group[0].settings(settings),
            progress=report,
        )
        scores |= {s: table[s.method or WITHOUT_WSI, s.measure].to_numpy() for s in group}
    return {each: scores[each] for each in wanted}
