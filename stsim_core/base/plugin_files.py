"""The files named by --plugin: their functions are listed in the registries, and follow each save.

Only the command line calls `load`. No page, upload or link can name a file.
"""

import re
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from stsim_core.base.cache import new_edition
from stsim_core.base.errors import PluginError, StsimError
from stsim_core.base.own_function import PluginLimits
from stsim_core.base.plugin_process import (
    FileFunction,
    PluginFile,
    PluginProcess,
    close_processes,
    process_of,
)
from stsim_core.base.registry import OPEN, FunctionName, Registry

T = TypeVar("T")

_RELOAD_SECONDS = 2.0  # how long a page waits for a saved file, before going on without
_numbers = count(1)


@dataclass(frozen=True)
class _Loaded:
    plugin: PluginFile
    functions: Sequence[dict[str, Any]] = ()  # as its process describes them
    stamps: dict[str, object] = field(default_factory=dict)  # of it and its own modules


@dataclass(frozen=True)
class _Listed:
    """All that another process needs to know."""

    number: int = 0
    functions: tuple[tuple[str, FileFunction], ...] = ()  # each under its name in the registry


class Plugins:
    def __init__(self) -> None:
        self.places: Sequence[str] = ()
        self._limits, self._lock = PluginLimits(), threading.RLock()
        self._files: dict[str, _Loaded] = {}
        self._listed = _Listed()

    def load(self, places: Sequence[str], limits: PluginLimits) -> None:
        """These files, or the files of these folders, in place of any before."""
        for place in places:
            if not (Path(place).exists() and _files_in([place])):
                what = "has no Python files" if Path(place).is_dir() else "does not exist"
                raise StsimError(f"The plug-in {place} {what}. Name a .py file, or their folder.")
        close_processes()
        self.places, self._limits = [str(Path(place).absolute()) for place in places], limits
        self._list({})
        for saved in self._saved():
            self._read(saved, process_of(saved.plugin))

    def refresh(self) -> None:
        """Take in any saves. From now on no result of the earlier code is served."""

        def read(files: list[_Loaded]) -> None:
            for saved in files:
                self._read(saved, process := PluginProcess(saved.plugin))
                process.close()  # a worker starts its own

        if self.places and (files := self._saved()):
            reading = threading.Thread(target=read, args=[files], daemon=True)
            reading.start()
            reading.join(_RELOAD_SECONDS)

    def problems(self) -> list[str]:
        return [plugin.problem for plugin in self._submissions() if plugin.problem]

    def _submissions(self) -> list[PluginFile]:
        """A file that marks nothing and that another imports is only that one's helper."""
        files = self._files.items()
        imported = {used for path, each in files for used in each.stamps if used != path}
        return [each.plugin for path, each in files if each.functions or path not in imported]

    def renamed(self) -> list[str]:
        """A sentence for each function whose name was a built-in's."""
        return [
            f"{own.name} is a built-in {own.kind}, so that of {own.label} is called {name}."
            for name, own in self._listed.functions
            if _is_built_in(own)
        ]

    def submitted(self, registry: Registry[Any]) -> list[str]:
        """Every file's functions of this kind. For a file with none, a name that fails with why."""
        names: list[str] = []
        for plugin in self._submissions():
            listed = (pair for pair in self._listed.functions if pair[1].kind == registry.kind)
            why = replace(
                plugin, problem=plugin.problem or f"{plugin.label} has no {registry.kind}."
            )
            stand_in = FileFunction(name=why.label, label=why.label, kind=registry.kind, plugin=why)
            found = [name for name, own in listed if own.plugin == plugin]
            names += found or [FunctionName.of(plugin.label, stand_in)]
        return names

    def along_with(self, task: Callable[[], T]) -> Callable[[], T]:
        """The task for a worker, which then first lists the same functions."""
        return partial(_knowing, self._listed, task) if self._listed.number else task

    def adopt(self, listed: _Listed) -> None:
        with self._lock:
            if listed.number <= self._listed.number:
                return
            before, self._listed = self._listed, listed  # first, so that no worker lags behind
            for kind, registry in OPEN.items():
                gone = {name for name, own in before.functions if own.kind == kind}
                new = {n: registry.wrap(n, own) for n, own in listed.functions if own.kind == kind}
                # In one step, as other threads are reading.
                registry.rows = {n: row for n, row in registry.rows.items() if n not in gone} | new
            new_edition()

    def _saved(self) -> list[_Loaded]:
        """Give each new or changed file a new version. It keeps its names until it is read."""
        with self._lock:
            files, saved = {}, []
            for path, label in _labels(_files_in(self.places)).items():
                old = self._files.get(path)
                stamps = _stamps(old.stamps if old else [path])
                if not old or old.stamps != stamps or old.plugin.label != label:
                    plugin = PluginFile(path, label, self._limits, next(_numbers))
                    saved.append(old := _Loaded(plugin, old.functions if old else (), stamps))
                files[path] = old
            if files != self._files:
                self._list(files)
            return saved

    def _read(self, saved: _Loaded, process: PluginProcess) -> None:
        plugin = saved.plugin
        try:
            if not (functions := process.load()):
                marks = "@stsim.measure or @stsim.sense_method"
                raise PluginError(f"{plugin.label} marks no function. Put {marks} above one.")
            read = replace(saved, functions=functions)
        except PluginError as error:
            read = replace(saved, plugin=replace(plugin, problem=str(error)))
        with self._lock:
            if self._files.get(plugin.path) is saved:  # and not saved again meanwhile
                read = replace(read, stamps=_stamps(process.uses) | saved.stamps)
                if read.plugin == plugin and read.functions == saved.functions:
                    self._files[plugin.path] = read  # nothing for a page to draw again
                else:
                    self._list(self._files | {plugin.path: read})

    def _list(self, files: dict[str, _Loaded]) -> None:
        """A name that is not one function's alone has its file in front: ana.my_lesk."""
        self._files = files
        found = [
            FileFunction(**about, plugin=each.plugin)
            for each in files.values()
            for about in each.functions
        ]
        uses, named = Counter((own.kind, own.name) for own in found), {}
        for own in found:
            name = own.name
            if uses[own.kind, name] > 1 or _is_built_in(own):
                name = f"{own.plugin.label.removesuffix('.py')}.{name}"
            elif len(files) > 1 and own.plugin.label != f"{name}.py":
                own = replace(own, among_files=True)
            name = re.sub(r"[^\w.-]+", "-", name)  # URLs and lists use : and ,
            while (own.kind, name) in named:
                name += "_"
            named[own.kind, name] = name, own
        self.adopt(_Listed(next(_numbers), tuple(named.values())))


PLUGINS = Plugins()
submitted = PLUGINS.submitted


def _knowing(listed: _Listed, task: Callable[[], T]) -> T:
    PLUGINS.adopt(listed)
    return task()


def _is_built_in(own: FileFunction) -> bool:
    row = OPEN[own.kind].rows.get(own.name)
    return row is not None and not isinstance(getattr(row, "own", None), FileFunction)


def _files_in(places: Iterable[str]) -> list[str]:
    """A folder's Python files or, if it has none, those of the folders in it."""
    files: list[Path] = []
    for place in map(Path, places):
        inside = sorted(place.glob("[!._]*.py")) or sorted(place.glob("[!._]*/[!._]*.py"))
        files += inside if place.is_dir() else [place]
    return list(dict.fromkeys(str(file.resolve()) for file in files))


def _labels(paths: Iterable[str]) -> dict[str, str]:
    """Each file's name, after its folder's where another file has that name too."""
    uses = Counter(Path(path).name for path in paths)
    return {p: "/".join(Path(p).parts[-1 if uses[Path(p).name] == 1 else -2 :]) for p in paths}


def _stamps(paths: Iterable[str]) -> dict[str, object]:
    stamps: dict[str, object] = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError):
            status = Path(path).stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return stamps
