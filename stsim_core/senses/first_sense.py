"""Always the first candidate: the paper's "without WSI"."""

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.text.reading import Reading


def score(reading: Reading, variant: str = "") -> Floats:
    candidates = reading.candidates
    return 1 / (np.arange(len(candidates.values)) - candidates.starts[candidates.rows] + 1)


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    return [
        Evidence(
            contributions=(Contribution("WordNet's order", value, f"place {n + 1} in its list"),)
        )
        for n, value in enumerate(score(reading).tolist())
    ]


METHOD = SenseMethod(
    name="first-sense",
    title="First sense",
    summary="Ignores the context and takes the sense that WordNet lists first.",
    formula="1 / (number in WordNet's order + 1)",
    source="WordNet's sense order; the paper's “without WSI”",
    score=score,
    evidence=evidence,
    pace=0.02,
)
