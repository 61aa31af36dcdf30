"""A logistic regression over other measures and a few plain features, fitted on MSRP train."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from stsim_core.base.blocks import Amount, Block, Formula, Highlights, Listing, Styled
from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER
from stsim_core.measures import alignment, glosses, sentence_embedding
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.measures.word_facts import Words
from stsim_core.senses.all_methods import METHODS

PARAMETERS = Path(__file__).with_name("blend.json")  # written by training/blend.py

OTHER_MEASURES = ("embedding", "lin", "li", "resemblance")
NOTES = {
    "embedding": "The cosine of the sentence vectors",
    "lin": "The paper's measure, with WSI",
    "li": "Meaning and word order",
    "resemblance": "Shared runs of two terms",
    "words paired off": "The share of words matched one to one by the alignment",
    "words left over": "In the longer text, after that pairing",
    "longest gap": "The worst stretch of poorly matched words, added over both texts",
    "words in order": "The share of the longer text that the other has in the same order",
    "copied runs": "The share of a text's four-word runs that the other repeats",
    "unshared numbers": "Numbers in one text only, on a log scale",
    "one text negates": "1 if only one text has a negation",
    "shared names": "Capitalised words in both texts, on a log scale",
    "length ratio": "The shorter text's words over the longer's",
    "which words differ": "A learned cost for each word, times how poorly it is matched",
}
_POOR_MATCH, _WORDS_SHOWN = 0.75, 8


@dataclass(frozen=True)
class Features:
    plain: dict[str, float]
    misses: Floats  # by word of both texts: 1 less its best match
    vectors: Floats  # by word of both texts


def _in_order(a: Sequence[str], b: Sequence[str]) -> int:
    """The longest common subsequence's length, with a row of the table held in one integer."""
    places: dict[str, int] = {}
    for at, word in enumerate(a):
        places[word] = places.get(word, 0) | 1 << at
    row = full = (1 << len(a)) - 1
    for word in b:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(a) - row.bit_count()


def _plain(a: Words, b: Words, table: Floats) -> dict[str, float]:
    from scipy.optimize import linear_sum_assignment

    shorter, longer = sorted(table.shape)
    paired = table[linear_sum_assignment(table, maximize=True)].sum()
    runs = [set(zip(*(w.stems[k:] for k in range(4)), strict=False)) for w in (a, b)]
    shared = [np.isin(a.stems, b.stems), np.isin(b.stems, a.stems)]

    def gap(best: Floats) -> float:
        return max(accumulate(_POOR_MATCH - best, lambda run, x: max(run + x, 0), initial=0))

    return {
        "words paired off": (paired / shorter + paired / longer) / 2,
        "words left over": longer - paired,
        "longest gap": gap(table.max(axis=0)) + gap(table.max(axis=1)),
        "words in order": _in_order(a.stems, b.stems) / longer,
        "copied runs": len(runs[0] & runs[1]) / max(min(map(len, runs)), 1),
        "unshared numbers": np.log1p(a.kinds["number"] @ ~shared[0])
        + np.log1p(b.kinds["number"] @ ~shared[1]),
        "one text negates": float(a.kinds["negation"].any() != b.kinds["negation"].any()),
        "shared names": np.log1p(a.kinds["name"] @ shared[0] + b.kinds["name"] @ shared[1]),
        "length ratio": shorter / longer,
    }


def features(pairs: Pairs) -> Iterator[Features | None]:
    """None where a text has no words. The weights fit one corpus and the default settings only."""
    job = Job(pairs.texts, PAPER, "glosses")
    fixed = Pairs(pairs.texts, job, METHODS["gloss-context"], remember=pairs.remember)
    others = {name: MEASURES[name].score(fixed, MEASURES[name].variant) for name in OTHER_MEASURES}
    words, encoded = alignment.words_of(fixed), sentence_embedding.encoding(fixed)
    for k, aligned in enumerate(alignment.alignments(fixed, "any-sense")):
        if aligned is None:
            yield None
            continue
        table, (first, _, end) = aligned.table, encoded.reading.starts[2 * k : 2 * k + 3]
        plain = _plain(words[2 * k], words[2 * k + 1], table)
        misses = 1 - np.append(table.max(axis=1), table.max(axis=0))
        scores = {name: values[k] for name, values in others.items()}
        yield Features(scores | plain, misses, encoded.early_words[first:end])


@once(maxsize=1)
def _parameters() -> dict[str, Any]:
    saved = json.loads(PARAMETERS.read_text("utf-8"))
    return saved | {"word cost": np.array(saved["word cost"])}


@dataclass(frozen=True)
class Part:
    name: str
    title: str
    note: str
    value: float
    typical: float  # its mean over MSRP's training pairs
    weight: float

    @property
    def contribution(self) -> float:
        """In log odds, against a typical pair."""
        return self.weight * (self.value - self.typical)


@dataclass(frozen=True, kw_only=True)
class BlendTrace(Trace):
    start: float = 0  # the log odds of a typical pair
    parts: tuple[Part, ...] = ()
    words: tuple[tuple[str, float], ...] = ()  # the largest terms of "which words differ"

    @property
    def log_odds(self) -> float:
        return self.start + sum(part.contribution for part in self.parts)

    def blocks(self) -> list[Block]:
        if not self.parts:
            return [Formula("One text has no words, so the score is 0.")]
        parts = sorted(self.parts, key=lambda part: -abs(part.contribution))
        rows = [
            (
                (part.title, Styled(f" · {part.note}", "soft")),
                _minus(f"{part.value:.2f}"),
                _minus(f"{part.typical:.2f}"),
                _minus(f"{part.weight:+.2f}"),
                Amount(
                    _minus(f"{part.contribution:+.2f}"),
                    abs(part.contribution / parts[0].contribution),
                    "good" if part.contribution > 0 else "bad",
                ),
            )
            for part in parts
        ]
        caption = (
            "Each adds weight × (value − typical) to z, the log odds of a paraphrase. The features "
            "overlap, so one weight can offset another."
        )
        words = [word + _minus(f" {cost:+.2f}") for word, cost in self.words]
        z = f"z = {self.start:.2f} for a typical pair {self.log_odds - self.start:+.2f}"
        return [
            Listing("Features", ("Feature", "Value", "Typical", "Weight", "Adds"), rows, caption),
            *([Highlights("Which words differ:", words)] if words else []),
            Formula(f"{z} = {self.log_odds:.2f}, and 1 / (1 + e^−z)", self.score),
        ]


def _minus(number: str) -> str:
    return number.replace("-", "−")


def _trace(each: Features | None, written: Sequence[str] = ()) -> BlendTrace:
    if each is None:
        return BlendTrace(score=0.0)
    p = _parameters()
    costs = each.misses * (each.vectors @ p["word cost"])
    parts = tuple(
        Part(name, _title(name), NOTES[name], float(value), **p["features"][name])
        for name, value in (each.plain | {"which words differ": costs.sum()}).items()
    )
    log_odds = p["start"] + sum(part.contribution for part in parts)
    words = sorted(zip(written, costs.tolist(), strict=False), key=lambda word: -abs(word[1]))
    return BlendTrace(
        score=float(1 + np.tanh(log_odds / 2)) / 2,
        corpus=f"{glosses.TITLE}, whatever the settings",
        start=p["start"],
        parts=parts,
        words=tuple(word for word in words[:_WORDS_SHOWN] if abs(word[1]) >= 0.005),
    )


@once(maxsize=len(NOTES))
def _title(name: str) -> str:
    return MEASURES[name].title if name in OTHER_MEASURES else name.capitalize()


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([_trace(each).score for each in features(pairs)])


def explain(pair: Pairs, variant: str = "") -> BlendTrace:
    (each,), encoded = features(pair), sentence_embedding.encoding(pair)
    return _trace(each, encoded.written(0) + encoded.written(1))


BLEND = Measure(
    name="blend",
    fitted_on="msrp",
    title="Blend",
    summary="The chance that two news sentences are paraphrases, from other measures and a few "
    "plain features. Unlike the papers' measures it is supervised: fitted on MSRP train.",
    formula="1 / (1 + e^−z), where z = start + Σ weight · (feature − its typical value)",
    source="This project",
    score=score,
    explain=explain,
    pace=6,
    needs_model=True,
    slow=True,
    identical_is_highest=False,
)
