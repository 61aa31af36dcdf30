"""From a visitor's bytes to the data that a page shows. Workers run this, so no Streamlit here."""

from __future__ import annotations

import pickle
import sys
import zlib
from array import array
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Ints
from stsim_core.corpora import pair_rows, sense_rows, text_rows
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.file_limits import MAX_MEGABYTES
from stsim_core.corpora.instances import Instance
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.label_values import class_names
from stsim_core.corpora.pair_rows import PairColumns
from stsim_core.corpora.predictions import SCORE, SENSE, AnswerKind, answer_columns
from stsim_core.corpora.sense_rows import SenseColumns, SenseRows
from stsim_core.corpora.table import Table, counted, load
from stsim_core.corpora.text_rows import TextCollection, TextColumns
from stsim_core.views.markup import shorten

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
C = TypeVar("C", PairColumns, SenseColumns, TextColumns)

_PREVIEW_ROWS = 4
_PAIR_BYTES, _WORD_BYTES = 100, 450  # of memory for each, besides its texts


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
    bulky: bool  # to read: it is large, or is no plain text and so may unpack to any size

    @classmethod
    def of(cls, data: bytes) -> Packed:
        level = 9 if len(load(data)) < 2**20 else 1  # a small file may then fit the tab's storage
        return cls._with(zlib.compress(data, level), data)

    @classmethod
    def restored(cls, zipped: bytes) -> Packed:
        return cls._with(zipped, zlib.decompressobj().decompress(zipped, MAX_MEGABYTES << 20))

    @classmethod
    def _with(cls, zipped: bytes, data: bytes) -> Packed:
        return cls(zipped, len(data), digest(data), len(data) > 2**20 or b"\0" in data)


@dataclass(frozen=True)
class ReadAs:
    """The visitor's choices. What is empty is worked out."""

    header: str = ""  # "names" or "data"
    sheet: str = ""
    encoding: str = ""
    columns: tuple[str, ...] = ()  # by role ...
    among: tuple[str, ...] = ()  # ... for as long as the table has these
    yes: tuple[str, ...] | None = None  # the labels that count as yes, where they are classes
    systems: tuple[str, ...] = ()  # the columns that hold other systems' answers


@dataclass
class UploadRead(Generic[T]):
    """Filled in as far as the reading got, so that a wrong choice can be put right."""

    id: str = ""  # a digest of the content and the choices
    data: T | None = None
    size: int = 0  # in the server's memory
    summary: str = ""
    notes: Sequence[str] = ()
    problem: str = ""
    doubt: str = ""  # about the columns, to be settled before there is any data
    sheets: tuple[str, ...] = ()
    guessed_encoding: bool = False
    names: tuple[str, ...] = ()
    preview: list[list[str]] = field(default_factory=list)
    columns: tuple[str, ...] = ()  # by role; "" for none
    classes: tuple[str, ...] = ()  # the labels that may count as yes ...
    yes: tuple[str, ...] = ()  # ... and those that do
    needs_yes: bool = False  # the labels mean nothing until some do
    answers: tuple[str, ...] = ()  # the columns that may be another system ...
    systems: tuple[str, ...] = ()  # ... and those that are


@dataclass(frozen=True)
class UploadKind(Generic[T]):
    name: str
    roles: Mapping[str, str]  # a field of its columns -> its title; the last may have no column
    pace: float  # seconds to read a megabyte, roughly
    interpret: Callable[[UploadRead[T], list[bytes], ReadAs], T | None]
    judged: bool = True  # against right answers, which are worth asking for if it has none


def read(kind: UploadKind[T], files: Sequence[Packed], read_as: ReadAs) -> UploadRead[T]:
    found = UploadRead[T](digest(kind.name, *(file.digest for file in files), repr(read_as)))
    try:
        found.data = kind.interpret(found, [zlib.decompress(f.zipped) for f in files], read_as)
    except StsimError as error:
        found.problem = str(error)
    found.size += len(pickle.dumps(found))
    return found


def _table(
    found: UploadRead[Any],
    files: list[bytes],
    known: Collection[str],
    read_as: ReadAs,
    opening: Callable[..., Table] = open_data,
) -> Table:
    table = opening(
        files[0],
        known,
        files[1] if files[1:] else None,
        header={"names": True, "data": False}.get(read_as.header),
        sheet=read_as.sheet or None,
        encoding=read_as.encoding or None,
    )
    found.sheets, found.guessed_encoding = table.sheets, table.guessed_encoding
    found.notes = table.notes
    return table


def _predicted(
    found: UploadRead[Any], table: Table, read_as: ReadAs, kind: AnswerKind
) -> tuple[int, ...]:
    found.answers = tuple(table.names[at] for at in answer_columns(table, kind))
    found.systems = tuple(name for name in read_as.systems if name in found.answers)
    return tuple(map(table.names.index, found.systems))


def _columns(
    found: UploadRead[Any], table: Table, read_as: ReadAs, guess: C, roles: Iterable[str]
) -> C:
    """The guess, with the visitor's choice for each role in its place."""
    if read_as.among == table.names:
        at = (table.names.index(name) if name else None for name in read_as.columns)
        chosen: dict[str, Any] = dict(zip(roles, at, strict=True))
        guess = replace(guess, **chosen, doubt="")
    taken: list[Any] = [getattr(guess, role) for role in roles]
    rows = range(min(len(table), _PREVIEW_ROWS))
    found.names, found.doubt = table.names, guess.doubt
    found.columns = tuple("" if index is None else table.names[index] for index in taken)
    found.preview = [[shorten(column[row], 70) for column in table.columns] for row in rows]
    if len({*taken, *getattr(guess, "predicted", ())}) < len(taken) + len(found.systems):
        raise StsimError("One column is chosen twice. Choose a different one in each menu.")
    return guess


