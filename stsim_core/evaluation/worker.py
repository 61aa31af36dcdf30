"""Score pairs in a process of their own, so that a long job never holds up a visitor's click.

A thread would not do: it takes the interpreter's lock from the threads that answer clicks.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from stsim_core.batches import Progress
from stsim_core.errors import StsimError
from stsim_core.evaluation.systems import Scores, System, score_systems
from stsim_core.settings import Settings

if TYPE_CHECKING:
    import pandas as pd


def score_apart(
    pairs: pd.DataFrame, wanted: Sequence[System], settings: Settings, progress: Progress
) -> Scores:
    """As `score_systems`. The texts travel by pipe; if `progress` raises, the process ends."""
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],  # so that it imports this very copy of the package
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    ) as process:
        assert process.stdin and process.stdout
        try:
            pickle.dump((pairs, wanted, settings), process.stdin)
            process.stdin.close()
            while isinstance(message := pickle.load(process.stdout), tuple):
                progress(*message)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
            raise StsimError(
                "Scoring stopped early, perhaps for lack of memory. Try fewer pairs or measures."
            ) from error
        finally:
            process.kill()
    if isinstance(message, StsimError):
        raise message
    return message


def _serve() -> None:
    """Answer with (done, total) after each batch, and then the scores or the user's error."""
    if sys.platform != "win32":
        os.nice(10)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    pairs, wanted, settings = pickle.load(sys.stdin.buffer)
    try:
        send(score_systems(pairs, wanted, settings, lambda done, total: send((done, total))))
    except StsimError as error:
        send(error)


if __name__ == "__main__":
    _serve()
