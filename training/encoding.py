"""Uses of words as an encoder's vectors, kept in files because encoding takes longer than fitting.

PyTorch runs the makers' weights in bfloat16, several times faster than the product's float32.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel

from stsim_core.neural import LARGE, SMALL, Encoder, Model
from stsim_core.neural.sense_space import features
from training.uses import Use

WEIGHTS = {
    SMALL: ("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    LARGE: (LARGE.repository, LARGE.revision),
}


@cache
def fast_encoder(model: Model) -> Encoder:
    repository, revision = WEIGHTS[model]
    network = AutoModel.from_pretrained(
        repository, revision=revision, dtype=torch.bfloat16, attn_implementation="eager"
    )

    @torch.inference_mode()
    def run(ids: np.ndarray) -> list[np.ndarray]:
        states = network(torch.from_numpy(ids), output_hidden_states=True).hidden_states
        return [states[layer].float().numpy() for layer in model.layers]

    return Encoder(model, run, batch=1024)


def encoded(uses: Sequence[Use], model: Model, folder: Path, name: str) -> np.ndarray:
    """(uses, layers + 1, dimensions), as `features` gives them."""
    file = folder / f"{model.name}-{name}.npy"
    if not file.exists():
        encoder, rows = fast_encoder(model), dict[str, list[int]]()
        for row, use in enumerate(uses):
            rows.setdefault(use.text, []).append(row)
        texts = sorted(rows, key=lambda text: len(encoder.tokenise(text)[0]))
        spans = [[uses[row].span for row in rows[text]] for text in texts]
        found = np.zeros((len(uses), len(model.layers) + 1, model.dimensions), np.float16)
        read = features(encoder, texts, spans)
        for text, vectors in zip(tqdm(texts, file.stem, mininterval=10), read, strict=True):
            found[rows[text]] = vectors
        folder.mkdir(parents=True, exist_ok=True)
        np.save(file, found)
    return np.load(file, mmap_mode="r")
