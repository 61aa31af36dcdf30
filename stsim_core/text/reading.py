"""Many passages as flat arrays, which is what sense methods work on."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Ints, Ragged, starts_of
from stsim_core.base.settings import Settings
from stsim_core.text.passage import Passage


class Reading:
    """A *token* is an index into all the passages' words, laid end to end."""

    def __init__(self, passages: Sequence[Passage], settings: Settings) -> None:
        self.passages, self.settings = passages, settings
        self.words = list(chain.from_iterable(passage.words for passage in passages))
        self.starts = starts_of([len(passage.words) for passage in passages])
        self.content = self._tokens([passage.content for passage in passages])  # by passage
        self.targets = self._tokens([passage.targets for passage in passages])  # by passage

        ids = {word: number for number, word in enumerate(dict.fromkeys(self.words))}
        kind = np.fromiter(map(ids.__getitem__, self.words), np.intp, len(self.words))
        forms: dict[str, int] = {}
        form = [forms.setdefault(word.form, len(forms)) for word in ids]
        self.form: Ints = np.array(form, np.intp)[kind]  # by token: equal when written alike
        self.base: Ints = np.array([word.base for word in ids], np.intp)[kind]  # by token
        # By target, in order. A method returns one score for each of these values.
        self.candidates = Ragged.of([w.candidates for w in ids]).take(kind[self.targets.values])

    def _tokens(self, positions: Sequence[Sequence[int]]) -> Ragged:
        rows = Ragged.of(positions)
        return Ragged(rows.starts, rows.values + self.starts[rows.rows])

    @cached_property
    def contexts(self) -> Ragged:
        """By target: the content tokens in its window that are not written as it is."""
        content, tokens, passage = self.content, self.targets.values, self.targets.rows
        first, end = content.starts[passage], content.starts[passage + 1]
        if isinstance(window := self.settings.window, int):
            first = np.maximum(first, np.searchsorted(content.values, tokens) - window)
            end = np.minimum(end, np.searchsorted(content.values, tokens, "right") + window)
        near = Ragged.ranges(first, end - first).lookup(content.values)
        return near.select(self.form[near.values] != np.repeat(self.form[tokens], near.sizes))
