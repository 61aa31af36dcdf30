"""Personalised PageRank: the sense that random walks from the other words reach most."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import Paths, graph
from stsim_core.ragged import Floats, Ragged
from stsim_core.senses import frequency
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.text.reading import Reading
from stsim_core.text.words import NO_BASE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DAMPING = 0.85
STEPS, SMALLEST = 3, 3e-4  # from each end
# Fitted on held-out SemCor and SemEval-2007: see docs/neural.md.
FREQUENCY, CONTEXT, FLOOR = 0.8, 0.8, 0.1
_PATHS_SHOWN = 3


@dataclass(frozen=True, eq=False)
class Votes:
    """By candidate, the words of its context and what each one's walk gives it."""

    tokens: Ragged
    lift: Floats  # its PageRank from that word, as a multiple of its PageRank from anywhere
    log_odds: Floats


def score(reading: Reading, variant: str = "") -> Floats:
    cast = votes(reading)
    from_context = Ragged(cast.tokens.starts, cast.log_odds).sums()
    has_context = cast.tokens.sizes[reading.candidates.starts[:-1]] > 0
    return frequency.probabilities(from_context + _prior(reading), reading.candidates, has_context)


def _prior(reading: Reading) -> Floats:
    return FREQUENCY * frequency.log_frequency(frequency.counts(reading))


def votes(reading: Reading) -> Votes:
    """Near words count for more, and a long context for little more than a short one."""
    contexts, candidates, targets = reading.contexts, reading.candidates, reading.targets.values
    base, own = reading.base[contexts.values], reading.base[targets][contexts.rows]
    contexts = contexts.select((base != NO_BASE) & (base != own))
    place = np.searchsorted(reading.content.values, [contexts.values, targets[contexts.rows]])
    nearness = 1 / np.sqrt(1 + np.abs(place[0] - place[1]))
    nearness /= np.sqrt(Ragged(contexts.starts, nearness).sums())[contexts.rows]
    at = contexts.positions(candidates.rows)
    tokens = at.lookup(contexts.values)
    lift = _lifts(reading, tokens)
    return Votes(tokens, lift, CONTEXT * nearness[at.values] * np.log1p(lift / FLOOR))


def _lifts(reading: Reading, tokens: Ragged) -> Floats:
    kinds: dict[tuple[int, ...], int] = {}
    kind = np.full(len(reading.words), -1)
    for token in np.unique(tokens.values).tolist():
        kind[token] = kinds.setdefault(reading.words[token].entries, len(kinds))
    senses, sense = np.unique(reading.candidates.values, return_inverse=True)
    from_words = _halfway([_seeds(entries) for entries in kinds])
    from_senses = _halfway([{each: 1.0} for each in senses.tolist()])

    lift = np.zeros(len(tokens.values))
    for first, last in pairwise(reading.candidates.starts[reading.targets.starts].tolist()):
        run = slice(tokens.starts[first], tokens.starts[last])
        if run.stop > run.start:
            rows, row = np.unique(sense[first:last], return_inverse=True)
            columns, column = np.unique(kind[tokens.values[run]], return_inverse=True)
            table = (from_senses[rows] @ from_words[columns].T).toarray()
            lift[run] = table[row[tokens.rows[run] - first], column]
    return lift


def _seeds(entries: tuple[int, ...]) -> dict[int, float]:
    """A word's walk starts from each of its senses as often as SemCor has that sense."""
    counts = frequency.counts_of(entries)
    total = sum(counts.values()) + 0.5 * len(counts)
    return {sense: (count + 0.5) / total for sense, count in counts.items()}


def _halfway(seeds: list[dict[int, float]]) -> csr_array:
    from scipy.sparse import csr_array

    senses = Ragged.of([list(row) for row in seeds])
    shares = np.array([share for row in seeds for share in row.values()])
    parts = shares, senses.values, senses.starts.astype(np.int32)
    return graph().halfway(csr_array(parts, (len(seeds), len(wordnet()))), DAMPING, STEPS, SMALLEST)


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    (passage,), senses, cast = reading.passages, reading.candidates[0], votes(reading)
    context = cast.tokens[0].tolist()
    if not context:
        return [frequency.NO_CONTEXT] * len(senses)
    lift = cast.lift.reshape(len(senses), len(context))
    parts = np.column_stack([cast.log_odds.reshape(lift.shape), _prior(reading)])
    parts -= parts.mean(axis=0)
    counts = frequency.counts(reading).values.tolist()
    strongest = np.argsort(-cast.log_odds.reshape(lift.shape), kind="stable")[:, :_PATHS_SHOWN]
    from_word = {
        j: _paths(_seeds(passage.words[context[j]].entries)) for j in np.unique(strongest).tolist()
    }

    def explained(k: int) -> Evidence:
        from_sense = _paths({int(senses[k]): 1.0})
        found = {j: graph().heaviest(from_word[j], from_sense) for j in strongest[k].tolist()}
        words = [
            Contribution(passage.written(at), float(parts[k, j]), _reached(lift[k, j]))
            for j, at in enumerate(context)
        ]
        return Evidence(
            contributions=(frequency.frequency_part(counts[k], float(parts[k, -1])), *words),
            adds_up_to=frequency.LOG_ODDS,
            paths=tuple(_chain(words[j].word, path) for j, path in found.items() if path),
        )

    return [explained(k) for k in range(len(senses))]


def _paths(seeds: dict[int, float]) -> Paths:
    return graph().paths(np.array(list(seeds)), np.array(list(seeds.values())), DAMPING)


def _reached(lift: float) -> str:
    if lift < 0.005:
        return "a walk from it hardly ever comes here"
    times = f"{lift:,.0f}" if lift >= 10 else f"{lift:.2f}"
    return f"a walk from it comes here {times} times as often as an aimless walk"


def _chain(word: str, path: list[int]) -> tuple[str, ...]:
    names = wordnet().names
    steps = [part for a, b in pairwise(path) for part in (graph().relation(a, b), names[b])]
    return word, "can mean", names[path[0]], *steps


METHOD = SenseMethod(
    name="pagerank",
    title="PageRank",
    summary="Walks at random over WordNet's links from each of the other words, and takes the "
    "sense that those walks and its own frequency favour most.",
    formula=f"softmax({FREQUENCY:g} × ln frequency + {CONTEXT:g} × Σ nearness × "
    f"ln(1 + PageRank from the word / ({FLOOR:g} × PageRank from anywhere)))",
    source="After Agirre and Soroa (2009), with sense frequencies",
    score=score,
    evidence=evidence,
    defaults={"use_pos": True, "multiwords": True, "stop_list": "function"},
    probabilities=True,
    slow=True,
)
