"""all-MiniLM-L6-v2 through onnxruntime: one vector for a text, and one for any span of it."""

import json
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex

from stsim_core.base.cache import once
from stsim_core.base.tokens import INVISIBLE, Span, plain
from stsim_core.neural import model

DIMENSIONS = 384
LAYERS = 6
WINDOW = 254  # word pieces in one pass; with [CLS] and [SEP], the model's published 256
OVERLAP = 64
BATCH = 512  # word pieces in one run: larger batches take more memory and are no faster
CLS, SEP = 101, 102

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

    sentence: np.ndarray  # (384,), of length 1; zero for a text with no words
    pieces: np.ndarray  # (word pieces, layers, 384)
    offsets: np.ndarray  # (word pieces, 2): the characters of the word that each piece is from

    def layers(self, spans: Sequence[Span]) -> np.ndarray:
        """(spans, layers, 384): the mean of the pieces that each span of characters touches."""
        starts, ends = np.array(spans, dtype=int).reshape(-1, 2).T
        firsts: Any = np.searchsorted(self.offsets[:, 1], starts, side="right")
        lasts: Any = np.searchsorted(self.offsets[:, 0], ends, side="left")
        means = np.zeros((len(starts), *self.pieces.shape[1:]), np.float32)
        for mean, first, last in zip(means, firsts, lasts, strict=True):
            if last > first:
                mean[:] = self.pieces[first:last].mean(axis=0)
        return means

    def words(self, spans: Sequence[Span], layer: int = -1) -> np.ndarray:
        """(spans, 384): a vector of length 1 for each span of characters, in its context."""
        return unit(self.layers(spans)[:, layer])


class Encoder:
    """The model, loaded. Safe to share between threads; get it from `encoder()`."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        # For older Windows builds, and a program that imported it before `model` set the variable.
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # It would keep a plan for every length of text.
        options.log_severity_level = 4
        inner = [f"/encoder/layer.{n}/output/LayerNorm/Add_1_output_0" for n in range(LAYERS - 1)]
        self._outputs = [*inner, "last_hidden_state"]
        saved = json.loads(model.read(folder, model.TOKENIZER))
        # As published, the tokenizer pads and cuts every text to 128 pieces.
        tokenizer = Tokenizer.from_str(json.dumps(saved | {"padding": None, "truncation": None}))
        graph = model.read(folder, model.WEIGHTS) + b"".join(map(_as_output, inner))
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"]
        )
        # The session keeps the file's 90 MB only to retry on another provider, and there is none.
        self._session.disable_fallback()
        self._session._model_bytes = None
        # From 1.0 on, a tokenizer encodes only once compiled.
        compiled: Any = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._ids = lru_cache(maxsize=20_000)(
            lambda word: tuple(compiled.encode(word, add_special_tokens=False).ids)
        )

    def sentences(self, texts: Sequence[str]) -> np.ndarray:
        """(texts, 384): sentence vectors of length 1."""
        vectors = np.zeros((len(texts), DIMENSIONS), np.float32)
        order = sorted(range(len(texts)), key=lambda i: len(texts[i]))
        for i, encoded in zip(order, self.encode([texts[i] for i in order]), strict=True):
            vectors[i] = encoded.sentence
        return vectors

    def encode(self, texts: Sequence[str]) -> Iterator[Encoded]:
        """Each text in order. A long text is read in overlapping windows, and none of it is cut."""
        chunk: list[tuple[list[int], np.ndarray]] = []
        size = 0
        for text in texts:
            chunk.append(self.tokenise(text))
            size += len(chunk[-1][0])
            if size >= 4 * BATCH:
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
        pieces = [np.empty((len(ids), LAYERS, DIMENSIONS), np.float32) for ids, _ in texts]
        markers = np.zeros((len(texts), DIMENSIONS), np.float32)
        # Windows of equal length run together: no padding, so no text depends on its neighbours.
        by_length = defaultdict(list)
        for i, (ids, _) in enumerate(texts):
            for start, kept in _windows(len(ids)):
                window = [CLS, *ids[start : start + WINDOW], SEP]
                by_length[len(window)].append((window, i, start, kept))
        for length, windows in by_length.items():
            for at in range(0, len(windows), BATCH // length):
                batch = windows[at : at + BATCH // length]
                states = self._run(np.array([window for window, *_ in batch], np.int64))
                for state, (_, i, start, kept) in zip(states, batch, strict=True):
                    pieces[i][kept] = state[1 + kept.start - start : 1 + kept.stop - start]
                    markers[i] = state[0, -1] + state[-1, -1]
        return [
            Encoded(unit(vectors[:, -1].sum(axis=0) + marker), vectors, offsets)
            for vectors, marker, (_, offsets) in zip(pieces, markers, texts, strict=True)
        ]

    def _run(self, ids: np.ndarray) -> np.ndarray:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return np.stack(self._session.run(self._outputs, inputs), axis=2)


def _windows(length: int) -> Iterator[tuple[int, slice]]:
    """Where each window starts, and the pieces taken from it: those away from its cut ends."""
    done = 0
    while done < length:
        start = max(0, min(done - OVERLAP // 2, length - WINDOW))
        stop = length if start + WINDOW >= length else start + WINDOW - OVERLAP // 2
        yield start, slice(done, stop)
        done = stop


def _as_output(name: str) -> bytes:
    """Bytes that, appended to an ONNX file, make an inner tensor one more output.

    The last layer is trained to describe the sentence; earlier ones know more about each word.
    Protobuf merges appended fields, here ModelProto.graph (7), .output (12) and .name (1).
    """
    message = name.encode()
    for field in (1, 12, 7):
        message = bytes([field << 3 | 2, len(message)]) + message
    return message


_load = once(maxsize=1)(lambda _named_folder: Encoder(model.locate()))


def encoder() -> Encoder:
    """The one shared encoder. At first use it is loaded, and downloaded if need be."""
    return _load(model.named_folder())
