"""A word measure, a measure and a sense method, as somebody would add them."""

import numpy as np

from stsim_core.engine.word_measures import WordMeasure
from stsim_core.lexicon import wordnet
from stsim_core.measures.measure import Measure, Trace
from stsim_core.senses.method import Contribution, Evidence, SenseMethod

ABOUT = {"summary": "It is new.", "formula": "see the code", "source": "These tests"}

WORD_MEASURE = WordMeasure(
    name="halving",
    title="Halving",
    value=lambda meeting: 0.5**meeting.edges * meeting.joined,
    working="0.5 ^ {edges}",
    **ABOUT,
)


def lengths(pairs, variant):
    sizes = np.array([len(text) + 1 for text in pairs.texts]).reshape(-1, 2)
    return sizes.min(axis=1) / sizes.max(axis=1)


MEASURE = Measure(
    name="like-lengths",
    title="Like lengths",
    score=lengths,
    explain=lambda pairs, variant: Trace(score=float(lengths(pairs, variant)[0])),
    **ABOUT,
)


def depths(reading, variant):
    return wordnet().depth[reading.candidates.values].astype(float)


METHOD = SenseMethod(
    name="deepest",
    title="Deepest sense",
    score=depths,
    evidence=lambda reading, variant: [
        Evidence(contributions=(Contribution("its depth", depth),))
        for depth in depths(reading, variant).tolist()
    ],
    **ABOUT,
)
