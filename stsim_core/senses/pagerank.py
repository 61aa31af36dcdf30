"""Personalised PageRank: the sense that random walks from the other words reach most."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.cache import remembered
from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.base.sense_blocks import GraphLink, GraphNode, SenseGraph, leaders
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import Paths, graph
from stsim_core.senses import frequency
from stsim_core.senses.graph_layout import MOST_BETWEEN, MOST_CANDIDATES, MOST_WORDS, lay_out
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.parts import in_parts
from stsim_core.text.reading import Reading
from stsim_core.text.words import NO_BASE

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DAMPING = 0.85
STEPS, SMALLEST = 4, 1e-4  # from each end
# Fitted on held-out SemCor and SemEval-2007.
FREQUENCY, CONTEXT, FLOOR = 0.75, 0.5, 0.01
_PATHS_SHOWN = 3
_LABELS = "In these paths, gloss words' senses are model-labelled, so some are wrong."


@dataclass(frozen=True, eq=False)
class Votes:
    """What the walk from each word of one target's context gives each of its candidates."""

    context: Ints  # tokens
    lift: Floats  # (candidates, context): PageRank from the word, over PageRank from anywhere
    nearness: Floats  # beside the context

    @property
    def log_odds(self) -> Floats:
        return CONTEXT * self.nearness * np.log1p(self.lift / FLOOR)


def score(reading: Reading, variant: str = "") -> Floats:
    log_odds, has_context = from_context(reading)
    return frequency.probabilities(log_odds + _prior(reading), reading.candidates, has_context)


def from_context(reading: Reading) -> tuple[Floats, Bools]:
    """The log odds that the walks give each candidate, and by target whether there were any."""
    # A candidate's walk is kept as some thousand numbers.
    every = chain.from_iterable(map(votes, in_parts(reading, 300)))
    cast = [(each.log_odds.sum(axis=1), len(each.context) > 0) for each in every]
    log_odds, has_context = zip(*cast, strict=True)
    return np.concatenate(log_odds), np.array(has_context)


def _prior(reading: Reading) -> Floats:
    return FREQUENCY * frequency.log_frequency(frequency.counts(reading))


def votes(reading: Reading) -> Iterator[Votes]:
    """Target by target. Each distinct word and each distinct sense is walked from once."""
    base, content = reading.base, reading.content.values
    kinds: dict[tuple[int, ...], int] = {}
    kind = np.zeros(len(reading.words), np.intp)
    asked = np.flatnonzero(reading.targets.sizes)
    read = reading.content.take(asked).values
    kind[read] = [kinds.setdefault(reading.words[i].entries, len(kinds)) for i in read]
    senses, sense = np.unique(reading.candidates.values, return_inverse=True)
    candidates = Ragged(reading.candidates.starts, sense)
    walks = _halfway([*({each: 1.0} for each in senses.tolist()), *map(_seeds, kinds)])

    for passage in asked:
        first, last = reading.targets.starts[passage : passage + 2]
        rows = np.unique(sense[candidates.starts[first] : candidates.starts[last]])
        columns = np.unique(kind[reading.content[passage]])
        lifts = (walks[rows] @ walks[len(senses) + columns].T).toarray()
        for target in range(first, last):
            token, context = reading.targets.values[target], reading.contexts[target]
            context = context[(base[context] != NO_BASE) & (base[context] != base[token])]
            # Near words count for more, and a long context for little more than a short one.
            nearness = (
                1 + abs(content.searchsorted(context) - content.searchsorted(token))
            ) ** -0.5
            lift = lifts[rows.searchsorted(candidates[target])][
                :, columns.searchsorted(kind[context])
            ]
            yield Votes(context, lift.astype(np.float64), nearness / np.sqrt(nearness.sum()))


def _seeds(entries: tuple[int, ...]) -> dict[int, float]:
    """A word's walk starts from each of its senses as often as SemCor has that sense."""
    counts = frequency.counts_of(entries)
    total = sum(counts.values()) + 0.5 * len(counts)
    return {sense: (count + 0.5) / total for sense, count in counts.items()}


def _halfway(seeds: list[dict[int, float]], steps: int = STEPS) -> csr_array:
    from scipy.sparse import csr_array

    senses = Ragged.of([list(row) for row in seeds])
    shares = np.array([share for row in seeds for share in row.values()])
    parts = shares, senses.values, senses.starts.astype(np.int32)
    return graph().halfway(csr_array(parts, (len(seeds), len(wordnet()))), DAMPING, steps, SMALLEST)


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    (passage,), senses = reading.passages, reading.candidates[0]
    (cast,) = votes(reading)
    context = cast.context.tolist()
    if not context:
        return [frequency.NO_CONTEXT] * len(senses)
    parts = np.column_stack([cast.log_odds, _prior(reading)])
    parts -= parts.mean(axis=0)
    counts = frequency.counts(reading).values.tolist()
    strongest = np.argsort(-cast.log_odds, kind="stable")[:, :_PATHS_SHOWN]

    def explained(k: int) -> Evidence:
        found = {
            j: _path(passage.words[context[j]].entries, int(senses[k]))
            for j in strongest[k].tolist()
        }
        words = [
            Contribution(passage.written(at), float(parts[k, j]), _reached(cast.lift[k, j]))
            for j, at in enumerate(context)
        ]
        return Evidence(
            contributions=(frequency.frequency_part(counts[k], float(parts[k, -1])), *words),
            adds_up_to=frequency.LOG_ODDS,
            notes=(_LABELS,) if any(found.values()) else (),
            paths=tuple(_chain(words[j].word, path) for j, path in found.items() if path),
        )

    return [explained(k) for k in range(len(senses))]


