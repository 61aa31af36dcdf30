"""Li et al.: semantic vectors over every word of both texts, and a second score for word order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from stsim_core.base.blocks import Block, Folded, Formula, Listing
from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats, Ints, Ragged, starts_of
from stsim_core.engine.hierarchy import Meeting
from stsim_core.lexicon import wordnet
from stsim_core.measures.idf_corpus import corpus_of
from stsim_core.measures.measure import (
    BEST_BOXED,
    Measure,
    Trace,
    WeightedWords,
    WordGrid,
    cosine,
    ratio,
)
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.terms import Rules
from stsim_core.measures.word_tables import CHOSEN, first_of_each, senses_by_token, word_table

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

    def blocks(self) -> list[Block]:
        grid = self.grid.block(
            f"{BEST_BOXED} Beside each word is its weight: rare words weigh more."
        )
        rows = [(w.word, *w.semantic, *w.order) for w in self.joint]
        caption = "Meaning: the best match times both words' weights. Order: where it stands, or 0."
        mix = Formula.of(
            f"{DELTA} × {{}} for meaning + {1 - DELTA:.2f} × {{}} for order",
            [self.semantic, self.order],
            lambda meaning, order: DELTA * meaning + (1 - DELTA) * order,
            self.score,
        )
        head = ("Word", "Meaning 1", "Meaning 2", "Order 1", "Order 2")
        return [grid, mix, Folded("The vectors", [Listing("Vectors", head, rows, caption)])]


@once(maxsize=1)
def _entries() -> Ragged:
    """By sense: its words, each with its part of speech."""
    senses = wordnet().lemmas.senses
    order = np.argsort(senses.values, kind="stable")
    entries = np.searchsorted(senses.starts, order, "right").astype(np.int32) - 1
    return Ragged(starts_of(np.bincount(senses.values)), entries)


def sense_likeness(a: Ints, b: Ints) -> Floats:
    """e^(−α·l) · tanh(β·h) for each sense of a and each of b, with h their common ancestor's depth.

    The path length l counts edges, but is 1 for two senses that have a word in common.
    """
    rows, columns = wordnet().routes(a), wordnet().routes(b)
    m = Meeting.of(rows.values[:, None], columns.values[None, :], "brown")
    first, second = _entries().take(m.a.sense.ravel()), _entries().take(m.b.sense.ravel())
    i, j = np.nonzero(first.values[:, None] == second.values)
    length, share_a_word = m.edges.copy(), (first.rows[i], second.rows[j])
    length[share_a_word] = np.minimum(length[share_a_word], 1)
    values = np.exp(-ALPHA * length) * np.tanh(BETA * m.ancestor_depth)
    values = np.maximum.reduceat(values, rows.starts[:-1], axis=0)
    return np.maximum.reduceat(values, columns.starts[:-1], axis=1)


@dataclass(frozen=True)
class _LiWorking:
    """One pair. The joint set lists each written word once."""

    words: list[str]
    tokens: tuple[Ints, Ints]  # each text's written words, by their first tokens
    members: tuple[Ints, Ints]  # the same, as places in the joint set
    table: Floats  # the first text's against the second's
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


def _workings(pairs: Pairs, variant: str) -> Iterator[_LiWorking]:
    reading, senses = senses_by_token(pairs, variant)
    form, forms = reading.form, [word.form for word in reading.words]
    information = corpus_of(pairs.job, _EVERY_WORD).information(forms)
    kept = np.array([each not in pairs.settings.drop for each in forms], bool)
    texts = Ragged(reading.starts, np.arange(len(forms))).select(kept)
    place = np.zeros(len(forms), np.intp)  # by written word: where it is in the joint set
    for row in range(0, len(texts), 2):
        a, b = first_of_each(texts[row], form), first_of_each(texts[row + 1], form)
        joint = first_of_each(np.append(a, b), form)
        place[form[joint]] = np.arange(len(joint))
        members, weight = (place[form[a]], place[form[b]]), information[joint]
        table = word_table(senses.take(a), senses.take(b), sense_likeness)
        table[form[a, None] == form[b]] = 1

        vectors, orders = np.zeros((2, len(joint))), np.zeros((2, len(joint)), int)
        for side, (own, offers) in enumerate([(a, table), (b, table.T)] if table.size else []):
            # Each joint word's best match in this text, which for one of its own is itself.
            nearest, best = np.zeros(len(joint), np.intp), np.ones(len(joint))
            others, mine = members[1 - side], members[side]
            nearest[others], best[others] = offers.argmax(axis=0), offers.max(axis=0)
            nearest[mine], best[mine] = np.arange(len(own)), 1
            match = own[nearest]
            vectors[side] = best * (best > SEMANTIC_FLOOR) * weight * information[match]
            orders[side] = (match - reading.starts[row + side] + 1) * (best > ORDER_FLOOR)
        words = [forms[token] for token in joint.tolist()]
        yield _LiWorking(words, (a, b), members, table, weight, vectors, orders)


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([working.score for working in _workings(pairs, variant)])


def explain(pair: Pairs, variant: str = "") -> LiTrace:
    (w,) = _workings(pair, variant)
    words, table = w.words, w.table
    first, second = (
        WeightedWords.of(
            [words[n] for n in own], w.information[own], pair.sense[tokens] if variant else None
        )
        for own, tokens in zip(w.members, w.tokens, strict=True)
    )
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
    summary="Compares meaning much as the union set does, but keeps every word and adds a score "
    "for word order. Two words are as alike as their closest senses, unless the variant says that "
    "senses are chosen first.",
    formula="0.85 · cos(s1, s2) + 0.15 · (1 − ‖r1 − r2‖ / ‖r1 + r2‖), s meaning and r order",
    source="Li, McLean, Bandar, O'Shea and Crockett 2006",
    variants={"": "all senses", CHOSEN: "chosen senses"},
    variant_fields={CHOSEN: {"uses_senses": True}},
    score=score,
    explain=explain,
    pace=0.2,
    uses_corpus=True,
)
