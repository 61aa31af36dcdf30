"""Whether one text contradicts another or follows from it, by a small DeBERTa (He et al. 2021).

It runs on numpy, straight from the published weights. Of their 283 MB only the layers' 85 MB are
ever in memory: the rest is the vocabulary, which is read a row at a time.
"""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from operator import eq

import numpy as np

from stsim_core.base.cache import once
from stsim_core.base.tokens import plain
from stsim_core.neural.layers import Layers, gelu
from stsim_core.neural.model import ENTAILMENT, TOKENIZER

LABELS = ("contradicts", "implies", "leaves open")
MOST_PIECES = 125  # of each text
_CONTEXT = 40  # word pieces kept before the place where two long texts part
_CLS, _SEP, _UNKNOWN, _LONGEST_PIECE = 1, 2, 3, 32
_LAYERS, _HEADS, _WIDTH, _BUCKETS = 12, 6, 384, 256
_BATCH = 768  # word pieces in one run
_WORDS = "embeddings.word_embeddings.weight"


class Judge:
    """The model, loaded. Safe to share between threads; get it from `judge()`."""

    def __init__(self) -> None:
        folder = ENTAILMENT.locate()
        # The tokenizers library would take 100 MB for this vocabulary.
        saved = json.loads(ENTAILMENT.checked(folder, TOKENIZER).read_bytes())["model"]["vocab"]
        self._ids = {piece: n for n, (piece, _) in enumerate(saved) if n > _UNKNOWN}
        self._log_odds = np.array([odds for _, odds in saved])
        self._pieces = lru_cache(maxsize=20_000)(self._likeliest_pieces)
        self._vector = lru_cache(maxsize=5_000)(self._read_vector)

        self._file = ENTAILMENT.checked(folder, ENTAILMENT.weights)
        self._layers = Layers(self._file, 1e-7, "deberta.")
        # Each layer's queries and keys for the distance between two pieces, from far left to right.
        by_bucket = self._layers.norm(
            self._layers.weights["encoder.rel_embeddings.weight"], "encoder"
        )
        distances = by_bucket[_BUCKETS + _bucket(np.arange(-_BUCKETS, _BUCKETS))]
        self._distances = [self._project(distances, n, "query", "key") for n in range(_LAYERS)]

    def read(self, a: str, b: str) -> tuple[list[int], list[int], bool]:
        """Both texts' word pieces, and whether those are all. Long ones start where they part."""
        first, second = (
            [piece for word in plain(text).split() for piece in self._pieces(f"▁{word[:100]}")]
            for text in (a, b)
        )
        over = max(len(first), len(second)) - MOST_PIECES
        shared = sum(takewhile(bool, map(eq, first, second)))
        start = max(min(shared - _CONTEXT, over), 0)
        return first[start:][:MOST_PIECES], second[start:][:MOST_PIECES], over <= 0

    def log_chances(self, pairs: Sequence[tuple[list[int], list[int]]]) -> np.ndarray:
        """(pairs, `LABELS`): what each pair's first text does to its second."""
        from scipy.special import log_softmax

        logits = [self._logits(batch) for batch in _batches(pairs)]
        return log_softmax(np.concatenate([np.zeros((0, len(LABELS))), *logits]), axis=1)

    def _likeliest_pieces(self, word: str) -> tuple[int, ...]:
        best: list[tuple[float, tuple[int, ...]]] = [(0, ())]
        for end in range(1, len(word) + 1):
            ways = [
                (best[start][0] + self._log_odds[piece], (*best[start][1], piece))
                for start in range(max(end - _LONGEST_PIECE, 0), end)
                if (piece := self._ids.get(word[start:end]))
            ]
            best.append(max(ways, default=(best[-1][0] - 30, (*best[-1][1], _UNKNOWN))))
        return best[-1][1]

    def _read_vector(self, piece: int) -> np.ndarray:
        start = self._layers.offsets[_WORDS] + 4 * _WIDTH * piece
        return np.fromfile(self._file, "<f4", _WIDTH, offset=start)

    def _project(self, x: np.ndarray, layer: int, *roles: str) -> list[np.ndarray]:
        """For each role, (heads, pieces, a head's share of the width)."""
        names = (f"encoder.layer.{layer}.attention.self.{role}_proj" for role in roles)
        return [
            self._layers.dense(x, name).reshape(len(x), _HEADS, -1).swapaxes(0, 1) for name in names
        ]

    def _logits(self, inputs: list[list[int]]) -> np.ndarray:
        """The inputs lie end to end, with no padding; only attention takes them one by one."""
        net, starts = self._layers, np.cumsum([0, *map(len, inputs)])
        x = net.norm(np.array([self._vector(p) for each in inputs for p in each]), "embeddings")
        for n in range(_LAYERS):
            layer, roles = f"encoder.layer.{n}", self._project(x, n, "query", "key", "value")
            seen = np.concatenate(
                [
                    _attend(*(r[:, i:j] for r in roles), *self._distances[n])
                    for i, j in pairwise(starts)
                ]
            )
            x += net.dense(seen, f"{layer}.attention.output.dense")
            if n == _LAYERS - 1:
                x = x[starts[:-1]]  # the verdict is read off each input's first piece
            x = net.feed_forward(net.norm(x, f"{layer}.attention.output"), layer)
        return net.dense(gelu(net.dense(x, "pooler.dense")), "classifier")


def _batches(pairs: Sequence[tuple[list[int], list[int]]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for count, (first, second) in enumerate(pairs, 1):
        batch.append([_CLS, *first, _SEP, *second, _SEP])
        if count == len(pairs) or sum(map(len, batch)) > _BATCH:
            yield batch
            batch = []


def _bucket(distance: np.ndarray) -> np.ndarray:
    """Near distances count exactly, and far ones on a log scale."""
    near, far = _BUCKETS // 2, np.maximum(abs(distance), 1)
    scaled = np.ceil(np.log(far / near) / np.log((2 * _BUCKETS - 1) / near) * (near - 1)) + near
    return np.where(far <= near, distance, np.sign(distance) * scaled).astype(int)


def _attend(*parts: np.ndarray) -> np.ndarray:
    """Content meets content, content meets distance, and distance meets content."""
    query, key, value, distance_query, distance_key = parts
    n = query.shape[1]

    def by_place(content: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """From piece i against each distance, to i against each piece j: a shift of every row."""
        wide = (content @ distances.swapaxes(1, 2)).reshape(_HEADS, -1)
        return wide[:, n - 1 : n - 1 + n * (2 * n - 1)].reshape(_HEADS, n, -1)[:, :, :n]

    scores = query @ key.swapaxes(1, 2)
    scores += by_place(query, distance_key[:, _BUCKETS - n : _BUCKETS + n][:, ::-1].copy())
    scores += by_place(key, distance_query[:, _BUCKETS - n + 1 : _BUCKETS + n + 1]).swapaxes(1, 2)
    scores -= scores.max(axis=2, keepdims=True)
    scores *= (3 * _WIDTH / _HEADS) ** -0.5
    np.exp(scores, out=scores)
    return (scores @ value / scores.sum(axis=2, keepdims=True)).swapaxes(0, 1).reshape(n, _WIDTH)


_load = once(maxsize=1)(lambda _named_folder: Judge())


def judge() -> Judge:
    """The one shared model. At first use it is loaded, and downloaded if need be."""
    return _load(ENTAILMENT.named_folder())
