"""Some texts against others, a block of scores at a time, with the rules for special pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.base.settings import Settings
from stsim_core.evaluation.systems import WITHOUT_WSI, System, score_systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.matrix_form import Against, MatrixForm, Profiles
from stsim_core.measures.measure import Measure
from stsim_core.measures.pairs import CorpusChoice, Job, Pairs
from stsim_core.measures.special_pairs import special_texts
from stsim_core.senses.all_methods import METHODS

ROUNDING = 1e-6  # a score this close to a threshold has reached it
_CELLS = 1_000_000  # in a block ...
_FEWEST_ROWS = 64  # ... but a product of thinner matrices is slow


@dataclass(frozen=True, eq=False)
class ReadTexts:
    special: Bools  # as `special_texts` gives it
    profiles: Profiles
    kept: Profiles  # the same with the stop words kept, where any pair needs that; else blanks

    def __len__(self) -> int:
        return len(self.special)

    def __getitem__(self, rows: Ints | slice) -> Self:
        return type(self)(self.special[rows], self.profiles[rows], self.kept[rows])


@dataclass(frozen=True)
class Scorer:
    """All that a score depends on besides its two texts."""

    system: System
    settings: Settings
    corpus: CorpusChoice = None

    @property
    def measure(self) -> Measure:
        return MEASURES[self.system.measure]

    @property
    def form(self) -> MatrixForm:
        assert self.measure.matrix
        return self.measure.matrix

    def pair_by_pair(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        return score_systems(pairs, [self.system], self.settings, None, self.corpus)[self.system]

    def special(self, texts: Sequence[str]) -> Bools:
        return special_texts(self._batch(texts), self.measure)[: len(texts)]

    def profiles(self, keep_stop_words: bool, texts: Sequence[str]) -> Profiles:
        batch = self._batch(texts, keep_stop_words)
        return self.form.profiles(batch, self.measure.variant)[: len(texts)]

    def _batch(self, texts: Sequence[str], keep_stop_words: bool = False) -> Pairs:
        method = METHODS[self.system.method or WITHOUT_WSI]
        even = [*texts, *[""] * (len(texts) % 2)]
        pairs = Pairs(even, Job(even, self.settings, self.corpus), method)
        return pairs.part(range(len(pairs)), keep_stop_words)

    def blocks(self, columns: ReadTexts, rows: ReadTexts) -> Iterator[Floats]:
        """What `scores_of` gives for each row with each column, a few rows at a time."""
        foreign, wordless, stopped = columns.special.T

        def kept_against(some: Bools | slice) -> Against:
            return self.form.against(columns.kept[some], self._batch([], True).job)

        usual = self.form.against(columns.profiles, self._batch([]).job)
        with_stopped = self.form.has_stop_list and stopped.any() and kept_against(stopped)
        with_all = (
            self.form.has_stop_list and rows.special[:, 2].any() and kept_against(slice(None))
        )
        step = max(_CELLS // max(len(columns), 1), _FEWEST_ROWS)
        for at in range(0, len(rows), step):
            some = rows[at : at + step]
            own_foreign, own_wordless, own_stopped = some.special.T
            scores = usual(some.profiles)
            if with_stopped:
                scores[:, stopped] = with_stopped(some.kept)
            if with_all and own_stopped.any():
                scores[own_stopped] = with_all(some.kept[own_stopped])
            scores[own_wordless], scores[:, wordless] = 0, 0
            scores[own_foreign], scores[:, foreign] = np.nan, np.nan
            yield scores
