"""The chance of a paraphrase: a logistic regression over the features in blend_features.py."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from stsim_core.base.blocks import (
    Amount,
    Block,
    Folded,
    Formula,
    Inline,
    Listing,
    Styled,
    adding_up,
)
from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats
from stsim_core.measures import glosses, sentence_embedding
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.blend_features import (
    BY_ENTAILMENT,
    NOTES,
    OTHER_MEASURES,
    Features,
    features,
)
from stsim_core.measures.differences.difference import KINDS
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs
from stsim_core.neural.model import ENTAILMENT

PARAMETERS = Path(__file__).with_name("blend.json")  # written by training/blend.py
QUICK = "quick"
_WORDS_SHOWN = 8
_PARTLY_READ = (
    "the entailment model read only about 100 words of each text, from where the two first differ"
)


@once(maxsize=2)
def _parameters(variant: str) -> dict[str, Any]:
    saved = json.loads(PARAMETERS.read_text("utf-8"))[variant]
    return saved | {"word cost": np.array(saved["word cost"])}


@dataclass(frozen=True)
class Part:
    name: str
    title: str
    note: str
    value: float
    typical: float  # its mean over the training pairs
    weight: float

    @property
    def contribution(self) -> float:
        """In log odds, against a typical pair."""
        return self.weight * (self.value - self.typical)


@dataclass(frozen=True, kw_only=True)
class BlendTrace(Trace):
    start: float = 0  # the log odds of a typical pair
    parts: tuple[Part, ...] = ()
    words: tuple[tuple[str, float], ...] = ()  # the terms of "which words differ", largest first

    @property
    def log_odds(self) -> float:
        return self.start + sum(part.contribution for part in self.parts)

    def blocks(self) -> list[Block]:
        if not self.parts:
            return [Formula("One text has no words, so the score is 0.")]
        parts = sorted(self.parts, key=lambda part: -abs(part.contribution))
        start, *adds = adding_up([self.start, *(part.contribution for part in parts)], 2)
        add = dict(zip((part.name for part in parts), adds, strict=True))
        kinds = {each.kind for each in self.differences}
        main: list[tuple[Inline, float]] = [("A typical pair starts at", start)]
        main += [(self._named(part), add.pop(part.name)) for part in parts if part.name in kinds]
        if "contradiction" in add:
            main.append((self._verdict(), sum(map(add.pop, BY_ENTAILMENT))))
        rest = (
            f"The other {len(add)} features",
            Styled(" · mostly how well the words match", "soft"),
        )
        main += [(rest, sum(add.values())), ("Total, z", start + sum(adds))]
        most = max(abs(value) for _, value in main) or 1
        bars = [
            (name, Amount(_signed(value), abs(value) / most, "good" if value > 0 else "bad"))
            for name, value in main
        ]
        table = [
            (self._named(p), _signed(p.value, "-"), _signed(p.typical, "-"), _signed(p.weight), to)
            for p, to in zip(parts, map(_signed, adds), strict=True)
        ]
        caption = (
            "Each adds weight × (value − typical). The features overlap, so one weight can offset "
            "another."
        )
        head = ("Feature", "Value", "Typical", "Weight", "Adds")
        return [
            Listing("Reasons", ("Reason", "Adds"), bars, "Plus speaks for a paraphrase."),
            Formula.of("z = {}, and 1 / (1 + e^−z)", [self.log_odds], _chance, self.score),
            Folded("Every feature", [Listing("Features", head, table, caption), self._costs()]),
        ]

    def _named(self, part: Part) -> Inline:
        marked = [each.against for each in self.differences if each.kind == part.name]
        return part.title, Styled(f" · {'; '.join(marked) or part.note}", "soft")

    def _verdict(self) -> Inline:
        value = {part.name: part.value for part in self.parts}
        said = (
            f" · {value['contradiction']:.0%} that they contradict each other, "
            f"{value['each implies the other']:.0%} that each implies the other"
        )
        return "The entailment model", Styled(said, "soft")

    def _costs(self) -> Listing:
        names, costs = [word for word, _ in self.words], [cost for _, cost in self.words]
        if len(names) > _WORDS_SHOWN + 1:
            names[_WORDS_SHOWN:] = [f"The other {len(names) - _WORDS_SHOWN} words"]
            costs[_WORDS_SHOWN:] = [sum(costs[_WORDS_SHOWN:])]
        rows = [*zip(names, map(_signed, adding_up(costs, 2)), strict=True)]
        rows.append(("Which words differ", _signed(sum(costs))))
        return Listing("Words", ("Word", "Cost"), rows)


def _signed(value: float, sign: str = "+") -> str:
    return f"{value:{sign}z.2f}".replace("-", "−")


def _chance(log_odds: float) -> float:
    return float(1 + np.tanh(log_odds / 2)) / 2


def _trace(each: Features | None, variant: str, written: Sequence[str] = ()) -> BlendTrace:
    if each is None:
        return BlendTrace(score=0.0)
    p = _parameters(variant)
    costs = each.misses * (each.vectors @ p["word cost"])
    parts = tuple(
        Part(name, _title(name), NOTES[name], float(value), **p["features"][name])
        for name, value in (each.plain | {"which words differ": costs.sum()}).items()
    )
    words = sorted(zip(written, costs.tolist(), strict=False), key=lambda word: -abs(word[1]))
    return BlendTrace(
        score=_chance(p["start"] + sum(part.contribution for part in parts)),
        corpus=f"{glosses.TITLE}, whatever the settings",
        note="" if each.whole else _PARTLY_READ,
        start=p["start"],
        parts=parts,
        words=tuple(words),
    )


@once(maxsize=len(NOTES))
def _title(name: str) -> str:
    return MEASURES[name].title if name in OTHER_MEASURES else KINDS.get(name, name.capitalize())


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([_trace(each, variant).score for each in features(pairs, variant != QUICK)])


def explain(pair: Pairs, variant: str = "") -> BlendTrace:
    (each,), encoded = features(pair, variant != QUICK), sentence_embedding.encoding(pair)
    return _trace(each, variant, encoded.written(0) + encoded.written(1))


BLEND = Measure(
    name="blend",
    fitted_on="msrp",
    title="Blend",
    summary="The chance that two texts are paraphrases, from what differs between them and from "
    "other measures. Unlike the papers' measures it has learned from labelled pairs.",
    formula="1 / (1 + e^−z), where z = start + Σ weight · (feature − its typical value)",
    source="This project; the entailment model nli-deberta-v3-xsmall",
    variants={"": "full", QUICK: "quick"},
    variant_fields={QUICK: {"downloads": (), "pace": 7, "source": "This project"}},
    score=score,
    explain=explain,
    pace=33,
    needs_model=True,
    downloads=(ENTAILMENT.name,),
    slow=True,
    identical_is_highest=False,
)
