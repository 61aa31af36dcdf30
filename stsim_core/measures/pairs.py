"""A batch of text pairs, with the work that several measures share done once."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Ints, Ragged
from stsim_core.base.settings import Settings
from stsim_core.engine.matching import Comparisons
from stsim_core.lexicon import NO_SENSE
from stsim_core.senses.choice import Choices, choose
from stsim_core.senses.method import SenseMethod
from stsim_core.senses.result import Identification, Overrides, identification, overridden
from stsim_core.text.passage import read
from stsim_core.text.reading import Reading

T = TypeVar("T")
CorpusChoice = Sequence[str] | str | None  # texts, a name in `idf_corpus.NAMED`, or the default


class Memo(dict[Hashable, Any]):
    def __call__(self, key: Hashable, work: Callable[[], T]) -> T:
        if key not in self:
            self[key] = work()
        return self[key]


@dataclass(frozen=True, eq=False)
class Job:
    """What all the batches of one call have in common."""

    texts: Sequence[str]  # every text being scored
    settings: Settings
    corpus: CorpusChoice = None  # as the caller gave it
    remember: Memo = field(default_factory=Memo)  # what is worked out once per call


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pair k is `texts[2 * k]` and `texts[2 * k + 1]`."""

    texts: Sequence[str]
    job: Job
    method: SenseMethod
    overrides: Sequence[Overrides] = ()  # for the first texts, one mapping each
    remember: Memo = field(default_factory=Memo)  # what is the same under every sense method

    def __len__(self) -> int:
        return len(self.texts) // 2

    @property
    def settings(self) -> Settings:
        return self.job.settings

    def part(self, rows: Sequence[int], keep_stop_words: bool) -> "Pairs":
        """Some of the pairs. Measures that ask for the same part share its work."""
        if len(rows) == len(self) and not keep_stop_words:
            return self

        def make() -> Pairs:
            job, at = self.job, [2 * row + side for row in rows for side in (0, 1)]
            if keep_stop_words:
                settings = replace(job.settings, stop_list="none")
                job = replace(job, settings=settings, remember=job.remember("kept", Memo))
            overrides = [self.overrides[i] for i in at if i < len(self.overrides)]
            texts = [self.texts[i] for i in at]
            return Pairs(texts, job, self.method, overrides, self.remember(key, Memo))

        key = "part", keep_stop_words, *rows
        return self._parts(key, make)

    @cached_property
    def _parts(self) -> Memo:
        return Memo()

    def read(self, settings: Settings) -> Reading:
        passages = (read(text, settings) for text in self.texts)
        return self.remember(settings, lambda: Reading(list(passages), settings))

    @property
    def reading(self) -> Reading:
        """The texts as the sense method reads them."""
        return self.read(self.settings.or_else(self.method.defaults))

    @cached_property
    def choices(self) -> Choices:
        return choose(self.reading, self.method)

    @cached_property
    def sense(self) -> Ints:
        """By token, with the caller's overrides."""
        reading = self.reading
        sense = np.full(len(reading.words), NO_SENSE)
        sense[reading.targets.values] = self.choices.sense
        for row, overrides in enumerate(self.overrides):
            for position, forced in overridden(reading.passages[row], overrides).items():
                sense[reading.starts[row] + position] = forced
        return sense

    @cached_property
    def _items(self) -> tuple[Ragged, Ints]:
        """Each text's content words as (written word, sense) items, and a token of each item."""
        content = self.reading.content
        coded = self.reading.form[content.values] << 32 | self.sense[content.values] + 1
        _, at, item = np.unique(coded, return_index=True, return_inverse=True)
        return Ragged(content.starts, item), content.values[at]

    @cached_property
    def sets(self) -> Comparisons:
        """Each pair's two sets of items."""
        items, token = self._items
        sets, first = items.unique(), 2 * np.arange(len(self))
        return Comparisons.row_by_row(sets.take(first), sets.take(first + 1), self.sense[token])

    @cached_property
    def item_forms(self) -> list[str]:
        return [self.reading.words[token].form for token in self._items[1].tolist()]

    def identification(self, row: int) -> Identification:
        overrides = self.overrides[row] if row < len(self.overrides) else None
        return identification(self.choices, row, self.method, overrides)
