"""What speaks for a sense before its meaning is looked at: how common it is, and the grammar."""

from itertools import chain

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.senses.frequency import log_frequency
from stsim_core.text.multiwords import is_phrase
from stsim_core.text.reading import Reading
from stsim_core.text.refine import odds_of_pos
from stsim_core.text.words import Word

# The log of: the sense's frequency; that of all senses of its reading; the tagger's probability for
# its part of speech. Then 1 for a sense of a bare verb, where a phrasal verb was found; and 1 for a
# sense never seen, whose vector was fitted to no such use and so lies too far from them all.
TERMS = ("frequency", "reading", "tag", "bare", "unseen")
_UNLIKELY = 1e-3


def expectation(reading: Reading, counts: Ragged) -> Floats:
    """(candidates, `TERMS`). `counts` stands beside the candidates."""
    bare, readings = _bare(reading), readings_of(reading)
    found = np.zeros((len(bare), len(TERMS)))
    found[:, 0] = log_frequency(Ragged(readings.starts, counts.values))
    if reading.settings.use_pos:
        totals = np.add.reduceat(np.exp(found[:, 0]), readings.starts[:-1])
        found[:, 1] = np.log(totals)[readings.rows]
        found[:, 2] = np.log(_tag_odds(reading) + _UNLIKELY)
    found[:, 3], found[:, 4] = bare, counts.values == 0
    return found


def readings_of(reading: Reading) -> Ragged:
    """The candidates in runs, each of which reads one word in one way: as a noun, say."""
    candidates = reading.candidates
    way = 8 * candidates.rows + 2 * wordnet().pos[candidates.values] + _bare(reading)
    return Ragged(np.flatnonzero(np.diff(way, prepend=-1, append=-1)), candidates.values)


def _bare(reading: Reading) -> Bools:
    def of_word(word: Word) -> list[bool]:
        phrases = [entry for entry in word.entries if is_phrase(entry)] if "_" in word.form else []
        joined = wordnet().lemmas.candidates(phrases) if phrases else word.candidates
        return [sense not in joined for sense in word.candidates]

    words = (reading.words[token] for token in reading.targets.values.tolist())
    return np.fromiter(chain.from_iterable(map(of_word, words)), bool)


def _tag_odds(reading: Reading) -> Floats:
    odds = [
        odds_of_pos(passage.text, [passage.spans[at] for at in passage.targets])
        for passage in reading.passages
        if passage.targets
    ]
    candidates = reading.candidates
    return np.concatenate(odds)[candidates.rows, wordnet().pos[candidates.values]]