def _path(entries: tuple[int, ...], sense: int) -> list[int]:
    """The one that carries most from a word to a sense."""
    return graph().heaviest(_paths(*_seeds(entries).items()), _paths((sense, 1.0)))


@remembered(size=lambda paths: 40 * len(paths.ends))
def _paths(*seeds: tuple[int, float]) -> Paths:
    senses, shares = zip(*seeds, strict=True)
    return graph().paths(np.array(senses), np.array(shares), DAMPING)


def _reached(lift: float) -> str:
    if lift < 0.0005:
        return "short walks from it hardly ever get here"
    times = f"{lift:,.0f}" if lift >= 10 else f"{lift:.2g}"
    return f"short walks from it bring {times} × the usual PageRank"


def _chain(word: str, path: list[int]) -> tuple[str, ...]:
    names = wordnet().names
    steps = [part for a, b in pairwise(path) for part in (graph().relation(a, b), names[b])]
    return word, "can mean", names[path[0]], *steps


def picture(reading: Reading, variant: str = "") -> SenseGraph:
    senses, (cast,) = reading.candidates[0].tolist(), votes(reading)
    words = [reading.words[token] for token in cast.context]
    shown = leaders(cast.log_odds.sum(axis=1) + _prior(reading), MOST_CANDIDATES)
    form = reading.words[reading.targets.values[0]].form
    nodes: dict[int | str, GraphNode] = {senses[c]: GraphNode(form, senses[c], c) for c in shown}
    links: dict[frozenset[int | str], GraphLink] = {}

    # The paths behind the strongest votes, for as long as there is room.
    given = cast.log_odds
    strongest = [(c, j) for c in shown for j in np.argsort(-given[c], kind="stable")[:_PATHS_SHOWN]]
    for c, j in sorted(strongest, key=lambda vote: -given[vote]):
        path, word = _path(words[j].entries, senses[c]), words[j].form
        more = {word: GraphNode(word)} | {s: GraphNode("", s) for s in path}
        more |= {s: GraphNode(word, s) for s in path[:1]}
        grown = nodes | {key: node for key, node in more.items() if key not in nodes}
        starts = sum(node.sense is None for node in grown.values())
        if path and starts <= MOST_WORDS and len(grown) - starts - len(shown) <= MOST_BETWEEN:
            nodes, at = grown, list(grown).index
            labels = ["can mean", *(graph().relation(a, b) for a, b in pairwise(path))]
            for (a, b), label in zip(pairwise([word, *path]), labels, strict=True):
                links.setdefault(frozenset([a, b]), GraphLink(at(a), at(b), label))

    drawn, joins = tuple(nodes.values()), tuple(links.values())
    between = {k: n.sense for k, n in enumerate(drawn) if n.sense is not None and n.number is None}
    lifts = _rounds([*senses, *between.values()], [_seeds(word.entries) for word in words])
    reached = np.array([replace(cast, lift=lift).log_odds.sum(axis=1) for lift in lifts])
    ranks, has_context = np.zeros((len(lifts), len(drawn))), np.array([bool(words)])
    ranks[:, list(between)] = reached[:, len(senses) :]
    log_odds = reached[:, : len(senses)] + _prior(reading)
    scores = [frequency.probabilities(row, reading.candidates, has_context) for row in log_odds]
    return SenseGraph(drawn, lay_out(drawn, joins), joins, ranks, np.array(scores), len(wordnet()))


def _rounds(senses: list[int], words: list[dict[int, float]]) -> list[Floats]:
    """For each k, (senses, words): the part of `Votes.lift` that comes over at most k links."""
    from scipy.sparse import vstack

    seeds, n = [*({sense: 1.0} for sense in senses), *words], len(senses)
    within = [_halfway(seeds, steps) for steps in range(STEPS + 1)]
    met = vstack([walk[:n] for walk in within]) @ vstack([walk[n:] for walk in within]).T
    # From "at most" i steps from one end and j from the other to exactly that many.
    at_most = met.toarray().astype(np.float64).reshape(STEPS + 1, n, STEPS + 1, len(words))
    exactly = np.diff(np.diff(at_most, axis=0, prepend=0), axis=2, prepend=0).clip(0)
    over = np.zeros((2 * STEPS + 1, n, len(words)))
    for i, j in np.ndindex(STEPS + 1, STEPS + 1):
        over[i + j] += exactly[i, :, j]
    return list(over.cumsum(axis=0))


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
    picture=picture,
    pace=6,
    defaults={"use_pos": True, "multiwords": True, "stop_list": "function"},
    probabilities=True,
    slow=True,
)
