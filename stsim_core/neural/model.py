"""The models: their sizes, where their files are and how they get there.

Only `fetch` uses the network.
"""

import hashlib
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from stsim_core.base.errors import StsimError

TOKENIZER = "tokenizer.json"
HOW_TO_INSTALL = (
    'This needs the sentence encoder: run pip install ".[neural]" in your clone of stsim.'
    if sys.version_info < (3, 15)
    else "This needs the sentence encoder, whose library onnxruntime has no build for this Python: "
    'on Python 3.14 or older, run pip install ".[neural]" in your clone of stsim.'
)

# onnxruntime, the hub's library and its hf-xet all report home by default. Each reads its variable
# once, as it loads, so these are set before anything here or in a worker can import them.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", HF_XET_TELEMETRY_ENABLED="0"
)


def installed() -> bool:
    """Whether the libraries of the `neural` extra are present."""
    return all(find_spec(name) for name in ("onnxruntime", "tokenizers", "huggingface_hub"))


@dataclass(frozen=True, kw_only=True)
class Download:
    """A tokenizer and weights on the Hugging Face hub."""

    name: str  # as `stsim download` takes it
    title: str  # as it reads after "This needs"
    repository: str
    revision: str  # pinned, because the committed parameters fit these weights only
    weights: str
    sha256: tuple[str, str]  # of the tokenizer and the weights
    megabytes: int
    variable: str  # of the environment: it names a folder that replaces the hub altogether

    @property
    def _files(self) -> Mapping[str, str]:
        return dict(zip((TOKENIZER, self.weights), self.sha256, strict=True))

    @property
    def _wanted(self) -> str:
        return f"{TOKENIZER} and {self.weights} from {self.repository}"

    def named_folder(self) -> Path | None:
        name = os.environ.get(self.variable)
        return Path(name).expanduser() if name else None

    def _on_disk(self) -> Path | None:
        folder = self.named_folder()
        if folder is None:
            from huggingface_hub import try_to_load_from_cache

            cached = try_to_load_from_cache(self.repository, TOKENIZER, revision=self.revision)
            if not isinstance(cached, str):
                return None
            folder = Path(cached).parent
        return folder if all((folder / name).is_file() for name in self._files) else None

    def ready(self) -> bool:
        """Whether it can be used without a download."""
        return installed() and self._on_disk() is not None

    def can_fetch(self) -> bool:
        return installed() and self.named_folder() is None

    def problem(self) -> str | None:
        """Why it is not ready, and what to do, in one line that any visitor may read."""
        if not installed():
            return HOW_TO_INSTALL
        if self._on_disk():
            return None
        if self.named_folder():
            return f"The folder that {self.variable} names must hold {self._wanted}."
        return f"This needs {self.title}. Whoever runs this app can run: stsim download {self.name}"

    def locate(self) -> Path:
        """Its folder, downloaded first if it is not there."""
        return (installed() and self._on_disk()) or self.fetch()

    def checked(self, folder: Path, name: str) -> Path:
        """One of its files, if that is whole: damaged weights would still give scores."""
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == self._files[name]:
                return folder / name
        fix = (
            f"Replace it in the folder that {self.variable} names."
            if self.named_folder()
            else f"Run: stsim download {self.name}"
        )
        raise StsimError(f"The model's {name} is damaged or is not from {self.repository}. {fix}")

    def fetch(self) -> Path:
        """Its folder, once any file that is missing or damaged has been downloaded."""
        found, damaged = installed() and self._on_disk(), False
        if found:
            try:
                return self._whole(found)
            except StsimError:
                if not self.can_fetch():
                    raise
                damaged = True
        if not self.can_fetch():
            raise StsimError(self.problem())
        from huggingface_hub import constants, hf_hub_download

        constants.HF_HUB_DISABLE_TELEMETRY = True  # in case the user's program imported it first
        # The model is public, so the hub need not be told who is asking.
        get = partial(hf_hub_download, self.repository, revision=self.revision, token=False)
        try:
            found = Path(get(TOKENIZER, force_download=damaged)).parent
            get(self.weights, force_download=damaged)
        except Exception as error:  # The hub's HTTP client has errors with no common root.
            raise StsimError(
                f"Could not download the model ({type(error).__name__}): check the connection, or "
                f"set {self.variable} to a folder that holds {self._wanted}."
            ) from error
        return self._whole(found)

    def _whole(self, folder: Path) -> Path:
        for name in self._files:
            self.checked(folder, name)
        return folder


@dataclass(frozen=True, kw_only=True)
class Model(Download):
    """A sentence encoder."""

    dimensions: int
    layers: tuple[int, ...]  # those whose vectors are read, from 1; the last describes the sentence
    markers: tuple[int, int]  # the word pieces that open and close a text
    sense_space: str  # the file, beside this one, of the sense vectors that were fitted to it


SMALL = Model(
    name="model",
    title="the sentence encoder",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    weights="onnx/model.onnx",
    sha256=(
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    ),
    megabytes=91,
    variable="STSIM_MODEL",
    dimensions=384,
    layers=(1, 2, 3, 4, 5, 6),
    markers=(101, 102),
    sense_space="sense_space.npz",
)
LARGE = Model(
    name="large-model",
    title="the large sentence encoder",
    repository="sentence-transformers/all-mpnet-base-v2",
    revision="e8c3b32edf5434bc2275fc9bab85f82640a19130",
    weights="model.safetensors",
    sha256=(
        "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
        "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
    ),
    megabytes=438,
    variable="STSIM_LARGE_MODEL",
    dimensions=768,
    layers=(4, 6, 8, 9, 10, 11, 12),
    markers=(0, 2),
    sense_space="large_sense_space.npz",
)
ENTAILMENT = Download(
    name="entailment-model",
    title="the entailment model",
    repository="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    weights="model.safetensors",
    sha256=(
        "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    ),
    megabytes=292,
    variable="STSIM_ENTAILMENT_MODEL",
)
MODELS: dict[str, Download] = {model.name: model for model in (SMALL, LARGE, ENTAILMENT)}
