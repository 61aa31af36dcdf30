"""Tagged uses of senses, and glosses, as the encoder reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from stsim_core.lexicon import wordnet
from stsim_core.neural.encoder import DIMENSIONS, LAYERS, Span
from stsim_core.neural.sense_space import examples, features
from training.semcor import sentences


@dataclass(frozen=True)
class Use:
    text: str
    span: Span
    lemma: str
    sense: int
    document: str | None = None  # SemCor's


def semcor_uses() -> list[Use]:
    return [
        Use(sentence.text, (word.start, word.end), word.lemma, word.senses[0], sentence.document)
        for sentence in sentences(verbs_only_too=True)
        for word in sentence.words
        if word.senses and not word.is_name
    ]


def example_uses() -> list[Use]:
    return [Use(*found, sense) for sense in range(len(wordnet())) for found in examples(sense)]


def gloss_heading(sense: int) -> str:
    return ", ".join(wordnet().synonyms(sense)).replace("_", " ")


def gloss_uses() -> list[Use]:
    """Each sense as "its, synonyms: its definition", with the synonyms as the word."""
    wn = wordnet()
    return [
        Use(f"{heading}: {wn.definitions[sense]}", (0, len(heading)), heading, sense)
        for sense, heading in enumerate(map(gloss_heading, range(len(wn))))
    ]


def encoded(uses: Sequence[Use], cache: Path) -> np.ndarray:
    """(uses, 7, 384), kept in a file because encoding takes longer than fitting."""
    if not cache.exists():
        rows: dict[str, list[int]] = {}
        for row, use in enumerate(uses):
            rows.setdefault(use.text, []).append(row)
        texts = sorted(rows, key=len)
        spans = [[uses[row].span for row in rows[text]] for text in texts]
        found = np.zeros((len(uses), LAYERS + 1, DIMENSIONS), np.float16)
        for text, vectors in zip(tqdm(texts, cache.stem), features(texts, spans), strict=True):
            found[rows[text]] = vectors
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.save(cache, found)
    return np.load(cache, mmap_mode="r")
