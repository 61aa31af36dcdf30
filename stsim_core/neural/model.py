"""Where the model's files are, and how they get there. Only `fetch` uses the network."""

import hashlib
import os
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from stsim_core.base.errors import StsimError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The committed sense vectors fit these weights, so the revision is pinned.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model.onnx"
_SHA256 = {
    TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    WEIGHTS: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
}
_FILES = f"{TOKENIZER} and {WEIGHTS} from {REPOSITORY}"
MEGABYTES = 91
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


def named_folder() -> Path | None:
    """The folder that STSIM_MODEL names, which replaces the hub altogether."""
    name = os.environ.get("STSIM_MODEL")
    return Path(name).expanduser() if name else None


def _on_disk() -> Path | None:
    folder = named_folder()
    if folder is None:
        from huggingface_hub import try_to_load_from_cache

        cached = try_to_load_from_cache(REPOSITORY, TOKENIZER, revision=REVISION)
        if not isinstance(cached, str):
            return None
        folder = Path(cached).parent
    return folder if all((folder / name).is_file() for name in (TOKENIZER, WEIGHTS)) else None


def ready() -> bool:
    """Whether the encoder can be used without a download."""
    return installed() and _on_disk() is not None


def can_fetch() -> bool:
    return installed() and named_folder() is None


def problem() -> str | None:
    """Why the encoder is not ready, and what to do, in one line that any visitor may read."""
    if not installed():
        return HOW_TO_INSTALL
    if _on_disk():
        return None
    if named_folder():
        return f"The folder that STSIM_MODEL names must hold {_FILES}."
    return "This needs the sentence encoder. Whoever runs this app can run: stsim download model"


def locate() -> Path:
    """The model's folder, downloaded first if it is not there."""
    return (installed() and _on_disk()) or fetch()


def read(folder: Path, name: str) -> bytes:
    """One of the model's files, checked, because damaged weights still give scores."""
    data = (folder / name).read_bytes()
    if hashlib.sha256(data).hexdigest() != _SHA256[name]:
        fix = (
            "Replace it in the folder that STSIM_MODEL names."
            if named_folder()
            else "Run: stsim download model"
        )
        raise StsimError(f"The model's {name} is damaged or is not from {REPOSITORY}. {fix}")
    return data


def fetch() -> Path:
    """The model's folder, once any file that is missing or damaged has been downloaded."""
    found, damaged = installed() and _on_disk(), False
    if found:
        try:
            return _checked(found)
        except StsimError:
            if not can_fetch():
                raise
            damaged = True
    if not can_fetch():
        raise StsimError(problem())
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True  # in case the user's program imported it before us
    # The model is public, so the hub need not be told who is asking.
    get = partial(
        hf_hub_download, REPOSITORY, revision=REVISION, token=False, force_download=damaged
    )
    try:
        found = Path(get(TOKENIZER)).parent
        get(WEIGHTS)
    except Exception as error:  # The hub's HTTP client has errors with no common root.
        raise StsimError(
            f"Could not download the model ({type(error).__name__}): check the connection, or "
            f"set STSIM_MODEL to a folder that holds {_FILES}."
        ) from error
    return _checked(found)


def _checked(folder: Path) -> Path:
    for name in _SHA256:
        read(folder, name)
    return folder
