"""The process in which one plug-in file runs. base/plugin_process.py is the other end.

Calls arrive pickled. Each answer goes back at once as a line of JSON, so the other end knows which
input was being worked on if this process stalls or dies.
"""

import faulthandler
import inspect
import json
import os
import pickle
import signal
import sys
import sysconfig
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import Any

from stsim_core.base.errors import PluginError
from stsim_core.base.own_function import Function, LocalFunction, line_in, raised
from stsim_core.base.registry import OPEN
from stsim_core.base.worker import private_pipes

_PACKAGE = Path(__file__).parents[1]
_FACTS = "name", "file", "line", "doc", "label"


def serve() -> None:
    file, label = sys.argv[1:]
    questions, answers = private_pipes()
    faulthandler.enable(answers)  # says on which line it crashed ...
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, answers, chain=True)  # ... or was stopped
    asked: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError):
                while True:
                    asked.put(pickle.load(questions))
        finally:
            os._exit(0)  # with its parent, even from an endless loop

    def say(**message: object) -> None:
        answers.write(json.dumps(message).encode() + b"\n")
        answers.flush()

    threading.Thread(target=listen, daemon=True).start()
    try:
        functions = _load(file, label)
    except (Exception, SystemExit) as error:
        frames = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        culprit = error.filename if isinstance(error, SyntaxError) else None
        uses = _own_modules(file, culprit, *frames)
        say(problem=raised(error), line=line_in(file, error), uses=uses)
        return
    listed = [
        {"kind": kind} | {fact: getattr(own, fact) for fact in _FACTS}
        for (kind, _), own in functions.items()
    ]
    say(functions=listed, uses=_own_modules(file))
    while True:
        kind, name, calls = asked.get()
        try:
            if (kind, name) not in functions:
                raise PluginError(f"{label} no longer has a {kind} called {name}.")
            for call in calls:
                say(answer=functions[kind, name].answer(call))
        except PluginError as error:
            say(failure=str(error))


def _load(file: str, label: str) -> dict[tuple[str, str], LocalFunction]:
    """The functions that the file marks or, if none, those with the documented arguments."""
    marked: list[tuple[str, Function]] = []
    for registry in OPEN.values():
        registry.marked = marked
    sys.argv, sys.dont_write_bytecode = [file], True  # bytecode misses two saves in one second
    sys.path.append(str(Path(file).parent))  # last, so that nobody's random.py hides Python's
    module = sys.modules["stsim_plugin"] = ModuleType("stsim_plugin")
    module.__file__ = file
    exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))
    if not marked:
        marked += [
            (registry.kind, function)
            for name, function in inspect.getmembers(module, inspect.isfunction)
            if function.__module__ == module.__name__ and not name.startswith("_")
            for registry in OPEN.values()
            if tuple(inspect.signature(function).parameters) == registry.arguments
        ]
    wrapped = ((kind, LocalFunction.of(function, {file: label})) for kind, function in marked)
    return {(kind, own.name): own for kind, own in wrapped}


def _own_modules(file: str, *others: str | None) -> list[str]:
    """The files from the plug-in's folder that it has imported, whose saving reloads it too."""
    imported = (
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    )
    folder = str(Path(file).parent)
    installed = *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(_PACKAGE) + os.sep
    names = (name for name in [*imported, *others] if isinstance(name, str))
    return [name for name in names if name.startswith(folder) and not name.startswith(installed)]
