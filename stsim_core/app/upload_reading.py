"""From a visitor's bytes to the data that a page shows. Workers run this, so no Streamlit here."""

from __future__ import annotations

import pickle
import sys
import zlib
from array import array
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Ints
from stsim_core.corpora import pair_rows, sense_rows
from stsim_core.corpora.all_words import read_xml
from stsim_core.corpora.file_limits import MAX_MEGABYTES
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.table import Table, counted, load, quote, read_table
from stsim_core.views.markup import shorten

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

_PREVIEW_ROWS = 4


def digest(*parts: str | bytes) -> str:
    hashed = blake2b(digest_size=16)
    for part in parts:
        hashed.update(part if isinstance(part, bytes) else part.encode(errors="replace") + b"\0")
    return hashed.hexdigest()


@dataclass(frozen=True)
class Packed:
    """A file as it was given, kept so that it can be read another way."""

    zipped: bytes
    size: int
    digest: str

    @classmethod
    def of(cls, data: bytes) -> Packed:
        level = 9 if len(load(data)) < 2**20 else 1  # a small file may then fit the tab's storage
        return cls(zlib.compress(data, level), len(data), digest(data))

    @classmethod
    def restored(cls, zipped: bytes) -> Packed:
        data = zlib.decompressobj().decompress(zipped, MAX_MEGABYTES << 20)
        return cls(zipped, len(data), digest(data))


@dataclass(frozen=True)
class ReadAs:
    """The visitor's choices. What is empty is worked out."""

    header: str = ""  # "names" or "data"
    sheet: str = ""
    encoding: str = ""
    columns: tuple[str, ...] = ()  # by role ...
    among: tuple[str, ...] = ()  # ... for as long as the table has these
    yes: tuple[str, ...] = ()  # the labels that count as yes, where they are classes


@dataclass
class UploadRead(Generic[T]):
    """Filled in as far as the reading got, so that a wrong choice can be put right."""

    id: str = ""  # a digest of the content and the choices
    data: T | None = None
    size: int = 0  # in the server's memory
    summary: str = ""
    notes: Sequence[str] = ()
    problem: str = ""
    question: str = ""  # to be answered before there is any data
    unsure: bool = False  # of the columns
    takes_keys: bool = False
    sheets: tuple[str, ...] = ()
    guessed_encoding: bool = False
    names: tuple[str, ...] = ()
    preview: list[list[str]] = field(default_factory=list)
    columns: tuple[str, ...] = ()  # by role; "" for none
    classes: tuple[str, ...] = ()


@dataclass(frozen=True)
class UploadKind(Generic[T]):
    name: str
    roles: tuple[str, str, str]
    pace: float  # seconds to read a megabyte, roughly
    interpret: Callable[[UploadRead[T], list[bytes], ReadAs], T | None]


def read(kind: UploadKind[T], files: Sequence[Packed], read_as: ReadAs) -> UploadRead[T]:
    found = UploadRead[T](digest(kind.name, *(file.digest for file in files), repr(read_as)))
    try:
        found.data = kind.interpret(found, [zlib.decompress(f.zipped) for f in files], read_as)
    except StsimError as error:
        found.problem = str(error)
    found.size += len(pickle.dumps(found))
    return found


def _table(found: UploadRead[Any], data: bytes, known: Collection[str], read_as: ReadAs) -> Table:
    header = {"names": True, "data": False}.get(read_as.header)
    sheet, encoding = read_as.sheet or None, read_as.encoding or None
    table = read_table(data, known, header=header, sheet=sheet, encoding=encoding)
    found.sheets, found.guessed_encoding = table.sheets, table.guessed_encoding
    found.notes = table.notes
    return table


def _columns(
    found: UploadRead[Any],
    table: Table,
    roles: Sequence[str],
    read_as: ReadAs,
    guess: tuple[int, int, int | None, str],
) -> tuple[int, int, int | None] | None:
    """The chosen columns, else the guessed ones, or None if the guess ends in a doubt."""
    rows = range(min(len(table), _PREVIEW_ROWS))
    found.names = table.names
    found.preview = [[shorten(column[row], 70) for column in table.columns] for row in rows]
    if read_as.among == table.names:
        found.columns = read_as.columns
    else:
        found.columns = tuple("" if at is None else table.names[at] for at in guess[:3])
        found.question, found.unsure = guess[3], bool(guess[3])
    if len(set(found.columns)) < len(roles):
        raise StsimError("Choose a different column for each of {}, {} and {}.".format(*roles))
    taken = (quote(name) if name else "none" for name in found.columns)
    found.summary = "; ".join(map("{}: {}".format, roles, taken)) + "."
    first, second, label = found.columns
    at = table.names.index
    return None if found.unsure else (at(first), at(second), at(label) if label else None)


