"""The parts of a transformer on numpy, for models whose weights come as a safetensors file."""

import json
from pathlib import Path

import numpy as np


class Layers:
    """The file's float32 tensors by name. They are mapped, so only those in use take memory."""

    def __init__(self, file: Path, epsilon: float, prefix: str = "") -> None:
        data = np.asarray(np.memmap(file, mode="r"))
        start = 8 + int(data[:8].view("<u8")[0])
        listed = json.loads(data[8:start].tobytes())
        floats = {k.removeprefix(prefix): v for k, v in listed.items() if v.get("dtype") == "F32"}
        self.offsets = {name: start + at["data_offsets"][0] for name, at in floats.items()}
        self.weights = {
            name: data[start:][slice(*at["data_offsets"])].view("<f4").reshape(at["shape"])
            for name, at in floats.items()
        }
        self._epsilon = epsilon

    def dense(self, x: np.ndarray, name: str) -> np.ndarray:
        y = x @ self.weights[f"{name}.weight"].T
        y += self.weights[f"{name}.bias"]
        return y

    def norm(self, x: np.ndarray, name: str) -> np.ndarray:
        x = x - x.mean(axis=1, keepdims=True)
        x /= np.sqrt(np.einsum("ij,ij->i", x, x) / x.shape[1] + self._epsilon)[:, None]
        x *= self.weights[f"{name}.LayerNorm.weight"]
        x += self.weights[f"{name}.LayerNorm.bias"]
        return x

    def feed_forward(self, x: np.ndarray, layer: str) -> np.ndarray:
        """The half of a layer that follows attention."""
        inner = gelu(self.dense(x, f"{layer}.intermediate.dense"))
        return self.norm(x + self.dense(inner, f"{layer}.output.dense"), f"{layer}.output")


def gelu(x: np.ndarray) -> np.ndarray:
    """By tanh, which is within 0.001 of the error function's form and many times faster."""
    y = x * x
    y *= 0.0356774
    y += 0.7978846
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y
