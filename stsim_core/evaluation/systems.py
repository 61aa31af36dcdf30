"""A system is a thing that is judged: a measure, a sense method, or someone's predictions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from stsim_core.base.batches import Progress
from stsim_core.base.registry import Entry
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import benchmark_corpus, describe, threshold_with
from stsim_core.measures.pairs import CorpusChoice
from stsim_core.measures.scoring import score_arrays
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

S = TypeVar("S", float, np.ndarray)

WITH_WSI, WITHOUT_WSI = "gloss-context", "first-sense"
Named = tuple[str, str]  # a public set of pairs and its split
UNNAMED: Named = ("", "")


@dataclass(frozen=True)
class System:
    """For pairs, make one with `system`, so that equal systems are spelled alike."""

    measure: str = ""  # none, for a system that chooses senses
    method: str = ""
    changes: tuple[tuple[str, str], ...] = ()  # settings of its own, as `Settings.spelled`
    given: str = ""  # the name of predictions, which have neither a measure nor a method
    # What its scores of 0 and 1 were, as predictions or a user's function gave them.
    scale: tuple[float, float] = field(default=(0, 1), compare=False)

    def as_given(self, score: S) -> S:
        low, high = self.scale
        return low + score * (high - low)

    @property
    def spelling(self) -> str:
        if self.given:
            return self.given
        changes = (f"{name}={value}" for name, value in self.changes)
        return " ".join(filter(None, [self.measure, self.method, *changes]))

    @property
    def entries(self) -> list[Entry]:
        measures = [MEASURES[self.measure]] if self.measure else []
        return [*measures, *([METHODS[self.method]] if self.method else [])]

    @property
    def own(self) -> bool:
        """Whether it runs a user's function."""
        return any(entry.own for entry in self.entries)

    @property
    def slow(self) -> bool:
        return any(entry.slow for entry in self.entries)

    @property
    def needs_model(self) -> bool:
        return any(entry.needs_model for entry in self.entries)

    @property
    def uses_corpus(self) -> bool:
        return bool(self.measure) and MEASURES[self.measure].uses_corpus

    @property
    def measure_title(self) -> str:
        return self.given or MEASURES[self.measure].full_title

    @property
    def senses_title(self) -> str:
        usual = {"": "", WITH_WSI: "with WSI", WITHOUT_WSI: "without WSI"}
        if self.method in usual:
            return usual[self.method]
        return f"with {METHODS[self.method].full_title}"

    @property
    def titles(self) -> tuple[str, str]:
        """What it is, and then with which senses or in which variant."""
        if self.measure or self.given:
            return self.measure_title, self.senses_title
        method = METHODS[self.method]
        return method.title, method.variants.get(method.variant, "")

    @property
    def title(self) -> str:
        return " ".join(self.titles).strip()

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


@dataclass(frozen=True)
class Scoring:
    """What the scores of a set of pairs depend on, besides each system and each pair."""

    settings: Settings = PAPER
    named: Named = UNNAMED
    pairs: int = 0  # how many there are
    asked: CorpusChoice = None  # a corpus that overrules the usual one

    def corpus(self, each: System) -> CorpusChoice:
        if self.asked is not None:
            return self.asked
        return benchmark_corpus(*self.named, each.settings(self.settings))

    def threshold(self, each: System) -> float:
        if each.given:
            return 0.5
        return threshold_with(
            MEASURES[each.measure], self.corpus(each), each.settings(self.settings)
        )

    def corpus_title(self, each: System) -> str:
        """Empty for a system that draws on no corpus."""
        if not each.uses_corpus:
            return ""
        language = None if MEASURES[each.measure].any_language else "english"
        return describe(self.pairs, self.corpus(each), each.settings(self.settings), language)

    def name_corpora(self, wanted: Iterable[System]) -> str:
        """A sentence for each corpus that these systems draw on."""
        users: dict[str, dict[str, None]] = {}
        for each in wanted:
            if corpus := self.corpus_title(each):
                users.setdefault(corpus, {})[MEASURES[each.measure].title] = None
        return " ".join(f"Corpus for {', '.join(titles)}: {c}." for c, titles in users.items())


def score_systems(
    pairs: pd.DataFrame | Sequence[tuple[str, str]],
    wanted: Sequence[System],
    settings: Settings = PAPER,
    progress: Progress | None = None,
    corpus: CorpusChoice = None,
    named: Named = UNNAMED,
) -> Scores:
    """NaN for a pair that a system refuses as not English.

    It takes as few passes as it can, since measures share the senses that a method chose.
    """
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

        table = score_arrays(
            pairs,
            [each.measure for each in group],
            [each.method or WITHOUT_WSI for each in group],
            corpus=Scoring(settings, named, asked=corpus).corpus(group[0]),
            settings=group[0].settings(settings),
            progress=report,
        )
        scores |= {s: table[s.method or WITHOUT_WSI, s.measure] for s in group}
    return {each: scores[each] for each in wanted}
