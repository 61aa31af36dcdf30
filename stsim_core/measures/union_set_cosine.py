"""The paper's sentence similarity: the union-set cosine over words with their senses."""

from dataclasses import dataclass
from functools import partial

from stsim_core.base.blocks import Block, UnionVectors
from stsim_core.base.ragged import Floats
from stsim_core.engine.union_set import Item, Vectors, cosines, vectors
from stsim_core.engine.word_measures import WordMeasure
from stsim_core.measures.matrix_form import MatrixForm
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.union_set_matrix import cosines_against, item_sets
from stsim_core.senses.result import Identification


@dataclass(frozen=True, kw_only=True)
class UnionSetTrace(Trace):
    first: Identification
    second: Identification
    vectors: Vectors

    def blocks(self) -> list[Block]:
        return [UnionVectors(self.vectors)]


def cosine_under(word: WordMeasure) -> Measure:
    name = word.name

    def score(pairs: Pairs, variant: str) -> Floats:
        return cosines(pairs.sets, name, pairs.settings)

    def explain(pairs: Pairs, variant: str) -> UnionSetTrace:
        first, second = pairs.identification(0), pairs.identification(1)
        as_scored = [*map(Item, pairs.item_forms, pairs.sets.sense_of.tolist())]
        (trace,) = vectors([first.items], second.items, name, pairs.settings, as_scored)
        return UnionSetTrace(score=trace.cosine, first=first, second=second, vectors=trace)

    return Measure(
        name=name,
        title=word.title,
        summary=f"The paper's sentence similarity, with {word.title} between words. {word.summary}",
        formula=f"cos(V1, V2), each entry the best {word.formula}, at most 1",
        source=f"Abdalgader, section 3.1; {word.source}",
        score=score,
        explain=explain,
        matrix=MatrixForm(item_sets, partial(cosines_against, name), pace=80),
        uses_senses=True,
        pace=0.01,
    )
