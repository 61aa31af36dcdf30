"""Mihalcea et al.: each word's best match in the other text, averaged with idf weights."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from stsim_core.base.blocks import Block, Formula
from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.base.registry import WORD_REGISTRY
from stsim_core.engine.word_measures import similarity_table
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import pos_of
from stsim_core.measures import associations, glosses
from stsim_core.measures.idf_corpus import word_corpus, word_idf
from stsim_core.measures.measure import (
    BEST_BOXED,
    WORDS_DRAWN,
    Measure,
    Trace,
    WeightedWords,
    WordGrid,
    ratio,
)
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.word_tables import (
    CHOSEN,
    Between,
    first_of_each,
    senses_by_token,
    word_table,
)
from stsim_core.text.reading import Reading

_ASSOCIATIONS = {"lsa": associations.lsa, "pmi": associations.pmi}
_WORD_MEASURES: Any = WORD_REGISTRY.titles("lin")
_WITH_CHOSEN_SENSES = {
    f"{name}-{CHOSEN}": f"{WORD_REGISTRY[name].title}, chosen senses"
    for name in ("lin", "path", "wup", "lch", "resnik", "jcn")
}

Links = dict[tuple[int, int], tuple[str, str, str]]
Tables = Iterator[tuple[Ints, Ints, Floats]]  # by pair: each text's tokens, and their table


@dataclass(frozen=True, kw_only=True)
class BestMatchTrace(Trace):
    grid: WordGrid
    means: tuple[float, float]  # each text's weighted mean; the score is halfway between
    links: Links = field(default_factory=dict, repr=False)  # the senses behind each value drawn

    def blocks(self) -> list[Block]:
        caption = f"{BEST_BOXED} Beside each word is its idf: rare words weigh more."
        if self.links:
            caption += " Values are scaled to run from 0 to 1."
        said = "½ ({} for Text 1's words + {} for Text 2's)"
        mean = Formula.of(said, self.means, lambda a, b: (a + b) / 2, self.score)
        return [self.grid.block(caption, self.links), mean]


def _idf(pairs: Pairs, reading: Reading) -> Floats:
    """By token."""
    _, tokens, written = np.unique(reading.form, return_index=True, return_inverse=True)
    return word_idf(pairs.job, reading.settings, [reading.words[t].form for t in tokens])[written]


def _means(table: Floats, first: Floats, second: Floats) -> tuple[float, float]:
    sums = table.max(axis=1, initial=0) @ first, table.max(axis=0, initial=0) @ second
    one, other = np.minimum(ratio(sums, [first.sum(), second.sum()]), 1).tolist()
    return one, other


def mean_best_matches(pairs: Pairs, reading: Reading, tables: Tables) -> Floats:
    """Each pair's score, whatever the measure between words."""
    idf = _idf(pairs, reading)
    return np.array([sum(_means(table, idf[a], idf[b])) / 2 for a, b, table in tables])


def best_match_trace(
    pair: Pairs, reading: Reading, a: Ints, b: Ints, table: Floats, chosen: bool
) -> BestMatchTrace:
    idf = _idf(pair, reading)
    first, second = (
        WeightedWords.of(
            [reading.words[t].form for t in own], idf[own], pair.sense[own] if chosen else None
        )
        for own in (a, b)
    )
    means = _means(table, idf[a], idf[b])
    return BestMatchTrace(
        score=sum(means) / 2,
        corpus=word_corpus(pair.job, reading.settings).description,
        grid=WordGrid.of_best_matches(first, second, table),
        means=means,
    )


def _word_measure(pairs: Pairs, variant: str) -> tuple[str, Between]:
    """That paper divides each word measure by its maximum."""
    name, settings = (
        variant.removesuffix(f"-{CHOSEN}"),
        replace(pairs.settings, scaling="normalise"),
    )
    return name, partial(similarity_table, measure=name, settings=settings, entries=True)


def _tables(pairs: Pairs, variant: str, reading: Reading, senses: Ragged) -> Tables:
    """A written word counts once; if senses are chosen, once in each of its senses."""
    item = reading.form << 32 | (pairs.sense + 1 if variant.endswith(CHOSEN) else 0)
    texts = [first_of_each(reading.content[row], item) for row in range(len(pairs.texts))]
    both = zip(texts[::2], texts[1::2], strict=True)
    if variant in _ASSOCIATIONS:
        # A bit for each part of speech that a word can be, or a fifth if WordNet lacks it.
        bits = (sum({1 << pos_of(e) for e in word.entries}) or 16 for word in reading.words)
        pos = np.fromiter(bits, np.uint8)
        words = [[reading.words[token].form for token in text] for text in texts]
        tables = associations.tables(_ASSOCIATIONS[variant], words)
        for (a, b), table in zip(both, tables, strict=True):
            yield a, b, table * (pos[a, None] & pos[b] > 0)
    else:
        _, between = _word_measure(pairs, variant)
        for a, b in both:
            table = word_table(senses.take(a), senses.take(b), between)
            table[item[a, None] == item[b]] = 1
            yield a, b, table


def _links(a: Ragged, b: Ragged, name: str, between: Between) -> Links:
    """For each two words that have senses, the closest two."""
    singly = (Ragged(np.arange(len(each.values) + 1), each.values) for each in (a, b))
    table, names, links = word_table(next(singly), next(singly), between), wordnet().names, {}
    for i, j in product(np.flatnonzero(a.sizes).tolist(), np.flatnonzero(b.sizes).tolist()):
        own = table[a.starts[i] : a.starts[i + 1], b.starts[j] : b.starts[j + 1]]
        row, column = divmod(own.argmax(), own.shape[1])
        links[i, j] = names[a[i][row]], names[b[j][column]], name
    return links


def score(pairs: Pairs, variant: str) -> Floats:
    reading, senses = senses_by_token(pairs, variant)
    return mean_best_matches(pairs, reading, _tables(pairs, variant, reading, senses))


def explain(pair: Pairs, variant: str) -> BestMatchTrace:
    reading, senses = senses_by_token(pair, variant)
    ((a, b, table),) = _tables(pair, variant, reading, senses)
    trace = best_match_trace(pair, reading, a, b, table, variant.endswith(CHOSEN))
    if variant in _ASSOCIATIONS:
        corpus = f"{trace.corpus} for idf; {glosses.TITLE} for {variant.upper()}"
        return replace(trace, corpus=corpus)
    drawn = senses.take(a[:WORDS_DRAWN]), senses.take(b[:WORDS_DRAWN])
    return replace(trace, links=_links(*drawn, *_word_measure(pair, variant)))


MIHALCEA = Measure(
    name="mihalcea",
    title="Mihalcea et al.",
    summary="Finds each word's best match of the same part of speech in the other text, and "
    "averages the matches, with more weight on rare words. Two words are as alike as their "
    "closest senses, unless the variant says that senses are chosen first.",
    formula="½ (m(T1, T2) + m(T2, T1)), where m = Σ idf(w) · best(w) / Σ idf(w)",
    source="Mihalcea, Corley and Strapparava 2006",
    # A ChainMap lists its last map first.
    variants=ChainMap({"lsa": "LSA", "pmi": "PMI"} | _WITH_CHOSEN_SENSES, _WORD_MEASURES),
    variant_fields={name: {"uses_senses": True} for name in _WITH_CHOSEN_SENSES},
    score=score,
    explain=explain,
    uses_corpus=True,
)
