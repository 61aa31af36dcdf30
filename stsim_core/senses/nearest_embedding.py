"""The paper's comparison of gloss and context, with a sentence encoder's vectors for V1 and V2."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.tokens import TOKEN
from stsim_core.neural.sense_space import examples, sense_space
from stsim_core.senses import frequency
from stsim_core.senses.embedding_picture import picture
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.use_vectors import Use, in_context, vectors
from stsim_core.text.reading import Reading

# Fitted on held-out SemCor and SemEval-2007.
SHARPNESS = 14.0
FREQUENCY = 0.4

_CHARACTERS_TO_REREAD = 6_000  # in a long text, only the nearest words are tried one by one
_NOTICEABLE = 0.05  # log odds


def score(reading: Reading, variant: str = "") -> Floats:
    uses = [in_context(passage, at) for passage in reading.passages for at in passage.targets]
    log_odds = parts(reading, vectors(uses)).sum(axis=1)
    return frequency.probabilities(
        log_odds, reading.candidates, np.array([*map(_has_context, uses)])
    )


def _has_context(use: Use) -> bool:
    text, (start, end) = use
    return bool(TOKEN.search(text, endpos=start) or TOKEN.search(text, pos=end))


def parts(reading: Reading, uses: np.ndarray) -> np.ndarray:
    """(candidates, 3): the log odds from the word, the sentence and the sense's frequency."""
    candidates = reading.candidates
    found = np.empty((len(candidates.values), 3))
    senses = sense_space().senses(candidates.values)
    for use, (start, end) in zip(uses, pairwise(candidates.starts.tolist()), strict=True):
        found[start:end, :2] = SHARPNESS * (senses[start:end] @ use.T)
    found[:, 2] = FREQUENCY * frequency.log_frequency(frequency.counts(reading))
    return found


@dataclass(frozen=True, kw_only=True)
class EmbeddingEvidence(Evidence):
    # The log odds that each context word adds, found by reading the text without it. Most first.
    context_words: tuple[Contribution, ...]
    example: str | None  # the nearest of WordNet's examples for the sense ...
    example_cosine: float | None  # ... by the word's vector there and here


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    (passage,), senses = reading.passages, reading.candidates[0]
    (position,) = passage.targets
    whole = in_context(passage, position)
    if not _has_context(whole):
        return [frequency.NO_CONTEXT] * len(senses)
    context = reading.contexts[0].tolist()
    affordable = max(5, _CHARACTERS_TO_REREAD // len(whole[0]))
    tried = sorted(context, key=lambda i: abs(i - position))[:affordable]
    uses = vectors([whole, *(in_context(passage, position, [gone]) for gone in tried)])
    split = np.array([parts(reading, use[None]) for use in uses])
    cosines = split[0, :, :2] / SHARPNESS
    split -= split.mean(axis=1, keepdims=True)
    effects = (split[0] - split[1:]).sum(axis=2)
    counts = frequency.counts(reading).values.tolist()

    def explained(k: int) -> EmbeddingEvidence:
        of_word, of_sentence, of_frequency = split[0, k].tolist()
        words = [
            Contribution(passage.written(tried[i]), float(effects[i, k]), "lost if it is left out")
            for i in np.argsort(-effects[:, k], kind="stable")
        ]
        example, cosine = _nearest_example(int(senses[k]), uses[0].sum(axis=0))
        notes = [
            _listed("Context words for this sense", words),
            _listed("Context words against it", words[::-1], sign=-1),
            len(tried) < len(context) and f"Only the {len(tried)} nearest words were tried.",
            example and f"Nearest of WordNet's examples: “{example}” (cosine {cosine:.2f}).",
        ]
        return EmbeddingEvidence(
            contributions=(
                Contribution("the word in context", of_word, _product("word", cosines[k, 0])),
                Contribution("the whole text", of_sentence, _product("text", cosines[k, 1])),
                frequency.frequency_part(counts[k], of_frequency),
            ),
            adds_up_to=frequency.LOG_ODDS,
            notes=tuple(note for note in notes if isinstance(note, str) and note),
            context_words=tuple(words),
            example=example,
            example_cosine=cosine,
        )

    return [explained(k) for k in range(len(senses))]


def _product(what: str, value: float) -> str:
    return f"{what} vector · sense vector = {value:.3f}".replace("-", "−")


def _listed(title: str, words: Sequence[Contribution], sign: int = 1) -> str:
    shown = [
        f"{word.word} " + f"{word.value:+.2f}".replace("-", "−")
        for word in words[:4]
        if sign * word.value >= _NOTICEABLE
    ]
    return f"{title}, in log odds: {', '.join(shown)}." if shown else ""


def _nearest_example(sense: int, use: np.ndarray) -> tuple[str, float] | tuple[None, None]:
    texts, known = _example_vectors(sense)
    if not texts:
        return None, None
    cosines = known @ use
    return texts[int(cosines.argmax())], float(cosines.max())


@lru_cache(maxsize=2_000)
def _example_vectors(sense: int) -> tuple[list[str], np.ndarray]:
    uses = [(text, span) for text, span, _ in examples(sense)]
    return [text for text, _ in uses], vectors(uses).sum(axis=1)


METHOD = SenseMethod(
    name="embedding",
    title="Embedding",
    summary="Takes the sense whose vector, learned from its gloss and its tagged uses, is nearest "
    "to a neural encoder's vector for the word in this text.",
    formula=f"softmax({SHARPNESS:g} × (word vector + text vector) · sense vector "
    f"+ {FREQUENCY:g} × ln frequency)",
    source="This project, on all-MiniLM-L6-v2; trained on SemCor and WordNet's examples",
    score=score,
    evidence=evidence,
    picture=picture,
    pace=5,
    defaults={"use_pos": True, "multiwords": True, "stop_list": "function"},
    probabilities=True,
    needs_model=True,
    slow=True,
)
