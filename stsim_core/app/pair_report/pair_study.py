"""What the visitor chose to look at: the pairs, measures, sense method and settings."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import numpy as np
import streamlit as st

from stsim_core.app import controls, menus, state
from stsim_core.app.board import warn
from stsim_core.app.contest.latecomers import Latecomers, can_wait, installed
from stsim_core.app.contest.predictions_box import PredictionsBox
from stsim_core.app.left_out import note_left_out
from stsim_core.app.page_parts import systems_panel
from stsim_core.app.pair_report.pair_source import PairSource
from stsim_core.app.pair_report.report_state import ReportState
from stsim_core.app.require_model import require_model
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import Entry
from stsim_core.base.settings import PAPER, Settings
from stsim_core.corpora.predictions import SCORE
from stsim_core.evaluation.figures import Labels
from stsim_core.evaluation.predicted import given_scores
from stsim_core.evaluation.printed import CORPUS, WORD_MEASURES
from stsim_core.evaluation.systems import WITHOUT_WSI, Scores, Scoring, System, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

T = TypeVar("T")

_MOST_FOR_SLOW = 2_000  # pairs on which the measures that need a model run unasked


@dataclass(eq=False)
class PairStudy:
    source: PairSource
    measures: Sequence[str]
    method: str  # what "with WSI" means
    settings: Settings
    box: PredictionsBox
    scores: Scores = field(default_factory=dict)
    _offered: bool = False  # the missing models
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

    @property
    def papers(self) -> bool:
        """Whether the papers' tables and figures stand beside ours."""
        now = state.of(ReportState)
        return self.source.named[0] == CORPUS and (now.papers or now.view == "papers")

    def score_chosen(self, late: Latecomers) -> None:
        """Each measure with and without WSI, those that use no senses, and other systems."""
        source, wanted = self.source, systems(self.measures, [self.method, WITHOUT_WSI])
        wanted.sort(key=lambda each: not each.method)
        slow = [s for s in wanted if self.live and not s.own and can_wait(MEASURES[s.measure])]
        found = self.score([each for each in wanted if each not in slow])
        if slow:
            titles = ", ".join(dict.fromkeys(each.measure_title for each in slow))
            found |= late.if_ready(titles, partial(source.scored, slow, self.settings))
        self.scores = dict(sorted(found.items(), key=lambda item: wanted.index(item[0])))
        if self.scores:
            others = any(MEASURES[each.measure].any_language for each in self.scores)
            said = "Measures that take any language still count them." * others
            note_left_out(np.isnan(sum(self.scores.values())), "pairs", said)
        if source.items:
            self.scores |= self.box.systems(source.key, source.items, MEASURES.rows, given_scores)
        if not self.scores:
            raise StsimError("Choose a measure under Systems to see its scores.")

    def only(self, chosen: Iterable[System]) -> Scores:
        return {each: self.scores[each] for each in chosen}

    def under(self, measure: str) -> list[System]:
        """That measure with and without WSI, or just once if it uses no senses."""
        return [each for each in self.scores if measure in (each.measure, each.given)]

    def draw(self, view: Callable[..., T], scores: Scores, *arguments: Hashable) -> T:
        return self.source.summary(view, scores, self.settings, *arguments)

    def score(self, wanted: Sequence[System]) -> Scores:
        """Those that can be had here, with a word about the others."""
        lacking = [s for s in wanted if self.live and len(installed(s.entries)) < len(s.entries)]
        if lacking and not self._offered:
            self._offered = not require_model(*(e for each in lacking for e in each.entries))
        wanted = [each for each in wanted if each not in lacking]
        scores = self.source.scores(wanted, self.settings)
        missing = [s.title for s in wanted if s not in scores and s not in self._asked]
        if missing and not self.live:
            warn(f"Not recorded, so the corpus is needed: {', '.join(missing)}.")
        self._asked.update(wanted)
        return scores


def choose(source: PairSource) -> PairStudy:
    """Draws into a horizontal container."""
    live, box = source.pairs is not None, PredictionsBox(SCORE, source.named[0])
    usual = [*WORD_MEASURES, *MEASURES.own() * live]
    if source.named[0] != CORPUS and len(source.labels.values) <= _MOST_FOR_SLOW:
        usual += installed(each for each in MEASURES if each.needs_model)
    with systems_panel():
        measures = menus.several("Measures", "measures", MEASURES, usual, wrap=True)
        method = menus.one("Sense method", "senses", METHODS, chooses_senses)
        if live:
            box.draw()
    seeded = any(e.uses_seed for each in systems(measures, [method]) for e in each.entries)
    groups = ["paper", "words", "terms", *["random"] * seeded]
    study = PairStudy(
        source, measures, method, controls.settings_button(groups) if live else PAPER, box
    )
    if source.named[0] == CORPUS:
        controls.bound(st.toggle, "papers", study.papers, _switch_papers, label="Beside the papers")
    return study


def _switch_papers(on: bool) -> None:
    theirs = state.of(ReportState).view == "papers"
    state.update({"papers": on} | ({"view": None} if theirs else {}))


def chooses_senses(method: Entry) -> bool:
    """Whether it can stand for "with WSI"."""
    return method.name != WITHOUT_WSI


def threshold() -> float:
    return state.of(ReportState).threshold / 100


def threshold_slider() -> float:
    def store(value: float) -> None:
        state.update({"threshold": round(100 * value)})

    label = "Threshold: from here up, call it a paraphrase"
    look = {"label": label, "min_value": 0.0, "max_value": 1.0, "step": 0.01}
    return float(controls.bound(st.slider, "threshold", threshold(), store, **look))


def pick_system(label: str, name: str, scores: Scores, default: int = 0) -> System:
    by_spelling = {each.spelling: each for each in scores}
    titles = {spelling: each.title for spelling, each in by_spelling.items()}
    return by_spelling[controls.select(label, name, titles, list(titles)[default % len(titles)])]
