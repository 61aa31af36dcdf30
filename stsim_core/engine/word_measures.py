"""The six word measures of the paper's section 3.2.

Each is a formula over the place where two routes meet. A pair of senses scores the highest value
over its routes. No root is invented above WordNet's own.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.base.registry import WORD_REGISTRY, Entry
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.hierarchy import Meeting
from stsim_core.lexicon import wordnet

# The longest path to the top, in edges, by part of speech; lch is 0 where there is no hierarchy.
MAX_DEPTH = np.array([19, 13, 0.5, 0.5, 0.5])
_ONLY_THE_TOP = "they share only the top of the hierarchy, which carries no information"
_TINY = 1e-300  # makes 0 / 0 come to 0, and changes nothing else
_NEAREST = 255
_SENSES_BY_NEARNESS = np.array([np.inf, *range(_NEAREST, 0, -1)])  # on the path: edges + 1
_PATH_BY_NEARNESS = 1 / _SENSES_BY_NEARNESS
_LCH_BY_NEARNESS = np.log(np.maximum(2 * MAX_DEPTH[:, None] / _SENSES_BY_NEARNESS, 1))


def nearness(m: Meeting) -> Ints:
    """One byte that orders pairs as `path` does: 255 less the edges, or 0 with no path."""
    return (_NEAREST - m.edges) * m.joined.view(np.uint8)


def path(m: Meeting) -> Floats:
    return _PATH_BY_NEARNESS.take(nearness(m))


def lch(m: Meeting) -> Floats:
    return _LCH_BY_NEARNESS.take(m.a.pos * np.uint16(_NEAREST + 1) + nearness(m))


def wup(m: Meeting) -> Floats:
    twice = 2 * m.ancestor_depth
    return twice / (twice + m.edges + ~m.joined)  # the last term makes 0 / 0 come to 0


def resnik(m: Meeting) -> Floats:
    return m.ancestor_ic


def lin(m: Meeting) -> Floats:
    values = (m.a.ic / 2 + _TINY) + m.b.ic / 2
    np.divide(m.ancestor_ic, values, out=values)
    np.copyto(values, 1, where=m.same)
    return values


def jcn(m: Meeting) -> Floats:
    comparable = m.same | ((m.a.pos == m.b.pos) & (m.a.pos < 2))  # verbs need no common ancestor
    distance = m.a.ic + m.b.ic
    distance -= 2 * m.ancestor_ic
    np.maximum(distance, ~comparable, out=distance)
    with np.errstate(divide="ignore"):
        return np.divide(comparable, distance, out=distance)


def _lch_maximum(m: Meeting) -> Floats:
    return np.log(np.maximum(2 * MAX_DEPTH[m.a.pos], np.e))


def _resnik_maximum(m: Meeting) -> Floats:
    """The IC of a sense seen once."""
    first_verb, first_adjective = np.searchsorted(m.wn.pos, np.array([1, 2], np.uint8))
    ic = m.wn.ic[m.a.corpus]
    return np.where(m.a.pos == 0, ic[:first_verb].max(), ic[first_verb:first_adjective].max())


@dataclass(frozen=True, kw_only=True)
class WordMeasure(Entry):
    """Added to `WORD_REGISTRY`, it is also a sentence measure, and can be used inside WSI."""

    value: Callable[[Meeting], Floats]  # a new array; 0 where senses cannot be compared: `joined`
    working: str  # the formula with any of {edges}, {depth}, {D}, {ic}, {ic_a} and {ic_b}
    why_zero: str = "its formula gives 0 for them"  # for two senses with a common ancestor
    maximum: Callable[[Meeting], Floats] | None = None  # for the setting scaling="normalise"

    def ranks(self, m: Meeting, settings: Settings, same_word: Bools) -> NDArray[Any]:
        """Stand-ins for vector entries: they order as the entries do; `entries` converts them."""
        values = np.asarray(self.value(m), np.float64)
        if self.maximum and settings.scaling == "normalise":
            values /= self.maximum(m)
        np.copyto(values, 1, where=same_word | m.same)
        return values.clip(0, 1, out=values)

    def entries(self, ranks: NDArray[Any]) -> Floats:
        return ranks


class _Path(WordMeasure):
    """WSI takes millions of maxima under this measure, and does so in bytes."""

    def ranks(self, m: Meeting, settings: Settings, same_word: Bools) -> NDArray[Any]:
        return nearness(m) | -same_word.view(np.uint8)

    def entries(self, ranks: NDArray[Any]) -> Floats:
        return _PATH_BY_NEARNESS.take(ranks)


_BUILT_IN = (
    _Path(
        name="path",
        title="Path",
        summary="The fewer steps between two senses in the hierarchy, the more alike they are.",
        formula="1 / (edges + 1)",
        working="1 / ({edges} + 1)",
        source="Rada et al. 1989",
        value=path,
    ),
    WordMeasure(
        name="wup",
        title="Wup",
        summary="Few steps count for more when the common ancestor lies deep in the hierarchy.",
        formula="2·depth(c) / (2·depth(c) + edges)",
        working="2·{depth} / (2·{depth} + {edges})",
        source="Wu and Palmer 1994",
        value=wup,
    ),
    WordMeasure(
        name="lch",
        title="Lch",
        summary="The number of steps, on a log scale, against the depth D of the whole hierarchy.",
        formula="−ln((edges + 1) / 2D)",
        working="−ln(({edges} + 1) / (2·{D:g}))",
        why_zero="the path is at least twice as long as the hierarchy is deep",
        range="0 to 3.64",
        source="Leacock and Chodorow 1998",
        value=lch,
        maximum=_lch_maximum,
    ),
    WordMeasure(
        name="lin",
        title="Lin",
        summary="The information that two senses share, as a part of all that they carry.",
        formula="2·IC(c) / (IC(a) + IC(b))",
        working="2·{ic:.3f} / ({ic_a:.3f} + {ic_b:.3f})",
        why_zero=_ONLY_THE_TOP,
        source="Lin 1998",
        value=lin,
    ),
    WordMeasure(
        name="resnik",
        title="Resnik",
        summary="The information content (IC) of the common ancestor: the rarer, the higher.",
        formula="IC(c)",
        working="{ic:.3f}",
        why_zero=_ONLY_THE_TOP,
        range="0 to 14.5 with Brown",
        source="Resnik 1995",
        value=resnik,
        maximum=_resnik_maximum,
    ),
    WordMeasure(
        name="jcn",
        title="J&C",
        summary="The inverse of the information that two senses do not share.",
        formula="1 / (IC(a) + IC(b) − 2·IC(c))",
        working="1 / ({ic_a:.3f} + {ic_b:.3f} − 2·{ic:.3f})",
        range="0 to infinity",
        source="Jiang and Conrath 1997",
        value=jcn,
    ),
)
WORD_REGISTRY.rows |= {measure.name: measure for measure in _BUILT_IN}
WORD_MEASURES: Mapping[str, WordMeasure] = WORD_REGISTRY.by_name()


def word_measure(name: str) -> WordMeasure:
    """For a name that a user gave: a wrong one is refused with the list of right ones."""
    return cast(WordMeasure, WORD_REGISTRY[name])


def similarity_table(
    a: ArrayLike, b: ArrayLike, measure: str, settings: Settings = PAPER, *, entries: bool = False
) -> Floats:
    """Every sense of `a` (rows) against every sense of `b`.

    Gives the formula's own values, or with `entries` those in [0, 1] that a vector would hold.
    """
    rows, columns, chosen = wordnet().routes(a), wordnet().routes(b), word_measure(measure)
    if not len(rows) or not len(columns):
        return np.zeros((len(rows), len(columns)))
    m = Meeting.of(rows.values[:, None], columns.values[None, :], settings.ic)
    values = chosen.ranks(m, settings, np.zeros(1, bool)) if entries else chosen.value(m)
    values = np.maximum.reduceat(values, rows.starts[:-1], axis=0)
    values = np.maximum.reduceat(values, columns.starts[:-1], axis=1)
    return chosen.entries(values) if entries else values
