"""A process that does work for the server, so that no work holds up a visitor's click.

A thread would not do: it takes the interpreter's lock from the threads that answer clicks. Nor
would `multiprocessing`, whose children run Streamlit's script again.
"""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO

import psutil

from stsim_core.base.errors import StsimError

THREADS = 6  # the runner decides how many of them are used
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # One heap, and large arrays outside it, so that glibc hands back what loading leaves behind.
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": "2000000",
    "MALLOC_TRIM_THRESHOLD_": "16000000",
}
_LEFT_BEHIND = 20 << 20  # freed memory worth handing back to the system
_STOPPED = "This work stopped early, perhaps for lack of memory. Try a smaller job."


def start(module: str, *arguments: str, environment: Mapping[str, str] | None = None) -> Any:
    """A process that runs the module's `serve`, with a pipe each way."""
    root = str(Path(__file__).parents[2])  # so that it imports this very copy of the package
    code = f"import sys; sys.path.insert(0, {root!r}); import {module} as m; m.serve()"
    return psutil.Popen(
        [sys.executable, "-P", "-c", code, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,  # Ctrl-C is for the parent, which this process follows
        env={**os.environ, **(environment or {})},
    )


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """How `serve` begins. From here on, whatever is printed goes to standard error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no process groups of this kind
    if sys.platform != "win32":
        os.nice(5)
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


class Worker:
    """Texts travel by pipe, never by disk. The process ends with its parent."""

    def __init__(self) -> None:
        self._process = start(__name__, environment=_ENVIRONMENT)
        self._numbers, self._writing = count(), threading.Lock()
        self._answers: dict[int, Future[bytes]] = {}
        self.alive = True
        threading.Thread(target=self._listen, daemon=True).start()

    def call(self, task: Callable[[], Any]) -> tuple[Any, int]:
        """`task()`, and its result's size in bytes. The task must pickle, as a `partial` does."""
        message, answer = pickle.dumps(task), Future[bytes]()
        with self._writing:
            if not self.alive:
                raise StsimError(_STOPPED)
            self._answers[number := next(self._numbers)] = answer
            with suppress(OSError):  # it has just died, which `_listen` reports
                pickle.dump((number, message), self._process.stdin)
                self._process.stdin.flush()
        result = pickle.loads(answer.result())
        if isinstance(result, Exception):
            raise result
        return result, len(answer.result())

    @property
    def megabytes(self) -> float:
        with suppress(psutil.Error):
            return self.alive * self._process.memory_info().rss / 2**20
        return 0

    def stop(self) -> None:
        self.alive = False
        with suppress(psutil.Error):
            self._process.kill()

    def _listen(self) -> None:
        with suppress(OSError), self._process, suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, result = pickle.load(self._process.stdout)
                self._answers.pop(number).set_result(result)
        with self._writing:
            self.alive = False
            for answer in self._answers.values():
                answer.set_exception(StsimError(_STOPPED))


def serve() -> None:
    (tasks, pipe), writing = private_pipes(), threading.Lock()
    sys.setswitchinterval(0.0005)  # a click beside long work gets its turn soon
    me = psutil.Process()

    def answer(number: int, message: bytes) -> None:
        before = me.memory_info().rss
        try:
            result = pickle.dumps(pickle.loads(message)())
        except StsimError as error:
            result = pickle.dumps(error)
        except Exception:  # a fault of ours, for the server's log
            result = pickle.dumps(RuntimeError(traceback.format_exc()))
        if me.memory_info().rss - before > _LEFT_BEHIND:
            with suppress(AttributeError, OSError, TypeError):  # only glibc hoards so, or has this
                ctypes.CDLL(None).malloc_trim(0)
        with writing:
            pickle.dump((number, result), pipe)
            pipe.flush()

    threads = ThreadPoolExecutor(THREADS)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            threads.submit(answer, *pickle.load(tasks))
    for child in me.children(recursive=True):  # a plug-in that is stuck in C notices nothing
        with suppress(psutil.Error):
            child.kill()
    os._exit(0)  # without waiting for work that nobody wants
