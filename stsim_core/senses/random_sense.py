"""A sense at random: the floor that any method should beat."""

from hashlib import shake_128

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.tokens import plain
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.text.reading import Reading


def score(reading: Reading, variant: str = "") -> Floats:
    """A word's draws depend on the seed, its text and its place, and on nothing else."""
    draws = []
    for passage in reading.passages:
        stream = shake_128(
            f"{reading.settings.seed} {plain(passage.text)}".encode(errors="replace")
        )
        for position in passage.targets:
            own = stream.copy()
            own.update(position.to_bytes(4))
            draws.append(own.digest(4 * len(passage.words[position].candidates)))
    return (np.frombuffer(b"".join(draws), "<u4") + 0.5) / 2**32


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    note = f"drawn with seed {reading.settings.seed}"
    return [
        Evidence(contributions=(Contribution("chance", value, note),))
        for value in score(reading).tolist()
    ]


METHOD = SenseMethod(
    name="random",
    baseline=True,
    uses_seed=True,
    title="Random",
    summary="Ignores the context and draws a sense by lot; the same seed gives the same draw.",
    formula="a uniform draw",
    source="A baseline",
    score=score,
    evidence=evidence,
    pace=0.03,
)
