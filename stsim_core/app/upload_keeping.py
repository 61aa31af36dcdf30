"""What a visitor has given to a page, kept in the tab's storage and in the server's budget.

The tab says what was given: pasted rows, a file's name and digest (and its content, if small), and
the choices made. The server holds the content and what was read from it while the session lasts.
"""

import json
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from streamlit.runtime.scriptrunner import get_script_run_ctx

from stsim_core.app import browser
from stsim_core.app.upload_budget import BUDGET, UNREAD, Place
from stsim_core.app.upload_reading import Packed, ReadAs, UploadKind, UploadRead, digest, read
from stsim_core.app.waiting import progress_bar
from stsim_core.base.errors import StsimError
from stsim_core.base.runner import RUNNER, Cost, Work

T = TypeVar("T")

PASTED = "the pasted rows"
_IN_TAB = 200_000  # characters of each thing in the tab's storage, which is sent on every run
_TAB_COPIES = 4  # that the server holds of those


@dataclass(eq=False)
class _Held:
    files: tuple[Packed, ...]  # the data, and perhaps its keys
    read_as: ReadAs | None = None
    read: UploadRead[Any] | None = None

    @property
    def ids(self) -> list[str]:
        return [file.digest for file in self.files]


class Given(Generic[T]):
    """One visitor's data of one kind. Only callbacks may change it."""

    def __init__(self, kind: UploadKind[T]) -> None:
        context = get_script_run_ctx()
        self.kind = kind
        self.place: Place = context.session_id if context else "", kind.name

    @property
    def pasted(self) -> str:
        return browser.saved(f"{self.kind.name} pasted")

    @property
    def file(self) -> dict[str, Any]:
        """Empty if there is none. A file goes before pasted rows."""
        return self._saved("file")

    @property
    def name(self) -> str:
        return " with ".join(self.file.get("names", ())) or PASTED * bool(self.pasted.strip())

    @property
    def has_keys(self) -> bool:
        return len(self.file.get("names", ())) > 1

    @property
    def read_as(self) -> ReadAs:
        saved = self._saved("choices")
        with suppress(TypeError):
            if saved.pop("of", None) == self._subject:
                saved |= {name: tuple(v) for name, v in saved.items() if isinstance(v, list)}
                return ReadAs(**saved)
        return ReadAs()

    def choose(self, **changes: Any) -> None:
        self._save("choices", {"of": self._subject, **asdict(replace(self.read_as, **changes))})

    def paste(self, text: str) -> None:
        if len(text) > _IN_TAB:  # and too long to edit in a box
            self.take(PASTED, text.encode(errors="replace"))
            text = ""
        elif not (text.strip() or self.file):
            BUDGET.release(self.place)
        browser.save(f"{self.kind.name} pasted", text)

    def take(self, name: str, data: bytes, *, keys: bool = False) -> None:
        """A new file, or the key file of the present one."""
        first = self._held() if keys else None
        names = [*self.file.get("names", [PASTED])[: bool(first)], name]
        self._keep(names, [*(first.files[:1] if first else ()), Packed.of(data)])

    def add(self, name: str, data: bytes) -> None:
        """One more of several files, in place of any that has its name."""
        files = self._by_name() | {name: Packed.of(data)}
        self._keep(list(files), list(files.values()))

    def remove(self, place: int) -> None:
        """One of several files."""
        gone = self.file.get("names", ())[place : place + 1]
        if files := {name: file for name, file in self._by_name().items() if name not in gone}:
            self._keep(list(files), list(files.values()))
        else:
            self.remove_file()

    def _by_name(self) -> dict[str, Packed]:
        held = self._held()
        return dict(zip(self.file.get("names", ()), held.files if held else (), strict=False))

    def _keep(self, names: list[str], files: list[Packed]) -> None:
        held = self._hold(_Held(tuple(files)))
        small = 4 * sum(len(file.zipped) for file in held.files) <= 3 * _IN_TAB
        content = [b64encode(file.zipped).decode() for file in held.files if small]
        self._save("file", {"names": names, "ids": held.ids, "content": content})

    def prefer_pasted(self) -> None:
        if self.pasted.strip():
            self.remove_file()

    def remove_file(self) -> None:
        if self.file:
            self._save("file", {})
            BUDGET.release(self.place)

    def reading(self) -> UploadRead[T] | None:
        """None if nothing was given, or it is lost. A worker reads it, once for each choice."""
        held, read_as = self._held(), self.read_as
        if held is None:
            return None
        if held.read is None or held.read_as != read_as:
            held.read_as, held.read = read_as, None
            besides = self._besides(held)

            def keep(parts: list[UploadRead[T]]) -> None:
                """Here, as the run that asked may have been overtaken by a click."""
                if held.read_as == read_as:
                    BUDGET.resize(self.place, held, besides + parts[0].size)
                    held.read = parts[0]

            seconds = sum(self.kind.pace * file.size / 2**20 for file in held.files)
            task = partial(read, self.kind, held.files, read_as)
            cost = Cost.about(seconds, heavy=True, megabytes=300 * any(f.bulky for f in held.files))
            with progress_bar() as waiting:
                RUNNER.run(Work((held, read_as), cost, lambda _: task, keep, kept=False), waiting)
        return held.read

    @property
    def _subject(self) -> str:
        """What the choices were made for. Pasted rows stay the same data when a row is added."""
        return str(self.file.get("ids", [digest(self.pasted.strip().partition("\n")[0])])[0])

    def _held(self) -> _Held | None:
        held: _Held | None = BUDGET.get(self.place)
        if file := self.file:
            if held and held.ids == file.get("ids"):
                return held
            try:
                files = tuple(Packed.restored(b64decode(each)) for each in file.get("content", ()))
            except (ValueError, StsimError, zlib.error):  # damaged, so as good as lost
                return None
        else:
            data = self.pasted.encode(errors="replace")
            if held and held.ids == [digest(data)]:
                return held
            files = (Packed.of(data),) if data.strip() else ()
        return self._hold(_Held(files)) if files else None

    def _hold(self, held: _Held) -> _Held:
        BUDGET.hold(self.place, held, UNREAD * sum(file.size for file in held.files))
        return held

    def _besides(self, held: _Held) -> int:
        """The bytes held for this data, other than what was read from it."""
        in_tab = sum(map(len, [self.pasted, *self.file.get("content", ())]))
        return sum(len(file.zipped) for file in held.files) + _TAB_COPIES * in_tab

    def _saved(self, what: str) -> dict[str, Any]:
        with suppress(ValueError, TypeError):
            return dict(json.loads(browser.saved(f"{self.kind.name} {what}")))
        return {}

    def _save(self, what: str, value: dict[str, Any]) -> None:
        browser.save(f"{self.kind.name} {what}", json.dumps(value))