class _PackedColumn(Sequence[str]):
    """Cells in one block. As separate strings, short ones take ten times the room."""

    def __init__(self, cells: Sequence[str]) -> None:
        encoded = [cell.encode(errors="replace") for cell in cells]
        self._block = b"".join(encoded)
        self._ends = array("I", accumulate(map(len, encoded), initial=0))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: Any) -> Any:
        return self._block[self._ends[row] : self._ends[row + 1]].decode()


def _compact(table: Table, *texts: int) -> Table:
    """The texts stay strings, which the pairs or instances share. Only a download uses the rest."""
    columns = (c if at in texts else _PackedColumn(c) for at, c in enumerate(table.columns))
    return replace(table, columns=tuple(columns))


def _overhead(texts: Collection[str]) -> int:
    """What strings take beyond their pickle. Once pickled, one with accents holds both forms."""
    return sum(sys.getsizeof(text) + 8 - len(text) * text.isascii() for text in texts)


@dataclass(frozen=True, eq=False)
class OwnPairs:
    id: str  # names these very pairs, for the runner's cache
    pairs: pd.DataFrame
    table: Table


def _pairs(found: UploadRead[OwnPairs], files: list[bytes], read_as: ReadAs) -> OwnPairs | None:
    table = _table(found, files[0], pair_rows.KNOWN_NAMES, read_as)
    guess = pair_rows.choose_columns(table)
    likely = guess.text1, guess.text2, guess.label, guess.doubt
    if not (at := _columns(found, table, PAIRS.roles, read_as, likely)):
        return None
    pairs, found.notes = pair_rows.to_pairs(table, pair_rows.PairColumns(*at))
    shared = {text: text for column in at[:2] for text in table.columns[column]}
    for side in ("text1", "text2"):
        pairs[side] = type(pairs[side])(list(map(shared.get, pairs[side])), dtype=object)
    found.size = _overhead([*table.columns[at[0]], *table.columns[at[1]]]) + 100 * len(table)
    found.summary = f"{counted(len(pairs), 'pair')}. {found.summary}"
    return OwnPairs(found.id, pairs, _compact(table, *at[:2]))


@dataclass(frozen=True, eq=False)
class OwnWords:
    id: str
    corpus: SenseCorpus
    places: Ints  # by instance


def place_of(instance: Instance) -> int:
    """Names a word by its text and where it stands there, whatever file or row that is in."""
    return int(digest(instance.text, f"{instance.start} {instance.end}")[:15], 16)


def _senses(found: UploadRead[OwnWords], files: list[bytes], read_as: ReadAs) -> OwnWords | None:
    corpus: SenseCorpus
    if files[0].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        found.takes_keys = True
        corpus = read_xml(files[0], files[1] if files[1:] else None)
    else:
        table = _table(found, files[0], sense_rows.KNOWN_NAMES, read_as)
        guess = sense_rows.choose_columns(table)
        likely = guess.text, guess.word, guess.sense, guess.doubt
        if not (at := _columns(found, table, SENSES.roles, read_as, likely)):
            return None
        rows = sense_rows.to_corpus(table, sense_rows.SenseColumns(*at))
        corpus = replace(rows, table=_compact(table, at[0]))
    found.notes = corpus.notes
    found.size = _overhead({each.text for each in corpus.instances}) + 500 * len(corpus)
    found.summary = f"{counted(len(corpus), 'word')}. {found.summary}"
    return OwnWords(found.id, corpus, np.array(list(map(place_of, corpus.instances))))


PAIRS = UploadKind("pairs", ("Text 1", "Text 2", "Label"), 0.3, _pairs)
SENSES = UploadKind("senses", ("Text", "Word", "Right sense"), 2.0, _senses)
