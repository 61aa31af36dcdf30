"""Word-to-word matches by the encoder's vectors, corrected by WordNet. Fitted on STS-B."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from stsim_core.base.blocks import Block, Folded, Formula, Listing, Styled
from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats
from stsim_core.measures import glosses, sentence_embedding
from stsim_core.measures.measure import BEST_BOXED, Measure, Trace, WeightedWords, WordGrid
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.measures.terms import Rules, analyser
from stsim_core.measures.word_facts import Words, relations
from stsim_core.measures.word_tables import candidates_by_token
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import Choices
from stsim_core.text.reading import Reading

PARAMETERS = Path(__file__).with_name("alignment.json")  # written by training/alignment.py
_WORTH_NAMING = 0.1

Parameters = Mapping[str, Mapping[str, float]]
Kinds = Mapping[str, Floats]


@dataclass(frozen=True)
class Facts:
    """One pair, or along leading axes many pairs of the same two lengths."""

    sentence_cosine: Floats
    cosines: Floats  # the first text's words (rows) against the second's
    relations: Callable[[], Iterable[tuple[str, Floats]]]  # one at a time: a table can be large
    kinds: tuple[Kinds, Kinds]


@dataclass(frozen=True)
class Aligned:
    table: Floats
    weights: list[Floats]  # by text, then word; a text's add up to 1
    counted: list[Floats]  # each word's best match, as it counts
    coverage: list[Floats]
    score: Floats


def align(facts: Facts, p: Parameters) -> Aligned:
    """The whole measure. Training runs this same function."""

    def factor(group: str, kinds: Kinds) -> Floats:
        return np.exp(sum(weight * kinds[kind] for kind, weight in p[group].items()))

    # A relation moves a cosine part of the way up to 1, or down to 0.
    push = np.zeros_like(facts.cosines)
    for name, related in facts.relations():
        push += p["relation"][name] * related
        del related  # before the next is made: for the longest texts each takes 25 MB
    np.tanh(push, out=push)
    table = facts.cosines + push * np.abs((push > 0) - facts.cosines)
    weights, counted = [], []
    for kinds, axis in zip(facts.kinds, (-1, -2), strict=True):
        weight = factor("weight", kinds)
        weights.append(weight / weight.sum(axis=-1, keepdims=True))
        counted.append(table.max(axis=axis) ** factor("strictness", kinds))
    coverage = [(w * c).sum(axis=-1) for w, c in zip(weights, counted, strict=True)]
    share = p["share"]["sentence"]
    score = share * facts.sentence_cosine + (1 - share) * (coverage[0] + coverage[1]) / 2
    return Aligned(table, weights, counted, coverage, np.clip(score, 0, 1))


# Each use of senses gives a weight for every candidate of `embedding.EVERY_WORD`'s reading. Two
# words are synonyms as far as the products of their weights add up over the senses they share.
Beliefs = Callable[[Pairs], tuple[Reading, Floats]]


def _each(weight: float, pairs: Pairs) -> tuple[Reading, Floats]:
    reading = pairs.read(sentence_embedding.EVERY_WORD)
    return reading, np.full(len(reading.candidates.values), weight)


def choices_of(pairs: Pairs, method: str) -> Choices:
    job = Job(pairs.texts, sentence_embedding.EVERY_WORD)
    return Pairs(pairs.texts, job, METHODS[method], remember=pairs.remember).choices


def _likely(pairs: Pairs) -> tuple[Reading, Floats]:
    """Square roots, so that two words with the same probabilities share all of their meaning."""
    choices = choices_of(pairs, "embedding")
    return choices.reading, np.sqrt(choices.scores.values)


BELIEFS: dict[str, Beliefs] = {
    "likely-senses": _likely,
    "any-sense": partial(_each, 1),
    "no-senses": partial(_each, 0),
}


def words_of(pairs: Pairs) -> list[Words]:
    stem, reading = analyser(pairs.job, Rules()), pairs.read(sentence_embedding.EVERY_WORD)
    return pairs.remember("words", lambda: [Words.of(each, stem) for each in reading.passages])


def facts_of(pairs: Pairs, beliefs: Beliefs) -> Iterator[Facts | None]:
    """None for a pair in which a text has no words."""
    vectors, words = sentence_embedding.encoding(pairs).words, words_of(pairs)
    reading, weights = beliefs(pairs)
    by_token = candidates_by_token(reading)
    for k, sentence_cosine in enumerate(sentence_embedding.score(pairs)):
        (a, b), (first, middle, end) = words[2 * k : 2 * k + 2], reading.starts[2 * k : 2 * k + 3]
        at = by_token.positions(np.arange(first, end))
        at = at.select(weights[at.values] > 0)
        related = partial(relations, a, b, at.lookup(by_token.values), weights[at.values])
        cosines = np.clip(vectors[first:middle] @ vectors[middle:end].T, 0, 1)
        yield Facts(sentence_cosine, cosines, related, (a.kinds, b.kinds)) if cosines.size else None


@once(maxsize=1)
def _parameters() -> dict[str, Parameters]:
    return json.loads(PARAMETERS.read_text("utf-8"))


def alignments(pairs: Pairs, variant: str) -> Iterator[Aligned | None]:
    p = _parameters()[variant]
    return (align(each, p) if each else None for each in facts_of(pairs, BELIEFS[variant]))


def score(pairs: Pairs, variant: str) -> Floats:
    return np.array([each.score if each else 0.0 for each in alignments(pairs, variant)])


@dataclass(frozen=True)
class WordMatch:
    word: str
    kinds: tuple[str, ...]  # what changed its weight or its strictness, besides idf
    weight: float
    match: str
    cosine: float
    relations: tuple[str, ...]
    likeness: float  # the cosine, moved by the relations
    counted: float  # lower for numbers, names and negations, which must match closely


@dataclass(frozen=True, kw_only=True)
class AlignmentTrace(Trace):
    grid: WordGrid
    matches: tuple[tuple[WordMatch, ...], ...] = ()  # by text
    coverage: tuple[float, ...] = (0, 0)
    sentence_cosine: float = 0
    sentence_share: float = 0

    def blocks(self) -> list[Block]:
        grid = self.grid.block(f"{BEST_BOXED} Beside each word is its weight.")
        head = ("Word", "Best match", "Cosine", "Adjusted for", "Counts as", "Weight")
        rows = [
            (
                Styled(m.word, role),
                m.match,
                f"{m.cosine:.2f}",
                "; ".join([*m.relations, *m.kinds]),
                f"{m.counted:.2f}",
                f"{m.weight:.2f}",
            )
            for role, matches in zip(("first", "second"), self.matches, strict=False)
            for m in matches
        ]
        if not rows:
            return [grid]
        mix = Formula.of(
            "{} × {} for the whole texts + {} × ½ ({} for Text 1's words + {} for Text 2's)",
            [self.sentence_share, self.sentence_cosine, 1 - self.sentence_share, *self.coverage],
            lambda share, whole, rest, first, second: share * whole + rest * (first + second) / 2,
            self.score,
        )
        return [grid, mix, Folded("Each word's match", [Listing("Matches", head, rows)])]


def explain(pair: Pairs, variant: str) -> AlignmentTrace:
    p, (facts,) = _parameters()[variant], facts_of(pair, BELIEFS[variant])
    written = [sentence_embedding.encoding(pair).written(row) for row in (0, 1)]
    if facts is None:
        nothing = np.zeros([len(words) for words in written])
        return AlignmentTrace(score=0.0, grid=WordGrid.of_words(written[0], written[1], nothing))
    done = align(facts, p)
    related = {name: table > _WORTH_NAMING for name, table in facts.relations()}

    def match(side: int, word: int, other: int) -> WordMatch:
        cell, kinds = (other, word) if side else (word, other), facts.kinds[side]
        return WordMatch(
            word=written[side][word],
            kinds=tuple(kind for kind in kinds if kind != "idf" and kinds[kind][word]),
            weight=float(done.weights[side][word]),
            match=written[1 - side][other],
            cosine=float(facts.cosines[cell]),
            relations=tuple(name for name, table in related.items() if table[cell]),
            likeness=float(done.table[cell]),
            counted=float(done.counted[side][word]),
        )

    first, second = map(WeightedWords.of, written, done.weights)
    return AlignmentTrace(
        score=float(done.score),
        corpus=f"{glosses.TITLE}, for idf",
        grid=WordGrid.of_best_matches(first, second, done.table),
        matches=tuple(
            tuple(match(side, *cell) for cell in enumerate(done.table.argmax(axis=1 - side)))
            for side in (0, 1)
        ),
        coverage=tuple(map(float, done.coverage)),
        sentence_cosine=float(facts.sentence_cosine),
        sentence_share=p["share"]["sentence"],
    )


ALIGNMENT = Measure(
    name="alignment",
    fitted_on="stsb",
    title="Alignment",
    summary="Matches each word to its nearest in the other text, by the encoder and WordNet, is "
    "strict about numbers, names and negation, and mixes in the sentence cosine. Fitted on STS-B.",
    formula="λ · cos(e1, e2) + (1 − λ) · ½ (c1 + c2); c = Σ weight(w) · best(w)^strictness(w)",
    source="This project, after Mihalcea et al. 2006 and BERTScore (Zhang et al. 2020)",
    variants={"any-sense": "any sense", "likely-senses": "likely senses", "no-senses": "no senses"},
    score=score,
    explain=explain,
    pace=5.5,
    needs_model=True,
    slow=True,
    threshold=0.7,  # no paper has one: the best on MSRP's training split
)
