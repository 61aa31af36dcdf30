"""A system is a thing that is judged: a measure, a sense method, or the one using the other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.batches import Progress
from stsim_core.base.registry import Entry
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import benchmark_corpus, describe
from stsim_core.measures.pairs import CorpusChoice
from stsim_core.measures.scoring import score_arrays
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

WITH_WSI, WITHOUT_WSI = "gloss-context", "first-sense"
Named = tuple[str, str]  # a public set of pairs and its split
UNNAMED: Named = ("", "")


@dataclass(frozen=True)
class System:
    """For pairs, make one with `system`, so that equal systems are spelled alike."""

    measure: str = ""  # none, for a system that chooses senses
    method: str = ""
    changes: tuple[tuple[str, str], ...] = ()  # settings of its own, as `Settings.spelled`

    @property
    def spelling(self) -> str:
        changes = (f"{name}={value}" for name, value in self.changes)
        return " ".join(filter(None, [self.measure, self.method, *changes]))

    @property
    def entries(self) -> list[Entry]:
        measures = [MEASURES[self.measure]] if self.measure else []
        return [*measures, *([METHODS[self.method]] if self.method else [])]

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
    def threshold(self) -> float:
        return MEASURES[self.measure].threshold

    @property
    def measure_title(self) -> str:
        return MEASURES[self.measure].full_title

    @property
    def senses_title(self) -> str:
        usual = {"": "", WITH_WSI: "with WSI", WITHOUT_WSI: "without WSI"}
        if self.method in usual:
            return usual[self.method]
        return f"with {METHODS[self.method].full_title}"

    @property
    def titles(self) -> tuple[str, str]:
        """What it is, and then with which senses or in which variant."""
        if self.measure:
            return self.measure_title, self.senses_title
        method = METHODS[self.method]
        return method.title, method.variants.get(method.variant, "")

    @property
    def title(self) -> str:
        return " ".join(self.titles).strip()

    def settings(self, base: Settings) -> Settings:
        return Settings.parse(base.spelled() | dict(self.changes)) if self.changes else base

    def corpus(self, named: Named, base: Settings, asked: CorpusChoice = None) -> CorpusChoice:
        """The `corpus=` under which any one pair of this set gets the score that it has there."""
        return benchmark_corpus(*named, self.settings(base)) if asked is None else asked


Scores = dict[System, np.ndarray]


def system(measure: str, method: str = WITHOUT_WSI, **changes: str) -> System:
    entry, senses = MEASURES[measure], METHODS[method]
    own = tuple((name, changes[name]) for name in OPTIONS if name in changes)
    return System(entry.spelling, senses.spelling if entry.uses_senses else "", own)


def systems(measures: Iterable[str], methods: Sequence[str]) -> list[System]:
    """Each measure under each sense method, or just once if it uses no senses."""
    return list(dict.fromkeys(system(name, method) for name in measures for method in methods))


def corpus_used(
    each: System, pairs: int, settings: Settings, corpus: CorpusChoice, named: Named
) -> str:
    """In words, the corpus behind `score_systems`, or "" for a system that draws on none."""
    if not each.uses_corpus:
        return ""
    language = None if MEASURES[each.measure].any_language else "english"
    return describe(pairs, each.corpus(named, settings, corpus), each.settings(settings), language)


def name_corpora(corpora: Mapping[System, str]) -> str:
    """A sentence for each corpus in what `corpus_used` gave."""
    users: dict[str, dict[str, None]] = {}
    for each, corpus in corpora.items():
        if corpus:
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
            corpus=group[0].corpus(named, settings, corpus),
            settings=group[0].settings(settings),
            progress=report,
        )
        scores |= {s: table[s.method or WITHOUT_WSI, s.measure] for s in group}
    return {each: scores[each] for each in wanted}
