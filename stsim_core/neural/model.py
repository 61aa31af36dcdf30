"""Where the model's files are, and how they get there. Only `fetch` uses the network."""

import io
import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from stsim_core.base.errors import StsimError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The committed sense vectors fit these weights, so the revision is pinned.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model.onnx"
_FILES = f"{TOKENIZER} and {WEIGHTS} from {REPOSITORY}"
MEGABYTES = 91
HOW_TO_INSTALL = (
    'This needs the sentence encoder: run pip install ".[neural]" in your clone of stsim.'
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


def fetch(progress: Callable[[int, int], None] | None = None) -> Path:
    """The model's folder, downloaded first if need be.

    `progress` is called with (bytes done, bytes in all); without it the hub draws its own bar.
    """
    if installed() and (folder := _on_disk()):
        return folder
    if not can_fetch():
        raise StsimError(problem())
    from huggingface_hub import hf_hub_download

    try:
        folder = Path(hf_hub_download(REPOSITORY, TOKENIZER, revision=REVISION)).parent
        bar = _reporting_bar(progress) if progress else None
        hf_hub_download(REPOSITORY, WEIGHTS, revision=REVISION, tqdm_class=bar)
    except Exception as error:  # The hub's HTTP client has errors with no common root.
        raise StsimError(
            f"Could not download the model ({type(error).__name__}): check the connection, or "
            f"set STSIM_MODEL to a folder that holds {_FILES}."
        ) from error
    return folder


def _reporting_bar(progress: Callable[[int, int], None]) -> type:
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO(), disable=False)

        def display(self, *_: Any, **__: Any) -> None:
            if self.total:
                progress(int(self.n), int(self.total))

    return Bar
