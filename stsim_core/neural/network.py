"""A model's weights as a function from word pieces to each layer's vectors."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from stsim_core.neural.model import Model
from stsim_core.neural.mpnet import MPNet

# (texts, pieces) of ids -> for each of the model's `layers`, (texts, pieces, dimensions)
Network = Callable[[np.ndarray], Sequence[np.ndarray]]


def _session(graph: bytes) -> Any:
    """An ONNX model, ready to run on the CPU."""
    import onnxruntime

    # For older Windows builds, and a program that imported it before `model` set the variable.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(os.cpu_count() or 1, 4)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.enable_mem_pattern = False  # It would keep a plan for every length of text.
    options.log_severity_level = 4
    loaded = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    # The session keeps the file's bytes only to retry on another provider, and there is none.
    loaded.disable_fallback()
    loaded._model_bytes = None
    return loaded


def load_network(model: Model, weights: Path) -> Network:
    if weights.suffix == ".safetensors":
        return MPNet(weights, model.layers)
    inner = [f"/encoder/layer.{n - 1}/output/LayerNorm/Add_1_output_0" for n in model.layers[:-1]]
    loaded = _session(weights.read_bytes() + b"".join(map(_as_output, inner)))

    def run(ids: np.ndarray) -> Sequence[np.ndarray]:
        unpadded = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return loaded.run([*inner, "last_hidden_state"], {"input_ids": ids, **unpadded})

    return run


def _as_output(name: str) -> bytes:
    """Bytes that, appended to an ONNX file, make an inner tensor one more output.

    The last layer is trained to describe the sentence; earlier ones know more about each word.
    Protobuf merges appended fields, here ModelProto.graph (7), .output (12) and .name (1).
    """
    message = name.encode()
    for field in (1, 12, 7):
        message = bytes([field << 3 | 2, len(message)]) + message
    return message
