"""Where a report's scores come from: a public corpus, a visitor's own file, or the recording."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from stsim_core.app.waiting import progress_bar
from stsim_core.base.cache import cached_property, once
from stsim_core.base.settings import Settings
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation.figures import Labels, labels_of
from stsim_core.evaluation.jobs import pair_scores
from stsim_core.evaluation.recorded import recording
from stsim_core.evaluation.systems import Scores, System

if TYPE_CHECKING:
    import pandas as pd

_load = once(maxsize=8)(load_pairs)


@dataclass(frozen=True, eq=False)
class Live:
    corpus: str  # a named set, or "" for a visitor's own pairs
    split: str
    pairs: pd.DataFrame
    id: str = ""  # of a visitor's own pairs

    @classmethod
    def named(cls, corpus: str, split: str) -> Live:
        return cls(corpus, split, _load(corpus, split))

    @cached_property
    def labels(self) -> Labels:
        return labels_of(self.pairs)

    def other_split(self, split: str) -> Live:
        return Live.named(self.corpus, split)

    def scores(self, wanted: Sequence[System], settings: Settings) -> Scores:
        with progress_bar("pairs") as waiting:
            name = self.corpus, self.split, self.id
            return pair_scores(name, self.pairs, wanted, settings, waiting)

    def fitted(self, wanted: Sequence[System], settings: Settings) -> Mapping[System, float]:
        train = self.other_split("train")
        return train.labels.best_thresholds(train.scores(wanted, settings))


@dataclass(frozen=True)
class Recorded:
    """MSRP without the corpus: scores at the default settings, and no texts."""

    split: str = "test"
    corpus = "msrp"
    pairs = None

    @property
    def labels(self) -> Labels:
        return recording(self.split).labels

    def other_split(self, split: str) -> Recorded:
        return Recorded(split)

    def scores(self, wanted: Sequence[System], settings: Settings) -> Scores:
        return recording(self.split).scores(wanted)

    def fitted(self, wanted: Sequence[System], settings: Settings) -> Mapping[System, float]:
        known = recording().fitted
        return {each: known[each.spelling] for each in wanted if each.spelling in known}


PairSource = Live | Recorded
