"""Li et al.: semantic vectors over every word of both texts, and a second score for word order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stsim_core.base.ragged import Floats, Ints
from stsim_core.engine.hierarchy import Meeting
from stsim_core.lexicon import wordnet
from stsim_core.measures.idf_corpus import corpus_of
from stsim_core.measures.measure import Measure, Trace, WeightedWords, WordGrid, cosine, ratio
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.terms import Rules

ALPHA, BETA = 0.2, 0.45  # how fast likeness falls with the path, and rises with the depth
SEMANTIC_FLOOR, ORDER_FLOOR = 0.2, 0.4  # a weaker match counts as none
DELTA = 0.85  # the share of meaning, against word order

_EVERY_WORD = Rules(stemming=False)


@dataclass(frozen=True)
class JointWord:
    word: str
    information: float
    semantic: tuple[float, float]  # its entry in each text's semantic vector
    order: tuple[int, int]  # where it, or its match, stands in each text; 0 for nowhere


@dataclass(frozen=True, kw_only=True)
class LiTrace(Trace):
    grid: WordGrid
    joint: tuple[JointWord, ...]
    semantic: float
    order: float


def word_table(a: Ints, b: Ints) -> Floats:
    """e^(−α·edges) · tanh(β·depth of the common ancestor), for each sense of a and each of b."""
    rows, columns = wordnet().routes(a), wordnet().routes(b)
    m = Meeting(rows.values[:, None], columns.values[None, :], "brown")
    values = np.where(m.same, 1, np.exp(-ALPHA * m.edges) * np.tanh(BETA * m.ancestor_depth))
    values = np.maximum.reduceat(values, rows.starts[:-1], axis=0)
    return np.maximum.reduceat(values, columns.starts[:-1], axis=1)


@dataclass(frozen=True)
class _LiWorking:
    """One pair. The joint set lists each (written word, sense) once, by its first token."""

    joint: Ints
    members: tuple[Ints, Ints]  # each text's words, as places in the joint set
    table: Floats  # the joint set against itself
    information: Floats
    vectors: Floats  # (2, joint)
    orders: Ints  # (2, joint)

    @property
    def semantic(self) -> float:
        a, b = self.vectors
        return float(cosine(a @ b, a @ a, b @ b))

    @property
    def order(self) -> float:
        a, b = self.orders
        apart, together = np.linalg.norm(a - b), np.linalg.norm(a + b)
        return float(ratio(together - apart, together))

    @property
    def score(self) -> float:
        return DELTA * self.semantic + (1 - DELTA) * self.order


def _workings(pairs: Pairs) -> Iterator[_LiWorking]:
    reading, sense = pairs.reading, pairs.sense
    forms = [word.form for word in reading.words]
    information = corpus_of(pairs.job, _EVERY_WORD).information(forms)
    items = (reading.form << 32 | sense + 1).tolist()
    for k in range(len(pairs)):
        token_of: dict[int, int] = {}
        positions: list[dict[int, int]] = [{}, {}]
        for row, position in enumerate(positions, 2 * k):
            for at, token in enumerate(range(*reading.starts[row : row + 2]), 1):
                if forms[token] not in pairs.settings.drop:
                    position.setdefault(token_of.setdefault(items[token], token), at)
        joint = np.array(list(token_of.values()), np.intp)
        first, second = (np.searchsorted(joint, list(position)) for position in positions)
        table, weight = np.eye(len(joint)), information[joint]
        vectors, orders = np.zeros((2, len(joint))), np.zeros((2, len(joint)), int)
        if len(first) and len(second):
            # Above 1 for the moment, so that a word is its own best match, not a synonym's.
            table = word_table(sense[joint], sense[joint]) + 2 * table
            for side, own in enumerate((first, second)):
                nearest = table[:, own].argmax(axis=1)
                best = np.minimum(table[:, own].max(axis=1), 1)
                vectors[side] = best * (best > SEMANTIC_FLOOR) * weight * weight[own[nearest]]
                orders[side] = np.take(list(positions[side].values()), nearest) * (
                    best > ORDER_FLOOR
                )
        yield _LiWorking(joint, (first, second), np.minimum(table, 1), weight, vectors, orders)


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([working.score for working in _workings(pairs)])


def explain(pair: Pairs, variant: str = "") -> LiTrace:
    (w,) = _workings(pair)
    words = [pair.reading.words[token].form for token in w.joint]
    first, second = (
        WeightedWords.of([words[n] for n in own], w.information[own], pair.sense[w.joint[own]])
        for own in w.members
    )
    table = w.table[np.ix_(*w.members)]
    entries = zip(
        words, w.information.tolist(), w.vectors.T.tolist(), w.orders.T.tolist(), strict=True
    )
    return LiTrace(
        score=w.score,
        corpus=corpus_of(pair.job, _EVERY_WORD).description,
        grid=WordGrid.of_best_matches(first, second, table * (table > SEMANTIC_FLOOR)),
        joint=tuple(JointWord(word, i, tuple(s), tuple(r)) for word, i, s, r in entries),
        semantic=w.semantic,
        order=w.order,
    )


LI = Measure(
    name="li",
    title="Li et al.",
    family="Compared systems",
    summary="Compares meaning much as the union set does, but keeps every word and adds a score "
    "for word order.",
    formula="0.85 · cos(s1, s2) + 0.15 · (1 − ‖r1 − r2‖ / ‖r1 + r2‖), s meaning and r order",
    source="Li, McLean, Bandar, O'Shea and Crockett 2006",
    score=score,
    explain=explain,
    uses_senses=True,
    uses_corpus=True,
)
