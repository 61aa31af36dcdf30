"""Fetch a public corpus into the data folder. Only ever called because someone asked."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stsim_core.base.errors import StsimError
from stsim_core.corpora.catalogue import PublicCorpus

_TIMEOUT_SECONDS = 30
_PAUSES = (0, 1, 3)  # seconds before each round of a corpus's addresses
_one_at_a_time = threading.Lock()


def download(
    corpus: PublicCorpus, progress: Callable[[float], object] = lambda share: None
) -> Path:
    """Fetch the files that are missing or damaged, reporting the share done, and give the folder.

    A file takes its name only once its checksum is right, so a failure leaves nothing half-done.
    """
    for done, remote in enumerate(corpus.files):
        with _one_at_a_time:
            _fetch(corpus, remote, _Bar(progress, done, len(corpus.files)))
        progress((done + 1) / len(corpus.files))
    return corpus.folder


def _fetch(corpus: PublicCorpus, remote: str, bar: "_Bar") -> None:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    get = pooch.HTTPDownloader(progressbar=bar, chunk_size=2**16, timeout=_TIMEOUT_SECONDS)
    causes = {}
    for pause in _PAUSES:
        time.sleep(pause)
        for url in (address + remote for address in (corpus.url, *corpus.mirrors)):
            bar.reset()
            try:
                pooch.retrieve(
                    url, corpus.files[remote], Path(remote).name, corpus.folder, downloader=get
                )
                return
            except requests.RequestException as error:
                causes[url] = "the connection failed or was cut off"
                if error.response is not None:
                    causes[url] = f"the server answered {error.response.status_code}"
            except ValueError:
                causes[url] = "its checksum was wrong, as on a network that wants a log-in"
            except OSError as error:
                raise StsimError(
                    f"Cannot write to {corpus.folder}. Set STSIM_DATA to a writable folder."
                ) from error
    tried = ", or ".join(f"{url} ({cause})" for url, cause in causes.items())
    raise StsimError(
        f"Could not download {tried}. Try again, or save that file in {corpus.folder} yourself."
    )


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
