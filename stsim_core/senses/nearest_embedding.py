"""The paper's comparison of gloss and context, with a sentence encoder's vectors for V1 and V2."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.senses import frequency, pagerank
from stsim_core.senses.embedding_picture import example_vectors, picture
from stsim_core.senses.expectation import TERMS, expectation
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.use_vectors import (
    ENCODERS,
    Use,
    clause_alone,
    in_context,
    sense_vectors,
    vectors,
)
from stsim_core.text.reading import Reading

WEIGHTS_FILE = Path(__file__).with_name("embedding_weights.json")  # by training/sense_vectors.py
_FITTED = json.loads(WEIGHTS_FILE.read_bytes())
WEIGHTS = {variant: _FITTED[model.name] for variant, model in ENCODERS.items()}

_CHARACTERS_TO_REREAD = {"": 1_500, "large": 600}  # so only the nearest words are tried one by one
_NOTICEABLE = 0.05  # log odds
_WALKS = "random walks from the other words, as in the PageRank method"
_EXAMPLES_NOTED = 3  # for this many of the leading candidates


def score(reading: Reading, variant: str = "", walks: bool = True) -> Floats:
    """Without `walks` it needs no graph, and so can label the glosses that the graph is made of."""
    uses = [in_context(passage, at) for passage in reading.passages for at in passage.targets]
    near = cosines(reading.candidates, vectors(uses, variant), variant).sum(axis=1)
    expected = expectation(reading, frequency.counts(reading)) @ _term_weights(variant)
    log_odds = WEIGHTS[variant]["cosine"] * near + expected
    if walks:
        log_odds += WEIGHTS[variant]["walks"] * pagerank.from_context(reading)[0]
    return frequency.probabilities(
        log_odds, reading.candidates, np.array([*map(_has_context, uses)])
    )


def _has_context(use: Use) -> bool:
    text, (start, end) = use
    return bool(TOKEN.search(text, endpos=start) or TOKEN.search(text, pos=end))


def _term_weights(variant: str) -> Floats:
    return np.array([WEIGHTS[variant][name] for name in TERMS])


def cosines(candidates: Ragged, uses: np.ndarray, variant: str) -> Floats:
    """(candidates, 2): the word's part of the cosine, and the text's."""
    found = np.empty((len(candidates.values), 2))
    senses = sense_vectors(candidates.values, variant)
    for use, (start, end) in zip(uses, pairwise(candidates.starts.tolist()), strict=True):
        found[start:end] = senses[start:end] @ use.T
    return found


@dataclass(frozen=True, kw_only=True)
class EmbeddingEvidence(Evidence):
    # The log odds that each context word adds, found by reading the text without it. Most first.
    context_words: tuple[Contribution, ...]
    compared: tuple[int, np.ndarray, str] = field(repr=False, compare=False)  # sense, use, variant

    @property
    def example(self) -> str | None:
        """The nearest of WordNet's examples for the sense ..."""
        return _nearest_example(*self.compared)[0]

    @property
    def example_cosine(self) -> float | None:
        """... by the word's vector there and here."""
        return _nearest_example(*self.compared)[1]


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    (passage,), senses = reading.passages, reading.candidates[0].tolist()
    (position,) = passage.targets
    whole = in_context(passage, position)
    if not _has_context(whole):
        return [frequency.NO_CONTEXT] * len(senses)
    context = reading.contexts[0].tolist()
    affordable = max(5, _CHARACTERS_TO_REREAD[variant] // len(whole[0]))
    tried = sorted(context, key=lambda i: abs(i - position))[:affordable]
    uses = vectors([whole, *(in_context(passage, position, [gone]) for gone in tried)], variant)
    near = np.array([cosines(reading.candidates, use[None], variant) for use in uses])
    split = WEIGHTS[variant]["cosine"] * (near - near.mean(axis=1, keepdims=True))
    less = [replace(passage, content=tuple(i for i in passage.content if i != j)) for j in tried]
    walks = pagerank.from_context(Reading([passage, *less], reading.settings))[0]
    walks = WEIGHTS[variant]["walks"] * walks.reshape(len(uses), -1)
    walks -= walks.mean(axis=1, keepdims=True)
    totals = split.sum(axis=2) + walks
    effects = totals[0] - totals[1:]
    parts = [
        (
            Contribution("the word in context", of_word, _product("word", near[0, k, 0])),
            Contribution("the whole text", of_text, _product("text", near[0, k, 1])),
            Contribution("WordNet's links", float(walks[0, k]), _WALKS),
            *expected,
        )
        for k, expected in enumerate(_expected_parts(reading, variant))
        for of_word, of_text in [split[0, k].tolist()]
    ]
    leading = np.argsort([-sum(part.value for part in each) for each in parts])[:_EXAMPLES_NOTED]
    clause = " ".join((clause_alone(whole) or "").split()).strip(",;:.")

    def explained(k: int) -> EmbeddingEvidence:
        words = [
            Contribution(passage.written(tried[i]), float(effects[i, k]), "lost if it is left out")
            for i in np.argsort(-effects[:, k], kind="stable")
        ]
        compared = senses[k], uses[0].sum(axis=0), variant
        example, cosine = _nearest_example(*compared) if k in leading else (None, None)
        notes = [
            clause and f"The word stands more than once, so its own part counts most: “{clause}”.",
            _listed("Context words for this sense", words),
            _listed("Context words against it", words[::-1], sign=-1),
            len(tried) < len(context) and f"Only the {len(tried)} nearest words were tried.",
            example and f"Nearest of WordNet's examples: “{example}” (cosine {cosine:.2f}).",
        ]
        return EmbeddingEvidence(
            contributions=parts[k],
            adds_up_to=frequency.LOG_ODDS,
            notes=tuple(note for note in notes if isinstance(note, str) and note),
            context_words=tuple(words),
            compared=compared,
        )

    return [explained(k) for k in range(len(senses))]


def _expected_parts(reading: Reading, variant: str) -> Iterator[list[Contribution]]:
    """By candidate. All but frequency are listed only where the candidates differ in them."""
    counts = frequency.counts(reading)
    terms = expectation(reading, counts)
    centred = ((terms - terms.mean(axis=0)) * _term_weights(variant)).tolist()
    *_, tags_differ, some_bare, some_unseen = np.ptp(terms, axis=0) > 0
    for k, (of_sense, of_reading, of_tag, of_bare, of_unseen) in enumerate(centred):
        parts = [frequency.frequency_part(int(counts.values[k]), of_sense + of_reading)]
        if some_unseen:
            said = "its vector had no tagged use to learn from" if terms[k, 4] else "it needs none"
            parts.append(Contribution("allowance for a rare sense", of_unseen, said))
        if tags_differ:
            name = POS_NAMES[wordnet().pos[reading.candidates.values[k]]]
            said = f"the tagger gives “{name}” {min(np.exp(terms[k, 2]), 1):.0%}"
            parts.append(Contribution("part of speech", of_tag, said))
        if some_bare:
            said = "a sense of the verb alone" if terms[k, 3] else "a sense of the whole phrase"
            parts.append(Contribution("one entry or two words", of_bare, said))
        yield parts


def _product(what: str, value: float) -> str:
    return f"{what} vector · sense vector = {value:.3f}".replace("-", "−")


def _listed(title: str, words: Sequence[Contribution], sign: int = 1) -> str:
    shown = [
        f"{word.word} " + f"{word.value:+.2f}".replace("-", "−")
        for word in words[:4]
        if sign * word.value >= _NOTICEABLE
    ]
    return f"{title}, in log odds: {', '.join(shown)}." if shown else ""


def _nearest_example(
    sense: int, use: np.ndarray, variant: str
) -> tuple[str, float] | tuple[None, None]:
    texts, known = example_vectors(sense, variant)
    if not texts:
        return None, None
    near = known @ use
    return texts[int(near.argmax())], float(near.max())


def _described(variant: str) -> dict[str, Any]:
    weights, model = WEIGHTS[variant], ENCODERS[variant].repository.partition("/")[2]
    return {
        "formula": f"softmax({weights['cosine']:g} × (word vector + text vector) · sense vector "
        f"+ {weights['walks']:g} × PageRank's evidence + {weights['frequency']:g} × ln frequency "
        f"+ {weights['tag']:g} × ln P(part of speech))",
        "source": f"This project, on {model}; trained on SemCor and WordNet's examples",
        "pooling": weights["pooling"],
    }


_LARGE = {"pace": 70, "downloads": (ENCODERS["large"].name,), "named_only": True}

METHOD = SenseMethod(
    name="embedding",
    title="Embedding",
    summary="Takes the sense whose vector, learned from its gloss and its tagged uses, is nearest "
    "to a neural encoder's vector for the word in this text.",
    variants={"": "small", "large": "large"},
    variant_fields={"large": _described("large") | _LARGE},
    score=score,
    evidence=evidence,
    picture=picture,
    pace=11,
    defaults={"use_pos": "weigh", "multiwords": True, "stop_list": "function"},
    probabilities=True,
    needs_model=True,
    slow=True,
    **_described(""),
)
