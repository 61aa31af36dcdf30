"""What the visitor chose to look at: the pairs, measures, sense method and settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from stsim_core.app import controls, state
from stsim_core.app.board import warn
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.require_model import require_model
from stsim_core.base.errors import StsimError
from stsim_core.base.settings import PAPER, Settings
from stsim_core.evaluation.figures import Labels
from stsim_core.evaluation.printed import THRESHOLD, WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, Scores, System, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS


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
    def live(self) -> bool:
        return self.source.pairs is not None

    def score_chosen(self) -> None:
        """Each measure with and without WSI, and then those that use no senses."""
        wanted = systems(self.measures, [self.method, WITHOUT_WSI])
        self.scores = self.score(sorted(wanted, key=lambda each: not each.method))
        if not self.scores:
            raise StsimError("Choose a measure to see its scores.")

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


def choose(source: PairSource, second_row: DeltaGenerator) -> PairStudy:
    """Draws into a horizontal container, and any menus of variants into another."""
    measures = _measures(second_row)
    methods = method_titles()
    method = controls.select("Sense method", "senses", methods, WITH_WSI, width=210)
    if source.pairs is None:
        return PairStudy(source, measures, method, PAPER)
    groups = ["paper", "words", "terms", *(["random"] * ("random" in (*measures, method)))]
    return PairStudy(source, measures, method, controls.settings_button(groups))


def method_titles() -> dict[str, str]:
    """Every sense method that can stand for "with WSI"."""
    every = [variant for method in METHODS for variant in method.each_variant()]
    return {each.spelling: each.full_title for each in every if each.name != WITHOUT_WSI}


def _measures(second_row: DeltaGenerator) -> list[str]:
    """One menu of families, and one more for each chosen family that has variants."""
    entries = {entry.name: entry for entry in MEASURES}
    titles = {name: entry.title + " (slow)" * entry.slow for name, entry in entries.items()}
    chosen = []
    for name in controls.multiselect("Measures", "measures", titles, WORD_MEASURES, wrap=True):
        entry = entries[name]
        if not entry.variants:
            chosen.append(name)
            continue
        label, parameter = f"Variants of {entry.title}", f"{name}_variants"
        with second_row:
            variants = controls.multiselect(label, parameter, entry.variants, [entry.variant])
        chosen += [f"{name}:{variant}" for variant in variants]
    return chosen


def threshold() -> float:
    return state.integer("threshold", range(101), round(100 * THRESHOLD)) / 100


def threshold_slider() -> float:
    def store(value: float) -> None:
        state.update({"threshold": None if value == THRESHOLD else round(100 * value)})

    label = "Threshold: a pair that scores this much or more is called a paraphrase"
    look = {"label": label, "min_value": 0.0, "max_value": 1.0, "step": 0.01}
    return float(controls.bound(st.slider, "threshold", threshold(), store, **look))


def pick_system(label: str, name: str, scores: Scores, default: int = 0) -> System:
    by_spelling = {each.spelling: each for each in scores}
    titles = {spelling: each.title for spelling, each in by_spelling.items()}
    return by_spelling[controls.select(label, name, titles, list(titles)[default % len(titles)])]
