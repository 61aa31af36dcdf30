"""The word in its text as a point among its senses and WordNet's examples of them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from stsim_core.base.sense_blocks import ExampleUse, SenseMap, Spot, leaders
from stsim_core.engine.projection import Projection
from stsim_core.neural import unit
from stsim_core.neural.sense_space import examples
from stsim_core.senses.use_vectors import in_context, sense_vectors, use_vectors
from stsim_core.text.passage import Passage
from stsim_core.text.reading import Reading


def picture(reading: Reading, variant: str = "") -> SenseMap:
    """The plane runs through three senses, so of those the nearest has the highest cosine.

    They are the two nearest to the word in the whole text, and the next to the word alone.
    """
    (passage,), senses = reading.passages, reading.candidates[0]
    (position,) = passage.targets
    all_on = replace(passage.settings, drop=frozenset())
    whole = Passage.of(passage.text, all_on, passage.words, passage.joined_spans)
    alone = (written := passage.written(position)), (0, len(written))
    uses = use_vectors([in_context(passage, position), in_context(whole, position), alone], variant)
    anchors = sense_vectors(senses, variant)
    cosines = uses @ anchors.T
    shown = leaders(cosines[2] + 2 * np.isin(senses, senses[leaders(cosines[1], 2)]), 3)
    known = {number: example_vectors(int(senses[number]), variant) for number in shown}
    # With fewer senses it runs through the origin, and with one also through the word.
    axes = anchors[shown] if len(shown) > 1 else np.vstack([anchors, uses[1]])
    plane = Projection.fit(np.vstack([axes, np.zeros_like(uses[0])])[:3])
    onto_axes = np.linalg.pinv(axes) @ axes

    def spots(vectors: np.ndarray) -> list[Spot]:
        # What a use has in no sense's direction would only draw it towards the middle.
        return [(x, y) for x, y in plane.place(unit(vectors @ onto_axes)).tolist()]

    here, before, _ = spots(uses)
    return SenseMap(
        shown=tuple(shown),
        spots=tuple(spots(anchors)),
        examples=tuple(
            ExampleUse(number, *example)
            for number, (texts, vectors) in known.items()
            for example in zip(texts, spots(vectors), (vectors @ uses[0]).tolist(), strict=True)
        ),
        here=here,
        cosines=cosines[0],
        whole=before,
        whole_cosines=cosines[1],
        dimensions=anchors.shape[1],
    )


@lru_cache(maxsize=2_000)
def example_vectors(sense: int, variant: str) -> tuple[list[str], np.ndarray]:
    """WordNet's examples of a sense, and the vector of its word in each."""
    uses = [(text, span) for text, span, _ in examples(sense)]
    return [text for text, _ in uses], use_vectors(uses, variant)
