"""MPNet (Song et al. 2020) on numpy, straight from its makers' weights."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from stsim_core.neural.layers import Layers

_HEADS, _FIRST_POSITION = 12, 2


class MPNet:
    """A `Network` that gives the layers of these numbers."""

    def __init__(self, file: Path, wanted: Sequence[int]) -> None:
        self._layers, self._wanted = Layers(file, epsilon=1e-5), wanted

    def __call__(self, ids: np.ndarray) -> list[np.ndarray]:
        states = enumerate(self._states(ids), 1)
        return [x.reshape(*ids.shape, -1) for number, x in states if number in self._wanted]

    def _states(self, ids: np.ndarray) -> Iterator[np.ndarray]:
        """After each layer: a row for each word piece, with the texts end to end."""
        layers, weights, places = self._layers, self._layers.weights, np.arange(ids.shape[1])
        x = weights["embeddings.word_embeddings.weight"][ids]
        x += weights["embeddings.position_embeddings.weight"][_FIRST_POSITION + places]
        x = layers.norm(x.reshape(ids.size, -1), "embeddings")
        buckets = _bucket(places - places[:, None])
        bias = weights["encoder.relative_attention_bias.weight"].T[:, buckets]
        for layer in (f"encoder.layer.{n}" for n in range(max(self._wanted))):
            query, key, value = (
                layers.dense(x, f"{layer}.attention.attn.{role}")
                .reshape(*ids.shape, _HEADS, -1)
                .swapaxes(1, 2)
                for role in "qkv"
            )
            scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5 + bias
            odds = np.exp(scores - scores.max(axis=3, keepdims=True))
            seen = (odds @ value / odds.sum(axis=3, keepdims=True)).swapaxes(1, 2).reshape(x.shape)
            x = x + layers.dense(seen, f"{layer}.attention.attn.o")
            x = layers.feed_forward(layers.norm(x, f"{layer}.attention"), layer)
            yield x


def _bucket(distance: np.ndarray) -> np.ndarray:
    """16 to the left and 16 to the right: near distances exactly, and far ones on a log scale."""
    far = abs(distance)
    scaled = np.minimum(2 + 2 * np.log2(np.maximum(far, 1)), 15).astype(int)
    return np.where(far < 8, far, scaled) + 16 * (distance > 0)
