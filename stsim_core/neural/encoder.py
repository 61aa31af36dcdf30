"""A sentence encoder: one vector for a text, and one for any span of it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import regex

from stsim_core.base.cache import once
from stsim_core.base.tokens import INVISIBLE, Span, plain
from stsim_core.neural.model import SMALL, TOKENIZER, Model
from stsim_core.neural.network import Network, load_network

WINDOW = 254  # word pieces in one pass; with the two markers, the small model's published 256
OVERLAP = 64
BATCH = 512  # word pieces in one run: larger batches take more memory and are no faster

# BERT splits at these same places, so tokenising word by word gives the ids of the whole text,
# and with them the offsets that `tokenizers` 1.0 no longer reports.
_PUNCTUATION = r"\p{P}$+<=>^`|~"
_WORD = regex.compile(rf"(?:{INVISIBLE}|[^\s{_PUNCTUATION}\p{{Cs}}])+|[{_PUNCTUATION}]")


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors scaled to length 1 along the last axis; a zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


@dataclass(frozen=True)
class Encoded:
    """One text, as the model read it."""

    sentence: np.ndarray  # (dimensions,), of length 1; zero for a text with no words
    pieces: np.ndarray  # (word pieces, layers, dimensions)
    offsets: np.ndarray  # (word pieces, 2): the characters of the word that each piece is from

    def layers(self, spans: Sequence[Span]) -> np.ndarray:
        """(spans, layers, dimensions): the mean of the pieces that each span touches."""
        starts, ends = np.array(spans, dtype=int).reshape(-1, 2).T
        firsts: Any = np.searchsorted(self.offsets[:, 1], starts, side="right")
        lasts: Any = np.searchsorted(self.offsets[:, 0], ends, side="left")
        means = np.zeros((len(starts), *self.pieces.shape[1:]), np.float32)
        for mean, first, last in zip(means, firsts, lasts, strict=True):
            if last > first:
                mean[:] = self.pieces[first:last].mean(axis=0)
        return means

    def words(self, spans: Sequence[Span], layer: int = -1) -> np.ndarray:
        """(spans, dimensions): a vector of length 1 for each span of characters, in its context."""
        return unit(self.layers(spans)[:, layer])


class Encoder:
    """A model, loaded. Safe to share between threads; get it from `encoder()`."""

    def __init__(self, model: Model, network: Network | None = None, batch: int = BATCH) -> None:
        self.model, self._batch, folder = model, batch, model.locate()
        from tokenizers import Tokenizer  # after `locate`, which says how to install it

        saved = json.loads(model.checked(folder, TOKENIZER).read_bytes())
        # As published, the tokenizer pads and cuts every text to one length.
        tokenizer = Tokenizer.from_str(json.dumps(saved | {"padding": None, "truncation": None}))
        self._network = network or load_network(model, model.checked(folder, model.weights))
        # From 1.0 on, a tokenizer encodes only once compiled.
        compiled: Any = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._ids = lru_cache(maxsize=20_000)(
            lambda word: tuple(compiled.encode(word, add_special_tokens=False).ids)
        )

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, dimensions): sentence vectors of length 1."""
        sums = np.zeros((len(texts), self.model.dimensions), np.float32)
        for i, _, pieces, markers in self._windows([self.tokenise(t)[0] for t in texts], -1):
            sums[i] += pieces[:, -1].sum(axis=0) + markers
        return unit(sums)

    def encode(self, texts: Sequence[str]) -> Iterator[Encoded]:
        """Each text in order. A long text is read in overlapping windows, and none of it is cut."""
        chunk: list[tuple[list[int], np.ndarray]] = []
        size = 0
        for text in texts:
            chunk.append(self.tokenise(text))
            size += len(chunk[-1][0])
            if size >= 4 * self._batch:
                yield from self._encode(chunk)
                chunk, size = [], 0
        yield from self._encode(chunk)

    def tokenise(self, text: str) -> tuple[list[int], np.ndarray]:
        """A text's word pieces, and the span of the word that each is from."""
        ids: list[int] = []
        offsets: list[Span] = []
        for word in _WORD.finditer(text):
            pieces = self._ids(plain(word[0][:1000]))  # Past 100 letters any word is [UNK].
            ids += pieces
            offsets += [word.span()] * len(pieces)
        return ids, np.array(offsets, dtype=np.int32).reshape(-1, 2)

    def _encode(self, texts: list[tuple[list[int], np.ndarray]]) -> list[Encoded]:
        shape = len(self.model.layers), self.model.dimensions
        pieces = [np.empty((len(ids), *shape), np.float32) for ids, _ in texts]
        markers = np.zeros((len(texts), shape[1]), np.float32)
        for i, kept, vectors, ends in self._windows([ids for ids, _ in texts], 0):
            pieces[i][kept] = vectors
            markers[i] += ends
        return [
            Encoded(unit(vectors[:, -1].sum(axis=0) + marker), vectors, offsets)
            for vectors, marker, (_, offsets) in zip(pieces, markers, texts, strict=True)
        ]

    def _windows(
        self, texts: Sequence[list[int]], first_layer: int
    ) -> Iterator[tuple[int, slice, np.ndarray, np.ndarray]]:
        """For each window: its text, the pieces it gives, their vectors, and its markers' sum."""
        # Windows of equal length run together: no padding, so no text depends on its neighbours.
        by_length, (opening, closing) = defaultdict(list), self.model.markers
        for i, ids in enumerate(texts):
            for start, kept in _windows(len(ids)):
                window = [opening, *ids[start : start + WINDOW], closing]
                by_length[len(window)].append((window, i, start, kept))
        for length, windows in by_length.items():
            for at in range(0, len(windows), self._batch // length):
                batch = windows[at : at + self._batch // length]
                layers = self._network(np.array([window for window, *_ in batch], np.int64))
                states = np.stack(layers[first_layer:], axis=2)
                for state, (_, i, start, kept) in zip(states, batch, strict=True):
                    own = state[1 + kept.start - start : 1 + kept.stop - start]
                    # A text has one pair of markers, however many windows it takes.
                    last = kept.stop == len(texts[i])
                    yield i, kept, own, last * (state[0, -1] + state[-1, -1])


def _windows(length: int) -> Iterator[tuple[int, slice]]:
    """Where each window starts, and the pieces taken from it: those away from its cut ends."""
    done = 0
    while done < length:
        start = max(0, min(done - OVERLAP // 2, length - WINDOW))
        stop = length if start + WINDOW >= length else start + WINDOW - OVERLAP // 2
        yield start, slice(done, stop)
        done = stop


_load = once(maxsize=2)(lambda model, _named_folder: Encoder(model))


def encoder(model: Model = SMALL) -> Encoder:
    """The one shared encoder of a model. At first use it is loaded, and downloaded if need be."""
    return _load(model, model.named_folder())
