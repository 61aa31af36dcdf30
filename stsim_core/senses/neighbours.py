"""A target's neighbours with all their senses, for the methods that compare sense with sense."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Floats, Ints, Ragged, starts_of
from stsim_core.base.settings import Settings
from stsim_core.engine.hierarchy import Meeting
from stsim_core.engine.word_measures import word_measure
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses.parts import context_sizes, in_parts
from stsim_core.text.reading import Reading

_BLOCK_EDGES = 50_000  # small enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Edges:
    """Row `k` joins `candidate[k]` to each sense of the same part of speech of `token[k]`."""

    candidate: Ints  # an index into the candidates' values
    token: Ints
    nodes: Ragged  # indices into `Neighbours.nodes.values`
    weights: Floats  # beside nodes.values, from 0 to 1


class Neighbours:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        # A limit on a word's candidates is a question about that word, not a hint to its
        # neighbours, so their senses come from their entries.
        kinds: dict[tuple[int, ...], int] = {}
        kind = [kinds.setdefault(word.entries, len(kinds)) for word in reading.words]
        self.kind: Ints = np.array(kind, np.intp)  # by token: equal where the senses are
        self.senses = Ragged.of(list(map(wordnet().lemmas.candidates, kinds)))  # by kind

    def around(self, contexts: Ragged) -> Ragged:
        """The contexts without unknown words, and with a repeated word once."""
        kind = self.kind[contexts.values]
        keep = np.zeros(len(kind), bool)
        keep[np.unique(contexts.rows << 32 | kind, return_index=True)[1]] = True
        return contexts.select(keep & (self.senses.sizes[kind] > 0))

    @cached_property
    def nodes(self) -> Ragged:
        """Row `4 * token + part of speech` holds those senses of the token."""
        senses = self.senses.take(self.kind)
        row = 4 * senses.rows + wordnet().pos[senses.values]  # already in order
        return Ragged(starts_of(np.bincount(row, minlength=4 * len(senses))), senses.values)

    def edges(self, reading: Reading, measure: str) -> Iterator[Edges]:
        """From each candidate to its context, in blocks. Empty rows are left out."""
        done = 0
        for part in parts(reading):
            for edges in self._edges(part.candidates, part.contexts, measure):
                yield replace(edges, candidate=edges.candidate + done)
            done += len(part.candidates.values)

    def _edges(self, candidates: Ragged, contexts: Ragged, measure: str) -> Iterator[Edges]:
        tokens = self.around(contexts).take(candidates.rows)
        row = 4 * tokens.values + wordnet().pos[candidates.values][tokens.rows]
        some = np.flatnonzero(self.nodes.sizes[row])
        for block in batches(self.nodes.sizes[row[some]], most=_BLOCK_EDGES):
            k = some[block]
            candidate, nodes = tokens.rows[k], self.nodes.positions(row[k])
            a, b = candidates.values[candidate][nodes.rows], self.nodes.values[nodes.values]
            weights = _similarities(a, b, measure, self.reading.settings)
            yield Edges(candidate, tokens.values[k], nodes, weights)


def parts(reading: Reading) -> Iterator[Reading]:
    """For a method that sets every candidate against every neighbour."""
    return in_parts(reading, context_sizes(reading) + 10)


def _similarities(a: Ints, b: Ints, measure: str, settings: Settings) -> Floats:
    """Element by element, as a vector would hold them."""
    wn, chosen = wordnet(), word_measure(measure)
    left = wn.routes(a)
    right = wn.routes(b[left.rows])
    meeting = Meeting.of(left.values[right.rows], right.values, settings.ic)
    ranks = chosen.ranks(meeting, settings, np.zeros(1, bool))
    return chosen.entries(np.maximum.reduceat(ranks, right.starts[left.starts[:-1]]))


def why_unlinked(sense: int) -> str:
    """Why a neighbour gave this candidate nothing."""
    pos = wordnet().pos[sense]
    if pos >= 2:
        return f"{POS_NAMES[pos]}s have no hierarchy, and it does not share this sense"
    return f"it has no {POS_NAMES[pos]} sense related to this one"
