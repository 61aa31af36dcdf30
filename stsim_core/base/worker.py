"""Run a job in a process of its own, so that a long job never holds up a visitor's click.

A thread would not do: it takes the interpreter's lock from the threads that answer clicks.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stsim_core.base.batches import Progress
from stsim_core.base.errors import StsimError

Task = Callable[[Progress], dict[Any, Any]]  # a partial of a module's function, so that it pickles


def run_apart(task: Task, progress: Progress) -> dict[Any, Any]:
    """As `task(progress)`. The texts travel by pipe; if `progress` raises, the process ends."""
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[2],  # so that it imports this very copy of the package
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    ) as process:
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.close()
            while isinstance(message := pickle.load(process.stdout), tuple):
                progress(*message)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
            raise StsimError(
                "Scoring stopped early, perhaps for lack of memory. Try a smaller job."
            ) from error
        finally:
            process.kill()
    if isinstance(message, StsimError):
        raise message
    return message


def _serve() -> None:
    """Answer with (done, total) after each batch, and then the result or the user's error."""
    if sys.platform != "win32":
        os.nice(10)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(message: object) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    task = pickle.load(sys.stdin.buffer)
    try:
        send(task(lambda done, total: send((done, total))))
    except StsimError as error:
        send(error)


if __name__ == "__main__":
    _serve()
