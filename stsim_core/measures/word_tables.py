"""Each word of one text against each word of another, where a word may have many senses."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.ragged import Floats, Ints, Ragged, starts_of
from stsim_core.lexicon import NO_SENSE
from stsim_core.measures.pairs import Pairs
from stsim_core.text.reading import Reading

CHOSEN = "chosen"  # in a variant's name: a word has only the sense that the sense method chose
_SIDE = 400  # senses at a time from each text: a long one has thousands

Between = Callable[[Ints, Ints], Floats]  # each of some senses (rows) against each of others


def candidates_by_token(reading: Reading) -> Ragged:
    """A token that is given no sense, such as a stop word, has an empty row."""
    sizes = np.zeros(len(reading.words), np.intp)
    sizes[reading.targets.values] = reading.candidates.sizes
    return Ragged(starts_of(sizes), reading.candidates.values)


def senses_by_token(pairs: Pairs, variant: str) -> tuple[Reading, Ragged]:
    """All of each word's senses, as Li et al. and Mihalcea et al. have it, or the chosen one."""
    if variant.endswith(CHOSEN):
        known = pairs.sense != NO_SENSE
        return pairs.reading, Ragged(starts_of(1 * known), pairs.sense[known])
    reading = pairs.read(pairs.settings)
    return reading, candidates_by_token(reading)


def first_of_each(tokens: Ints, keys: Ints) -> Ints:
    """These tokens in order, without those whose key has come before."""
    return tokens[np.sort(np.unique(keys[tokens], return_index=True)[1])]


def word_table(a: Ragged, b: Ragged, between: Between, combine: np.ufunc = np.maximum) -> Floats:
    """The best value, or the sum, over two words' senses. A word with none scores 0."""
    table = np.zeros((len(a), len(b)))
    for (i, rows, tops), (j, columns, lefts) in product(_parts(a), _parts(b)):
        values = combine.reduceat(between(rows, columns), lefts, axis=1)
        table[i[:, None], j] = combine.reduceat(values, tops, axis=0)
    return table


def _parts(words: Ragged) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Some of the words that have senses, those senses, and where each word's begin."""
    known = np.flatnonzero(words.sizes)
    for part in batches(words.sizes[known].tolist(), most=_SIDE):
        starts = words.starts[known[part]]
        end = words.starts[known[part.stop - 1] + 1]
        yield known[part], words.values[starts[0] : end], starts - starts[0]
