"""Fetch a public corpus into the data folder. Only ever called because someone asked."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stsim_core.base.errors import StsimError
from stsim_core.corpora.catalogue import PublicCorpus

_TIMEOUT_SECONDS = 30
_one_at_a_time = threading.Lock()


def download(
    corpus: PublicCorpus, progress: Callable[[float], object] = lambda share: None
) -> Path:
    """Fetch the files that are missing or damaged, reporting the share done, and give the folder.

    A file takes its name only once its checksum is right, so a failure leaves nothing half-done.
    """
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    for done, (remote, checksum) in enumerate(corpus.files.items()):
        name, bar = Path(remote).name, _Bar(progress, done, len(corpus.files))
        fetch = pooch.HTTPDownloader(progressbar=bar, chunk_size=2**16, timeout=_TIMEOUT_SECONDS)
        try:
            with _one_at_a_time:
                pooch.retrieve(corpus.url + remote, checksum, name, corpus.folder, downloader=fetch)
        except requests.RequestException as error:
            raise StsimError(
                f"Could not download {corpus.url + remote}: {_cause(error)}. "
                f"Try again, or save that file in {corpus.folder} yourself."
            ) from error
        except ValueError as error:
            raise StsimError(
                f"{name} arrived cut off or altered (its checksum is wrong) and was not kept. "
                "Try again, on another network if this one needs a log-in."
            ) from error
        except OSError as error:
            raise StsimError(
                f"Cannot write to {corpus.folder}. Set STSIM_DATA to a writable folder."
            ) from error
        progress((done + 1) / len(corpus.files))
    return corpus.folder


def _cause(error: Exception) -> str:
    response = getattr(error, "response", None)
    if response is not None:
        return f"the server answered {response.status_code}"
    return "the connection failed or was cut off"


@dataclass
class _Bar:
    """One file's share of the progress, in the shape of the tqdm bar that pooch expects."""

    progress: Callable[[float], object]
    files_done: int
    files: int
    total: int = 0
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        share = min(self.received / self.total, 1) if self.total else 0
        self.progress((self.files_done + share) / self.files)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass
