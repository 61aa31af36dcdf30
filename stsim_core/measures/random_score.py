"""The random baseline: what a measure that knows nothing scores."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from stsim_core.base.blocks import Block, Formula
from stsim_core.base.ragged import Floats
from stsim_core.base.tokens import plain
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs


@dataclass(frozen=True, kw_only=True)
class RandomTrace(Trace):
    seed: int

    def blocks(self) -> list[Block]:
        return [Formula(f"The draw for these two texts with seed {self.seed}", self.score)]


def _draw(seed: int, a: str, b: str) -> float:
    """A hash, not a generator: a pair's score must not depend on its place in a file."""
    digest = blake2b(ascii((seed, *sorted([plain(a), plain(b)]))).encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


def score(pairs: Pairs, variant: str = "") -> Floats:
    both = zip(pairs.texts[::2], pairs.texts[1::2], strict=True)
    return np.array([_draw(pairs.settings.seed, a, b) for a, b in both])


def explain(pair: Pairs, variant: str = "") -> RandomTrace:
    return RandomTrace(score=float(score(pair)[0]), seed=pair.settings.seed)


RANDOM = Measure(
    name="random",
    baseline=True,
    uses_seed=True,
    title="Random",
    summary="Ignores what the texts say and draws a number: the floor for every other measure.",
    formula="uniform from 0 to 1, fixed by the seed and the two texts",
    source="The baseline of Mihalcea et al. 2006",
    score=score,
    explain=explain,
    pace=0.01,
    any_language=True,
    identical_is_highest=False,
)