class _PackedColumn(Sequence[str]):
    """Cells in one block. As separate strings, short ones take ten times the room."""

    def __init__(self, cells: Sequence[str]) -> None:
        encoded = [cell.encode(errors="replace") for cell in cells]
        self._block = b"".join(encoded)
        self._ends = array("I", accumulate(map(len, encoded), initial=0))

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: Any) -> Any:
        at = range(len(self))[row]
        if isinstance(at, range):
            return [self[each] for each in at]
        return self._block[self._ends[at] : self._ends[at + 1]].decode()


def _compact(found: UploadRead[Any], table: Table, texts: Mapping[str, str]) -> Table:
    """It shares its `texts` with the pairs or instances. Only a download reads the other cells."""

    def compact(cells: Sequence[str]) -> Sequence[str]:
        if 2 * sum(cell in texts for cell in cells) < len(cells):
            return _PackedColumn(cells)
        return tuple(texts.get(cell, cell) for cell in cells)

    # Beyond its pickle, a string has a header, and one with accents a second form.
    found.size += sum(sys.getsizeof(text) - len(text) * text.isascii() + 16 for text in texts)
    return replace(table, columns=tuple(map(compact, table.columns)))


@dataclass(frozen=True, eq=False)
class OwnPairs:
    id: str  # names these very pairs, for the runner's cache
    pairs: pd.DataFrame
    read: tuple[Table, PairColumns]  # for a download, which keeps every column
    items: ItemColumns


def _pairs(found: UploadRead[OwnPairs], files: list[bytes], read_as: ReadAs) -> OwnPairs | None:
    import pandas as pd

    table = _table(found, files, pair_rows.KNOWN_NAMES, read_as)
    guess = pair_rows.choose_columns(table, predicted=_predicted(found, table, read_as, SCORE))
    columns = _columns(found, table, read_as, guess, PAIRS.roles)
    if columns.doubt:
        return None
    found.classes = tuple(pair_rows.classes(table, columns.label))
    asked = guess.yes * (guess.label == columns.label) if read_as.yes is None else read_as.yes
    found.yes = tuple(each for each in asked if each in found.classes)
    columns = replace(columns, yes=found.yes)
    took = pair_rows.took(table, columns)
    if columns.label is not None and not found.yes and class_names(table.columns[columns.label]):
        found.needs_yes, columns = True, replace(columns, label=None)
    pairs, found.notes = pair_rows.to_pairs(table, columns)
    texts = {text: text for at in (columns.text1, columns.text2) for text in table.columns[at]}
    for side in ("text1", "text2"):
        pairs[side] = pd.Series([texts[text] for text in pairs[side]], dtype=object)
    found.summary = f"{counted(len(pairs), 'pair')}. {took}"
    found.size += _PAIR_BYTES * len(pairs)
    items = pair_rows.item_columns(table, columns)
    items = replace(items, table=_compact(found, table, texts), rows=array("I", items.rows))
    return OwnPairs(found.id, pairs, (items.table, columns), items)


@dataclass(frozen=True, eq=False)
class OwnWords:
    id: str
    corpus: SenseRows
    places: Ints  # by instance


def place_of(instance: Instance) -> int:
    """Names a word by its text and where it stands there, whatever file or row that is in."""
    return int(digest(instance.text, f"{instance.start} {instance.end}")[:15], 16)


def _senses(found: UploadRead[OwnWords], files: list[bytes], read_as: ReadAs) -> OwnWords | None:
    table = _table(found, files, sense_rows.KNOWN_NAMES, read_as)
    guess = sense_rows.choose_columns(table, predicted=_predicted(found, table, read_as, SENSE))
    columns = _columns(found, table, read_as, guess, SENSES.roles)
    if columns.doubt:
        return None
    corpus = sense_rows.to_corpus(table, columns)
    texts: dict[str, str] = {}
    instances = tuple(replace(i, text=texts.setdefault(i.text, i.text)) for i in corpus.instances)
    corpus = replace(corpus, instances=instances, table=_compact(found, corpus.table, texts))
    found.summary, found.notes = f"{counted(len(corpus), 'word')}. {corpus.took}", corpus.notes
    found.size += _WORD_BYTES * len(corpus)
    return OwnWords(found.id, corpus, np.array(list(map(place_of, instances))))


def _collection(
    found: UploadRead[TextCollection], files: list[bytes], read_as: ReadAs
) -> TextCollection | None:
    table = _table(found, files, text_rows.KNOWN_NAMES, read_as, text_rows.open_texts)
    columns = _columns(found, table, read_as, text_rows.choose_text_columns(table), TEXTS.roles)
    if columns.doubt:
        return None
    collection = text_rows.to_collection(table, columns, found.id)
    table = _compact(found, table, {text: text for text in (*collection.texts, *collection.labels)})
    found.summary = f"{counted(len(collection), 'text')}. {text_rows.took_texts(table, columns)}"
    found.size += _PAIR_BYTES * len(collection)
    return replace(collection, read=(table, columns))


TEXTS = UploadKind("texts", {"text": "Text", "label": "Group"}, 0.3, _collection, judged=False)
PAIRS = UploadKind("pairs", {"text1": "Text 1", "text2": "Text 2", "label": "Label"}, 0.3, _pairs)
SENSES = UploadKind("senses", {"text": "Text", "word": "Word", "sense": "Right sense"}, 2, _senses)
