"""How often each candidate was seen in SemCor, and the log odds that `pagerank` and `embedding`
add up from that and the context."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import numpy as np

from stsim_core.base.ragged import Bools, Floats, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.senses.method import Contribution, Evidence
from stsim_core.text.reading import Reading
from stsim_core.text.words import look_up

LOG_ODDS = "log odds against the average candidate"
NO_CONTEXT = Evidence(contributions=(), notes=("There is no other word to go by.",))


@lru_cache(maxsize=20_000)
def counts_of(entries: tuple[int, ...]) -> dict[int, int]:
    """Sense -> times seen as one of these entries."""
    wn, seen = wordnet(), dict[int, int]()
    senses = wn.lemmas.senses
    for entry in entries:
        run = slice(senses.starts[entry], senses.starts[entry + 1])
        for sense, count in zip(
            senses.values[run].tolist(), wn.entry_counts[run].tolist(), strict=True
        ):
            seen[sense] = seen.get(sense, 0) + count
    return seen


def counts(reading: Reading) -> Ragged:
    """Beside the candidates. One given by the caller may be in another part of speech."""

    def of_token(token: int) -> Iterable[int]:
        word = reading.words[token]
        seen = counts_of(look_up(word.form).entries) | counts_of(word.entries)
        return [seen.get(sense, 0) for sense in word.candidates]

    found = chain.from_iterable(map(of_token, reading.targets.values.tolist()))
    return Ragged(reading.candidates.starts, np.fromiter(found, np.intp))


def log_frequency(counts: Ragged) -> Floats:
    """Smoothed so that unseen senses stay possible, the more so the earlier WordNet lists them."""
    place = np.arange(len(counts.values)) - counts.starts[counts.rows] + 1
    return np.log(counts.values + 0.5 + 0.5 / place)


def frequency_part(count: int, value: float) -> Contribution:
    times = {0: "never seen", 1: "seen once", 2: "seen twice"}.get(count, f"seen {count:,} times")
    return Contribution("sense frequency", value, f"{times} in SemCor, a sense-tagged corpus")


def probabilities(log_odds: Floats, candidates: Ragged, has_context: Bools) -> Floats:
    """The softmax over each word's candidates; all 0, a fallback, for a word with no context."""
    rows, firsts = candidates.rows, candidates.starts[:-1]
    odds = np.exp(log_odds - np.maximum.reduceat(log_odds, firsts)[rows])
    return odds * (has_context / np.add.reduceat(odds, firsts))[rows]
