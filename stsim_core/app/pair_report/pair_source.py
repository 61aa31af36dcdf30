"""Where a report's scores come from: a public corpus, a visitor's own file, or the recording."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from stsim_core.app.board import warn
from stsim_core.app.upload_reading import digest
from stsim_core.app.waiting import progress_bar
from stsim_core.base.cache import once
from stsim_core.base.runner import Waiting
from stsim_core.base.settings import Settings
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.pair_rows import PairColumns
from stsim_core.corpora.pair_sets import load_pair_list
from stsim_core.corpora.table import Table
from stsim_core.evaluation import printed
from stsim_core.evaluation.figures import Labels, labels_of
from stsim_core.evaluation.jobs import pair_scores, summary
from stsim_core.evaluation.predicted import on_scale
from stsim_core.evaluation.recorded import recording
from stsim_core.evaluation.systems import Named, Scores, Scoring, System

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

_SECONDS_A_SCORE = 5e-7  # to sum it up in a table or a figure


@dataclass(frozen=True, eq=False)
class PairSource:
    named: Named
    labels: Labels
    pairs: pd.DataFrame | None = None  # None for the recording, which has no texts
    items: ItemColumns | None = None  # likewise
    id: str = ""  # of a visitor's own pairs
    read: tuple[Table, PairColumns] | None = None  # their file, whose columns a download keeps

    @property
    def key(self) -> Hashable:
        """Stands for these very pairs, in this order."""
        return self.named, self.id, self.pairs is None

    def other_split(self, split: str) -> PairSource:
        return recorded_source(split) if self.pairs is None else public_source(self.named[0], split)

    def scores(self, wanted: Sequence[System], settings: Settings) -> Scores:
        """The recording gives those that it has, at the default settings."""
        with progress_bar("pairs") as waiting:
            return self.scored(wanted, settings, waiting)

    def scored(self, wanted: Sequence[System], settings: Settings, waiting: Waiting) -> Scores:
        if self.pairs is None:
            return recording(self.named[1]).scores(wanted)
        asked = self.key, self.pairs, wanted, settings, self.named
        return on_scale(pair_scores(*asked, waiting, lambda error: warn(str(error))))

    def summary(
        self, view: Callable[..., T], scores: Scores, settings: Settings, *arguments: Hashable
    ) -> T:
        """`view(labels, scores, *arguments)`, worked out once, and for many pairs in a worker."""
        given = digest(*(repr(s).encode() + v.tobytes() for s, v in scores.items() if s.given))
        name = view, self.key, settings, tuple(scores), given, arguments
        seconds = _SECONDS_A_SCORE * len(scores) * len(self.labels.values)
        with progress_bar() as waiting:
            return summary(name, partial(view, self.labels, scores, *arguments), seconds, waiting)

    def scoring(self, settings: Settings) -> Scoring:
        return Scoring(settings, self.named, len(self.labels.values))


@once(maxsize=8)
def public_source(name: str, split: str) -> PairSource:
    pairs = load_pair_list(name, split)
    frame = pairs.frame()
    return PairSource((name, split), labels_of(frame), frame, pairs.item_columns)


def recorded_source(split: str = "test") -> PairSource:
    return PairSource((printed.CORPUS, split), recording(split).labels)
