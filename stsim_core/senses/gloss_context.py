"""Algorithm 1: the sense whose gloss is most like the context."""

from dataclasses import dataclass, replace

import numpy as np

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.engine.matching import Comparisons
from stsim_core.engine.union_set import Item, Vectors, cosines, vectors
from stsim_core.lexicon import wordnet
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.parts import in_parts
from stsim_core.text.passage import Passage, Reason, read
from stsim_core.text.reading import Reading
from stsim_core.text.stop_words import stop_words
from stsim_core.text.words import NO_BASE


def score(reading: Reading, variant: str = "") -> Floats:
    """Lines 1 to 6, for every word at once. Lines 7 to 9, keeping the best, are `choice.choose`."""
    return np.concatenate([_cosines(part) for part in in_parts(reading, 3)])


def _cosines(reading: Reading) -> Floats:
    senses, j = np.unique(reading.candidates.values, return_inverse=True)
    i = reading.candidates.rows  # each candidate's word
    g, R = morph_glosses(reading, senses).unique(), morph_contexts(reading).unique()
    pairs = Comparisons(g, R, wordnet().first_sense, j, i)
    return cosines(pairs, reading.settings.wsi_measure, reading.settings)


def morph_glosses(reading: Reading, senses: np.ndarray) -> Ragged:
    settings = reading.settings
    return wordnet().gloss_words(senses, stop_words(settings), settings.gloss_examples)


def morph_contexts(reading: Reading) -> Ragged:
    bases = reading.contexts.lookup(reading.base)
    return bases.select(bases.values != NO_BASE)


@dataclass(frozen=True)
class Token:
    """A word of a gloss or of the context: its base form, or why it was dropped."""

    text: str
    form: str
    start: int
    end: int
    base: str | None
    dropped: str | None


@dataclass(frozen=True, kw_only=True)
class GlossEvidence(Evidence):
    gloss: str
    gloss_words: tuple[Token, ...]
    context_words: tuple[Token, ...]  # every word of the text
    vectors: Vectors  # left is the gloss, right the context


def evidence(reading: Reading, variant: str = "") -> list[GlossEvidence]:
    wn, settings, (passage,) = wordnet(), reading.settings, reading.passages
    senses = reading.candidates[0]
    glosses = morph_glosses(reading, senses)

    def items(bases: np.ndarray) -> list[Item]:
        names = wn.lemmas.ids.strings
        return [Item(names[base], int(wn.first_sense[base])) for base in bases.tolist()]

    left = [items(glosses[k]) for k in range(len(senses))]
    traces = vectors(left, items(morph_contexts(reading)[0]), settings.wsi_measure, settings)
    context_words = _tokens(passage, _left_out(passage, reading.contexts[0].tolist()))
    plain = replace(settings, drop=frozenset(), use_pos=False, multiwords=False)
    texts = [wn.gloss(sense, settings.gloss_examples) for sense in senses]
    return [
        GlossEvidence(
            contributions=contributions(trace),
            gloss=text,
            gloss_words=_tokens(read(text, plain), {}),
            context_words=context_words,
            vectors=trace,
        )
        for text, trace in zip(texts, traces, strict=True)
    ]


def contributions(trace: Vectors) -> tuple[Contribution, ...]:
    """Each word of U adds its two entries' product, over the two lengths, to the cosine."""
    parts = []
    scale = trace.norms[0] * trace.norms[1]
    for in_v1, in_v2, product in zip(trace.v1, trace.v2, trace.products, strict=True):
        cell, side, other = (
            (in_v2, "gloss", "context") if in_v1.member else (in_v1, "context", "gloss")
        )
        share = product / scale if product else 0.0
        if cell.member:
            parts.append(Contribution(cell.item.word, share, "in both the gloss and the context"))
        elif cell.source:
            note = f"{side} word; {cell.value:.3f} to “{cell.source.word}” in the {other}"
            pair = cell.item.id, cell.source.id
            parts.append(Contribution(cell.item.word, share, note, pair, cell.measure))
        else:
            parts.append(Contribution(cell.item.word, 0.0, f"{side} word; like no {other} word"))
    return tuple(parts)


def _left_out(passage: Passage, context: list[int]) -> dict[int, str]:
    (target,) = passage.targets
    return {
        position: "the word itself"
        if passage.words[position].form == passage.words[target].form
        else "outside the window"
        for position in {*passage.content, target}.difference(context)
    }


def _tokens(passage: Passage, left_out: dict[int, str]) -> tuple[Token, ...]:
    tokens = []
    for position, (word, span) in enumerate(zip(passage.words, passage.spans, strict=True)):
        reason = passage.reason(position)
        dropped = left_out.get(position) or (None if reason is Reason.NOT_ASKED else reason)
        tokens.append(Token(passage.written(position), word.form, *span, word.base_form, dropped))
    return tuple(tokens)


METHOD = SenseMethod(
    name="gloss-context",
    title="Gloss–context",
    summary="The paper's method: takes the sense whose gloss is most like the rest of the text.",
    formula="cos(V1, V2) over the union of the gloss's and the context's words",
    source="Abdalgader, Algorithm 1",
    score=score,
    evidence=evidence,
    pace=0.1,
)
