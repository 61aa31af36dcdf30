"""A plain function as a measure."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from stsim_core.base.blocks import Block, Formula, Listing
from stsim_core.base.own_function import Function, OwnFunction, Parts, as_parts, quoted, total
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import Settings
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs
from stsim_core.senses.inventory import IN_FORCE
from stsim_core.senses.own_method import without_switched_off
from stsim_core.text.passage import read


class PairCall(NamedTuple):
    text1: str
    text2: str
    settings: Settings

    def __str__(self) -> str:
        return f"{quoted(self.text1)} and {quoted(self.text2)}"

    def put_to(self, function: Function) -> Parts:
        before = IN_FORCE.set(self.settings)
        try:
            return as_parts(function(self.text1, self.text2))
        finally:
            IN_FORCE.reset(before)


@dataclass(frozen=True, kw_only=True)
class OwnTrace(Trace):
    parts: dict[str, float] = field(default_factory=dict)  # if the function named any

    def blocks(self) -> list[Block]:
        if not self.parts:
            hint = "To see why, return a dict of named parts that add up to the score."
            return [Formula("score", self.score), hint]
        parts = Listing("Its parts", ("Part", "Value"), list(self.parts.items()))
        return [parts, Formula("score = the sum of the parts", self.score)]


def _answers(own: OwnFunction, pairs: Pairs) -> list[Parts]:
    texts, settings = pairs.texts, replace(pairs.settings, drop=frozenset())
    if pairs.settings.drop:
        texts = [without_switched_off(read(text, pairs.settings)) for text in texts]
    both = zip(texts[::2], texts[1::2], strict=True)
    return own.answers([PairCall(first, second, settings) for first, second in both])


def _score(own: OwnFunction, pairs: Pairs, variant: str) -> Floats:
    return np.array(list(map(total, _answers(own, pairs))))


def _explain(own: OwnFunction, pair: Pairs, variant: str) -> OwnTrace:
    (parts,) = _answers(own, pair)
    return OwnTrace(score=total(parts), parts=parts if isinstance(parts, dict) else {})


def entry(name: str, own: OwnFunction) -> Measure:
    return Measure(
        **own.about(name),
        score=partial(_score, own),
        explain=partial(_explain, own),
        any_language=True,  # which languages it reads is the function's own affair
        identical_is_highest=False,
    )
