"""What the visitor chose to look at: the pairs, measures, sense method and settings."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
import streamlit as st

from stsim_core.app import controls, menus, state
from stsim_core.app.board import warn
from stsim_core.app.left_out import note_left_out
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.pair_report.report_state import ReportState
from stsim_core.app.require_model import require_model
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import Entry
from stsim_core.base.settings import PAPER, Settings
from stsim_core.evaluation.figures import Labels
from stsim_core.evaluation.systems import WITHOUT_WSI, Scores, Scoring, System, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

T = TypeVar("T")


@dataclass(eq=False)
class PairStudy:
    source: PairSource
    measures: Sequence[str]
    method: str  # what "with WSI" means
    settings: Settings
    scores: Scores = field(default_factory=dict)
    _has_model: bool | None = None
    _asked: set[System] = field(default_factory=set)  # so that each is reported missing once

    @property
    def labels(self) -> Labels:
        return self.source.labels

    @property
    def scoring(self) -> Scoring:
        return self.source.scoring(self.settings)

    @property
    def live(self) -> bool:
        return self.source.pairs is not None

    def score_chosen(self) -> None:
        """Each measure with and without WSI, and then those that use no senses."""
        wanted = systems(self.measures, [self.method, WITHOUT_WSI])
        self.scores = self.score(sorted(wanted, key=lambda each: not each.method))
        if not self.scores:
            raise StsimError("Choose a measure to see its scores.")
        blank = np.isnan(sum(self.scores.values()))
        others = any(MEASURES[each.measure].any_language for each in self.scores)
        said = "Measures that take any language still count them." * others
        note_left_out(blank, "pairs", said)

    def only(self, chosen: Iterable[System]) -> Scores:
        return {each: self.scores[each] for each in chosen}

    def under(self, measure: str) -> list[System]:
        """That measure with and without WSI, or just once if it uses no senses."""
        return [each for each in self.scores if each.measure == measure]

    def draw(self, view: Callable[..., T], scores: Scores, *arguments: Hashable) -> T:
        return self.source.summary(view, scores, self.settings, *arguments)

    def score(self, wanted: Sequence[System]) -> Scores:
        """Those that can be had here, with a word about the others."""
        if self.live and any(each.needs_model for each in wanted):
            if self._has_model is None:  # the offer to fetch it is drawn once
                self._has_model = require_model()
            wanted = [each for each in wanted if self._has_model or not each.needs_model]
        scores = self.source.scores(wanted, self.settings)
        if missing := [s.title for s in wanted if s not in scores and s not in self._asked]:
            warn(f"Not recorded, so the corpus is needed: {', '.join(missing)}.")
        self._asked.update(wanted)
        return scores


def choose(source: PairSource) -> PairStudy:
    """Draws into a horizontal container."""
    measures = menus.several("Measures", "measures", MEASURES, wrap=True)
    method = menus.one("Sense method", "senses", METHODS, chooses_senses, width=210)
    if source.pairs is None:
        return PairStudy(source, measures, method, PAPER)
    seeded = any(e.uses_seed for each in systems(measures, [method]) for e in each.entries)
    groups = ["paper", "words", "terms", *["random"] * seeded]
    return PairStudy(source, measures, method, controls.settings_button(groups))


def chooses_senses(method: Entry) -> bool:
    """Whether it can stand for "with WSI"."""
    return method.name != WITHOUT_WSI


def threshold() -> float:
    return state.of(ReportState).threshold / 100


def threshold_slider() -> float:
    def store(value: float) -> None:
        state.update({"threshold": round(100 * value)})

    label = "Threshold: a pair that scores this much or more is called a paraphrase"
    look = {"label": label, "min_value": 0.0, "max_value": 1.0, "step": 0.01}
    return float(controls.bound(st.slider, "threshold", threshold(), store, **look))


def pick_system(label: str, name: str, scores: Scores, default: int = 0) -> System:
    by_spelling = {each.spelling: each for each in scores}
    titles = {spelling: each.title for spelling, each in by_spelling.items()}
    return by_spelling[controls.select(label, name, titles, list(titles)[default % len(titles)])]
