"""Each plug-in file in a process of its own, which is ended if it takes too long or grows too big.

That contains accidents. It is no sandbox: the file can do whatever its user can.
"""

import json
import os
import pickle
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

import psutil
from cachetools import TTLCache

from stsim_core.base.errors import PluginError
from stsim_core.base.own_function import Call, OwnFunction, PluginLimits
from stsim_core.base.worker import start

LOAD_SECONDS = 60.0  # importing a large model is slow
_POLL_SECONDS = 0.03
_MOST_PROCESSES = 8


@dataclass(frozen=True)
class PluginFile:
    path: str
    label: str
    limits: PluginLimits
    version: int  # higher after each save
    problem: str = ""  # why it does not load


@dataclass(frozen=True, kw_only=True)
class FileFunction(OwnFunction):
    kind: str
    plugin: PluginFile

    def answers(self, calls: Sequence[Call]) -> list[Any]:
        if self.plugin.problem:
            raise PluginError(self.plugin.problem)
        return process_of(self.plugin).answers(self, calls)


class _Ended(Exception):
    """What became of the process, and the traceback that it left."""

    def line(self, file: str) -> int:
        spelled = re.escape(file.encode("ascii", "backslashreplace").decode())
        found = re.search(rf'File "{spelled}", line (\d+)', self.args[1])  # the latest call first
        return int(found[1]) if found else 0


class PluginProcess:
    """It starts when it is needed, and again after an accident."""

    def __init__(self, plugin: PluginFile) -> None:
        self.plugin, self.turn = plugin, threading.RLock()
        self.uses: list[str] = []  # the modules of its own that the file imports
        self._process: Any = None
        self._due, self._late = inf, ""  # when the reply is due, and what to say if it is late
        self._why = ""  # why the watcher ended it
        self._spent: dict[FileFunction, float] = {}
        # So that nobody waits twice for the same input to hang.
        self._fatal: TTLCache[tuple[FileFunction, Call], str] = TTLCache(200, 300)

    def load(self) -> list[dict[str, Any]]:
        """Run the file afresh, and describe its functions."""
        plugin, limits = self.plugin, self.plugin.limits
        seconds = min(max(LOAD_SECONDS, limits.call), limits.total)
        with self.turn:
            self.close()
            self._process = start("stsim_core.base.plugin_host", plugin.path, plugin.label)
            try:
                with self._watched():
                    said = self._reply(seconds, f"was still running after {seconds:g} s")
            except _Ended as ended:
                said = {"problem": ended.args[0], "line": ended.line(plugin.path)}
            self.uses = said.get("uses", [])
            if "problem" in said:
                self.close()
                where = f"line {said['line']}" if said["line"] else "it"
                what = said["problem"].rstrip(".")
                raise PluginError(f"{plugin.label} did not load: {where} {what}.")
            return list(said["functions"])

    def answers(self, own: FileFunction, calls: Sequence[Call]) -> list[Any]:
        found: list[Any] = []
        with self.turn:
            for call in calls if self._fatal else ():
                if message := self._fatal.get((own, call)):
                    raise PluginError(message)
            if not self._process:
                self.load()
            limits, began = self.plugin.limits, monotonic() - self._spent.get(own, 0)
            hung = limits.call, f"gave no answer within {limits.call:g} s (--call-limit)"
            slow = f"ran past its {limits.total:g} s (--time-limit)"
            try:
                with self._watched():
                    with suppress(OSError):  # it has died, which the reply shows
                        pickle.dump((own.kind, own.name, calls), self._process.stdin)
                        self._process.stdin.flush()
                    while len(found) < len(calls):
                        left = began + limits.total - monotonic()
                        if "failure" in (said := self._reply(*min(hung, (left, slow)))):
                            raise PluginError(said["failure"])
                        found.append(said["answer"])
            except _Ended as ended:
                call = calls[len(found)]
                error = own.failure(ended.args[0], call, ended.line(own.file))
                self._fatal[own, call] = str(error)
                raise error from None
            finally:
                self._spent[own] = monotonic() - began
        return found

    def _reply(self, seconds: float, late: str) -> dict[str, Any]:
        self._due, self._late = monotonic() + seconds, late
        left_behind = b""
        for line in self._process.stdout:
            if line.startswith(b"{") and not self._why:
                with suppress(ValueError):  # cut short
                    return dict(json.loads(line))
            left_behind += line
        self.kill()
        status = self._process.wait()
        ending = f"crashed Python ({signal.strsignal(-status)})" if status < 0 else ""
        why = self._why or ending or f"ended Python with status {status}"
        raise _Ended(why, left_behind.decode("ascii", "replace"))

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """From another thread, as reading blocks. A process left in mid-answer is closed."""
        self._due, self._why, done = inf, "", threading.Event()
        watcher = threading.Thread(target=self._watch, args=[self._process, done], daemon=True)
        watcher.start()
        sound = False
        try:
            yield
            sound = True
        except PluginError:
            sound = True
            raise
        finally:
            done.set()
            watcher.join()
            if self._why or not sound:
                self.close()

    def _watch(self, process: Any, done: threading.Event) -> None:
        most = self.plugin.limits.megabytes
        with suppress(psutil.Error):
            while not self._why:
                if done.wait(_POLL_SECONDS):
                    return
                if process.status() == psutil.STATUS_ZOMBIE:  # a child of its own holds the pipe
                    break
                if process.memory_info().rss > most * 2**20:
                    self._why = f"used more than {most:,g} MB (--memory-limit)"
                elif monotonic() > self._due:
                    self._why = self._late
            process.terminate()
            done.wait(0.5)
        self.kill()

    def kill(self) -> None:
        """With whatever processes it started. Any thread may call this."""
        if (process := self._process) and process.returncode is None:
            with suppress(psutil.Error, OSError):
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)
                process.kill()

    def close(self) -> None:
        self.kill()
        with self.turn:
            if self._process:
                with suppress(OSError), self._process:  # which closes its pipes and reaps it
                    self._process = None


_processes: dict[str, PluginProcess] = {}  # by path; the latest used comes last
_lock = threading.Lock()


def process_of(plugin: PluginFile) -> PluginProcess:
    with _lock:
        held = _processes.pop(plugin.path, None)
        process = held if held and held.plugin.version >= plugin.version else PluginProcess(plugin)
        _processes[plugin.path] = process
        spare = list(_processes.values())[:-_MOST_PROCESSES]
    if held and held is not process:
        held.close()
    for other in spare:
        if other.turn.acquire(blocking=False):
            other.close()
            other.turn.release()
    return process


def close_processes() -> None:
    with _lock:
        while _processes:
            _processes.popitem()[1].close()
