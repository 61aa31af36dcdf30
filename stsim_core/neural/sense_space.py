"""A small learned space in which a word in its sentence lies near its sense.

training/sense_vectors.py fits it: a linear map from the encoder's layers, and one vector for every
sense, made from its gloss, its related senses and its tagged uses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.cache import once
from stsim_core.base.tokens import TOKEN, Span
from stsim_core.lexicon import wordnet
from stsim_core.neural.encoder import Encoder, unit
from stsim_core.neural.model import Model
from stsim_core.text.words import look_up

STEP = 0.335  # of a standard deviation: the spacing of 16 levels that loses least of a Gaussian

# Pre-tokenised corpora's spellings, turned back into print without moving any word.
_AS_PRINTED = {"``": ' "', "''": '" ', " n't": "n't ", "-LRB-": "  (  ", "-RRB-": "  )  "}


def features(
    encoder: Encoder, texts: Sequence[str], spans: Sequence[Sequence[Span]]
) -> Iterator[np.ndarray]:
    """By text, (spans, layers + 1, dimensions): a span's vector by layer, then the text's."""
    printed = list(texts)
    for old, new in _AS_PRINTED.items():
        printed = [text.replace(old, new) for text in printed]
    for encoded, wanted in zip(encoder.encode(printed), spans, strict=True):
        sentence = np.broadcast_to(encoded.sentence, (len(wanted), 1, len(encoded.sentence)))
        yield np.concatenate([encoded.layers(wanted), sentence], axis=1)


@dataclass(frozen=True, eq=False)
class SenseSpace:
    centre: np.ndarray  # (layers + 1, the encoder's dimensions): the features' mean
    projection: np.ndarray  # (layers + 1, the encoder's dimensions, dimensions)
    codes: np.ndarray  # (senses, dimensions / 2): two numbers of four bits in each byte

    def senses(self, senses: ArrayLike) -> np.ndarray:
        """(senses, dimensions), each of length 1."""
        codes = self.codes[np.asarray(senses, np.intp)]
        return unit(np.concatenate([codes >> 4, codes & 15], axis=-1) - np.float32(7.5))

    def uses(self, features: np.ndarray) -> np.ndarray:
        """(uses, 2, dimensions): the word's part and the sentence's, whose sum has length 1."""
        # A vector at a time: a larger product wakes BLAS's threads, which then spin.
        parts = (unit(features - self.centre)[:, :, None] @ self.projection)[:, :, 0]
        length = np.linalg.norm(parts.sum(axis=1), axis=1)[:, None, None]
        return np.stack([parts[:, :-1].sum(axis=1), parts[:, -1]], axis=1) / length


def quantise(vectors: np.ndarray) -> np.ndarray:
    levels = np.clip(np.floor(vectors / (STEP * vectors.std())) + 8, 0, 15).astype(np.uint8)
    high, low = np.split(levels, 2, axis=1)
    return high << 4 | low


def space_file(model: Model) -> Path:
    return Path(__file__).with_name(model.sense_space)


@once(maxsize=2)
def sense_space(model: Model) -> SenseSpace:
    with np.load(space_file(model)) as saved:
        return SenseSpace(saved["centre"], saved["projection"].astype(np.float32), saved["codes"])


def examples(sense: int) -> list[tuple[str, Span, str]]:
    """WordNet's examples of a sense, each with where its word stands and which lemma that is."""
    wn, found = wordnet(), []
    lemmas = sorted((lemma.lower() for lemma in wn.synonyms(sense)), key=len, reverse=True)
    for text in wn.examples(sense):
        tokens = list(TOKEN.finditer(text))
        words = [look_up(token[0]) for token in tokens]
        spellings = [{w.form, *(wn.lemmas.name(e) for e in w.entries)} for w in words]
        places = (
            (text, (tokens[i].start(), tokens[i + len(parts) - 1].end()), lemma)
            for lemma in lemmas
            for parts in [TOKEN.findall(lemma)]
            for i in range(len(tokens) - len(parts) + 1)
            if all(part in spellings[i + k] for k, part in enumerate(parts))
        )
        if place := next(places, None):
            found.append(place)
    return found
