"""From candidates' scores to the sense chosen for each word."""

from dataclasses import dataclass

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.senses.method import SenseMethod
from stsim_core.text.reading import Reading

TIE = 1e-12  # scores this close, as a share of any below 1, differ only by rounding
NEAR_TIE = 0.05  # a lead of less than this share of the winning score


@dataclass(frozen=True, eq=False)
class Choices:
    """Arrays by target, in the order of `reading.targets.values`.

    For three words, with three, two and two candidates:

    >>> from stsim_core.text.passage import read
    >>> passage = read("virus apple pear")
    >>> scores = Ragged(np.array([0, 3, 5, 7]), np.array([0.2, 0.1, 0.5, 0.4, 0.4, 0, 0]))
    >>> choices = Choices(Reading([passage], passage.settings), scores)
    >>> choices._best, choices._winners.values
    (array([0.5, 0.4, 0. ]), array([2, 3, 4, 5, 6]))
    >>> choices.number, choices.margin
    (array([2, 0, 0]), array([0.3, 0. , 0. ]))
    >>> choices.tie, choices.fallback
    (array([False,  True,  True]), array([False, False,  True]))
    """

    reading: Reading
    scores: Ragged  # beside reading.candidates

    @cached_property
    def _best(self) -> Floats:
        return np.maximum.reduceat(self.scores.values, self.scores.starts[:-1])

    @cached_property
    def _winners(self) -> Ragged:
        everywhere = Ragged(self.scores.starts, np.arange(len(self.scores.values)))
        least = self._best - TIE * np.minimum(abs(self._best), 1)
        return everywhere.select(self.scores.values >= least[self.scores.rows])

    @cached_property
    def _chosen(self) -> Ints:
        """A tie goes to the earliest candidate."""
        return self._winners.values[self._winners.starts[:-1]]

    @property
    def number(self) -> Ints:
        return self._chosen - self.scores.starts[:-1]

    @property
    def sense(self) -> Ints:
        return self.reading.candidates.values[self._chosen]

    @property
    def tie(self) -> Bools:
        return self._winners.sizes > 1

    @property
    def fallback(self) -> Bools:
        """No candidate scored at all, so the first was taken."""
        return (self._best == 0) & (self._winners.sizes == self.scores.sizes)

    @property
    def margin(self) -> Floats:
        """The lead over the runner-up; a lone candidate leads by its whole score."""
        others = self.scores.values.copy()
        others[self._chosen] = np.where(self.scores.sizes > 1, -np.inf, 0)
        lead = self._best - np.maximum.reduceat(others, self.scores.starts[:-1])
        return np.where(self.tie, 0, abs(lead))


def choose(reading: Reading, method: SenseMethod) -> Choices:
    """The reading's settings must already hold the method's defaults: see `Settings.or_else`."""
    candidates = reading.candidates
    scores = method.score(reading, method.variant) if len(candidates) else np.zeros(0)
    return Choices(reading, Ragged(candidates.starts, np.asarray(scores, np.float64)))
