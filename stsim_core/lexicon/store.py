"""The folder of arrays that installation leaves, and how to read them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Ints, Ragged, starts_of

FOLDER = Path(__file__).parent / "arrays"
# Raise this with any change to the arrays, or to the tokeniser and morphy that fill them.
FORMAT = "2"
_SLOTS = 1 << 19


class Strings:
    """Many strings in one array of bytes; each is decoded only when asked for."""

    def __init__(self, lines: Ragged) -> None:
        self.lines = lines
        self._starts, self._bytes = lines.starts.data, lines.values.data  # quicker than arrays

    @classmethod
    def of(cls, strings: Iterable[str]) -> Strings:
        lines = [f"{string}\n".encode() for string in strings]
        starts = starts_of([len(line) for line in lines])
        return cls(Ragged(starts, np.frombuffer(b"".join(lines), np.uint8)))

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._starts[row] : self._starts[row + 1] - 1], "utf-8")

    def all(self) -> list[str]:
        return self.lines.values.tobytes().decode().split("\n")[:-1]


class StringIndex(Mapping[str, int]):
    """String -> its row, by a hash table on disk, which unlike a dict needs no loading."""

    def __init__(self, strings: Strings, slots: Ints | None = None) -> None:
        self.strings, self.slots = strings, self._hashed(strings) if slots is None else slots
        self._slots, self._starts = self.slots.data, strings.lines.starts.data
        self._bytes = strings.lines.values.tobytes()

    @staticmethod
    def _hashed(strings: Strings) -> Ints:
        slots = np.full(_SLOTS + 100, -1, np.int32)  # with room for a run of collisions at the end
        for row, string in enumerate(strings.all()):
            at = crc32(f"{string}\n".encode()) % _SLOTS
            while slots[at] >= 0:
                at += 1
            slots[at] = row
        return slots

    def row(self, string: str) -> int | None:
        line = f"{string}\n".encode("utf-8", "replace")
        at = crc32(line) % _SLOTS
        while (row := self._slots[at]) >= 0:
            if self._bytes.startswith(line, self._starts[row]):
                return row
            at += 1
        return None

    def __getitem__(self, string: str) -> int:
        if (row := self.row(string)) is None:
            raise KeyError(string)
        return row

    def __contains__(self, string: object) -> bool:
        return self.row(str(string)) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.strings.all())

    def __len__(self) -> int:
        return len(self.strings)


Stored = NDArray[Any] | Ragged | Strings


def save(folder: Path, arrays: Mapping[str, Stored]) -> None:
    for name, stored in arrays.items():
        values = stored.lines if isinstance(stored, Strings) else stored
        if isinstance(values, Ragged):
            np.save(folder / f"{name}.starts.npy", values.starts.astype(np.int32))
            values = values.values
        np.save(folder / f"{name}.npy", values)
    (folder / "FORMAT").write_text(FORMAT)  # last, so that an interrupted build reads as missing


class Store:
    def __init__(self, folder: Path) -> None:
        stamp = folder / "FORMAT"
        if not stamp.is_file() or stamp.read_text() != FORMAT:
            raise StsimError(
                "WordNet's arrays are missing or out of date. In the stsim folder, run: "
                "pip install --force-reinstall --no-deps -e ."
            )
        self.folder = folder

    def array(self, name: str) -> NDArray[Any]:
        # A plain view of the map: the memmap subclass makes every slice several times slower.
        return np.asarray(np.load(self.folder / f"{name}.npy", mmap_mode="r"))

    def ragged(self, name: str) -> Ragged:
        return Ragged(self.array(f"{name}.starts"), self.array(name))

    def strings(self, name: str) -> Strings:
        return Strings(self.ragged(name))
