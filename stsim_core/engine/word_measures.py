"""The six word measures of the paper's section 3.2.

Each is a formula over the place where two routes meet. A pair of senses scores the highest value
over its routes. No root is invented above WordNet's own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.hierarchy import Meeting
from stsim_core.lexicon import wordnet

# The longest path to the top, in edges, by part of speech; lch is 0 where there is no hierarchy.
MAX_DEPTH = np.array([19, 13, 0.5, 0.5, 0.5])
_NEAREST = 255
_PATH_BY_NEARNESS = np.append(0.0, 1 / np.arange(_NEAREST, 0, -1))


def nearness(m: Meeting) -> Ints:
    """One byte that orders pairs as `path` does: 255 less the edges, or 0 with no path."""
    return (_NEAREST - m.edges) * m.joined.view(np.uint8)


def path(m: Meeting) -> Floats:
    return _PATH_BY_NEARNESS.take(nearness(m))


def lch(m: Meeting) -> Floats:
    return np.maximum(np.log(2 * MAX_DEPTH[m.pos] / (m.edges + 1.0)), 0) * m.joined


def wup(m: Meeting) -> Floats:
    return _ratio(2 * m.ancestor_depth, 2 * m.ancestor_depth + m.edges, 0)


def resnik(m: Meeting) -> Floats:
    return m.ancestor_ic


def lin(m: Meeting) -> Floats:
    return np.where(m.same, 1, _ratio(2 * m.ancestor_ic, m.summed_ic, 0))


def jcn(m: Meeting) -> Floats:
    comparable = m.same | (m.same_pos & (m.pos < 2))  # two verbs need no common ancestor
    return np.where(comparable, _ratio(1, m.summed_ic - 2 * m.ancestor_ic, np.inf), 0)


def _ratio(top: ArrayLike, bottom: Floats, otherwise: float) -> Floats:
    return np.divide(top, bottom, out=np.full(bottom.shape, float(otherwise)), where=bottom > 0)


def _lch_maximum(m: Meeting) -> Floats:
    return np.log(np.maximum(2 * MAX_DEPTH[m.pos], np.e))


def _resnik_maximum(m: Meeting) -> Floats:
    """The IC of a sense seen once."""
    first_verb, first_adjective = np.searchsorted(m.wn.pos, np.array([1, 2], np.uint8))
    return np.where(m.pos == 0, m.ic[:first_verb].max(), m.ic[first_verb:first_adjective].max())


@dataclass(frozen=True)
class WordMeasure:
    name: str
    title: str
    summary: str
    formula: str
    range: str
    source: str
    value: Callable[[Meeting], Floats]
    maximum: Callable[[Meeting], Floats] | None = None  # for the setting scaling="normalise"

    def ranks(self, m: Meeting, settings: Settings, same_word: Bools) -> NDArray[Any]:
        """Stand-ins for vector entries: they order as the entries do; `entries` converts them."""
        values = self.value(m)
        if self.maximum and settings.scaling == "normalise":
            values = values / self.maximum(m)
        return np.where(same_word | m.same, 1, np.minimum(values, 1))

    def entries(self, ranks: NDArray[Any]) -> Floats:
        return ranks


class _Path(WordMeasure):
    """WSI takes millions of maxima under this measure, and does so in bytes."""

    def ranks(self, m: Meeting, settings: Settings, same_word: Bools) -> NDArray[Any]:
        return nearness(m) | -same_word.view(np.uint8)

    def entries(self, ranks: NDArray[Any]) -> Floats:
        return _PATH_BY_NEARNESS.take(ranks)


WORD_MEASURES = {
    measure.name: measure
    for measure in (
        _Path(
            "path",
            "Path",
            "The fewer steps between two senses in the hierarchy, the more alike they are.",
            "1 / (edges + 1)",
            "0 to 1",
            "Rada et al. 1989",
            path,
        ),
        WordMeasure(
            "wup",
            "Wup",
            "Few steps count for more when the common ancestor lies deep in the hierarchy.",
            "2·depth(c) / (2·depth(c) + edges)",
            "0 to 1",
            "Wu and Palmer 1994",
            wup,
        ),
        WordMeasure(
            "lch",
            "Lch",
            "The number of steps, on a log scale, against the depth D of the whole hierarchy.",
            "−ln((edges + 1) / 2D)",
            "0 to 3.64",
            "Leacock and Chodorow 1998",
            lch,
            _lch_maximum,
        ),
        WordMeasure(
            "lin",
            "Lin",
            "The information that two senses share, as a part of all that they carry.",
            "2·IC(c) / (IC(a) + IC(b))",
            "0 to 1",
            "Lin 1998",
            lin,
        ),
        WordMeasure(
            "resnik",
            "Resnik",
            "The information content (IC) of the common ancestor: the rarer, the higher.",
            "IC(c)",
            "0 to 14.5 with Brown",
            "Resnik 1995",
            resnik,
            _resnik_maximum,
        ),
        WordMeasure(
            "jcn",
            "J&C",
            "The inverse of the information that two senses do not share.",
            "1 / (IC(a) + IC(b) − 2·IC(c))",
            "0 to infinity",
            "Jiang and Conrath 1997",
            jcn,
        ),
    )
}


def word_measure(name: str) -> WordMeasure:
    if name not in WORD_MEASURES:
        raise StsimError(
            f"No word measure is called {name!r:.40}. Use: {', '.join(WORD_MEASURES)}."
        )
    return WORD_MEASURES[name]


def similarity_table(
    a: ArrayLike, b: ArrayLike, measure: str, settings: Settings = PAPER, *, entries: bool = False
) -> Floats:
    """Every sense of `a` (rows) against every sense of `b`.

    Gives the formula's own values, or with `entries` those in [0, 1] that a vector would hold.
    """
    rows, columns, chosen = wordnet().routes(a), wordnet().routes(b), word_measure(measure)
    if not len(rows) or not len(columns):
        return np.zeros((len(rows), len(columns)))
    m = Meeting(rows.values[:, None], columns.values[None, :], settings.ic)
    values = chosen.ranks(m, settings, np.zeros(1, bool)) if entries else chosen.value(m)
    values = np.maximum.reduceat(values, rows.starts[:-1], axis=0)
    values = np.maximum.reduceat(values, columns.starts[:-1], axis=1)
    return chosen.entries(values) if entries else values
