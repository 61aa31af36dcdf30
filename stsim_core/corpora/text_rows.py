"""A collection from a file: one column of texts, and perhaps one of group labels."""

import csv
import io
import json
import re
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stsim_core.base.cache import cached_property, once
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.base.ragged import Ints, Ragged, starts_of
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.data_file import asked_columns, open_data
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.file_limits import MAX_ROWS, too_large
from stsim_core.corpora.json_rows import is_json, json_rows
from stsim_core.corpora.pair_rows import is_id, median_words
from stsim_core.corpora.sense_xml import is_xml
from stsim_core.corpora.stamps import last_stamp
from stsim_core.corpora.table import BINARY_TABLES, Column, Source, Table, load, name_key

_TEXT_NAMES = """
    text sentence utterance question query message comment review feedback response answer tweet
    body content document description abstract title headline phrase
""".split()  # noqa: SIM905
_TEXT_NAMES += [f"{name}s" for name in _TEXT_NAMES]
_LABEL_NAMES = ["label", "category", "group", "intent", "topic", "class", "gold", "theme", "tag"]
_LABEL_NAMES += ["labels", "labeltext", "kind", "type", "genre"]
KNOWN_NAMES = frozenset(["id", "settings", *_TEXT_NAMES, *_LABEL_NAMES])

# The files of each split; the first is the default.
COLLECTION_SETS = {
    "sample": {"all": "sample_texts.tsv"},
    "banking77": {"test": "test.csv", "train": "train.csv"},
}
_JSON_LIST = re.compile(r'\s*\[\s*(?:"|null)')
_QUOTED_OR_NUMBER = re.compile(r'"(?:[^"]|"")*+"|(?<![\w,.])\d{1,3}(?:,\d{3})+')
_AS_IN_A_TABLE = re.compile(r"\S\t|[;|](?! )|,(?! )| \| ")


@dataclass(frozen=True)
class TextColumns:
    """Indices into a table's columns."""

    text: int
    label: int | None
    doubt: str = ""  # why this is only a guess, if it is

    @property
    def roles(self) -> dict[str, int]:
        return {"text": self.text} | ({} if self.label is None else {"label": self.label})


@dataclass(frozen=True, eq=False)
class TextCollection:
    """A *row* is an index into `texts`. Repeats are worked on once, as one of `distinct`."""

    texts: Sequence[str]
    labels: Sequence[str] = ()  # by row, if there are any; "" for a row without one
    read: tuple[Table, TextColumns] | None = None  # its file, whose columns a download keeps
    id: str = ""  # names these very texts, for the app's cache

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def distinct(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.texts))

    @cached_property
    def place(self) -> Ints:
        """By row: its text's place in `distinct`."""
        places = {text: at for at, text in enumerate(self.distinct)}
        return np.fromiter(map(places.__getitem__, self.texts), np.intp, len(self))

    @cached_property
    def rows_of(self) -> Ragged:
        """By distinct text."""
        return Ragged(starts_of(np.bincount(self.place)), np.argsort(self.place, kind="stable"))

    @cached_property
    def first_row(self) -> Ints:
        return self.rows_of.values[self.rows_of.starts[:-1]]

    @cached_property
    def groups(self) -> tuple[list[str], Ints]:
        """The labels, and by row its label's place among them, or -1."""
        names = sorted({*self.labels} - {""})
        numbers = {name: at for at, name in enumerate(names)}
        return names, np.array([numbers.get(label, -1) for label in self.labels], np.intp)


def open_texts(
    source: Source, known: Container[str] = KNOWN_NAMES, keys: Source | None = None, **layout: Any
) -> Table:
    r"""As `open_data`, but lines of prose are not cut at their commas, and empty ones are kept.

    >>> open_texts(b"Well, it works.\n\nYes, it does.").columns
    (('Well, it works.', '', 'Yes, it does.'),)
    """
    data = load(source)
    if data.startswith(BINARY_TABLES) or is_xml(data):
        table = open_data(data, known, keys, **layout)
        every_line = range(table.lines[0], table.lines[-1])
        return _with_empty_rows(table, every_line) if len(table.names) == 1 else table
    text, notes = decode(data, layout.get("encoding"))
    if (cells := _single_column(text)) is None:
        return open_data(data, known, keys, **layout)
    if is_json(text):  # only objects have names
        layout["header"] = not _JSON_LIST.match(text)
    quoted = io.StringIO()
    csv.writer(quoted, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows([c] for c in cells)
    layout["encoding"] = "utf8"
    table = open_data(quoted.getvalue().encode(), known, keys, **layout)
    starts = np.cumsum([1, *(cell.count("\n") + 1 for cell in cells)]).tolist()
    # A table's reader passes over rules such as ---, but here each keeps its row.
    empty = (line for line, cell in zip(starts, cells, strict=False) if not cell.strip().strip("-"))
    first = next(line for line, cell in zip(starts, cells, strict=False) if cell.strip())
    table = _with_empty_rows(table, [line for line in empty if line > first])
    return replace(table, notes=notes + table.notes, guessed_encoding=bool(notes))


def _single_column(text: str) -> list[str] | None:
    """The cells, if the text has just one column."""
    if _JSON_LIST.match(text):
        with suppress(ValueError):
            cells = json.loads(text)
            if all(cell is None or isinstance(cell, str) for cell in cells):
                return [(cell or "").encode(errors="replace").decode() for cell in cells]
    if is_json(text):
        rows = json_rows(text)
        return [cell for _, (cell,) in rows] if len(rows[0][1]) == 1 else None
    if _has_columns(text):
        return None
    if text.count("\n") > 2 * MAX_ROWS:
        raise too_large("rows")
    with suppress(csv.Error):  # as a spreadsheet saves one column
        saved = csv.reader(io.StringIO(text.rstrip()), delimiter="\0", strict=True)
        return [" ".join(row) for row in saved]
    return text.rstrip().split("\n")


def _has_columns(text: str) -> bool:
    """Whether commas and the like part cells, or are only the texts' own punctuation."""
    lines = [line for line in _QUOTED_OR_NUMBER.sub("x", text[:50_000]).split("\n") if line.strip()]
    heads = [re.split("[\t,;|]", line) for line in text[:50_000].split("\n")[:5]]
    if any(len(head) > 1 and KNOWN_NAMES.issuperset(map(name_key, head)) for head in heads):
        return True
    if 2 * sum(bool(_AS_IN_A_TABLE.search(line)) for line in lines) > len(lines):
        return True
    # Typed as "text, label": every line is cut, and what is cut off repeats or is named.
    if not all(re.search("[\t,;|]", line) for line in lines):
        return False
    ends = [re.split("[\t,;|]", line)[-1].strip() for line in lines]
    named = len(heads[0]) > 1 and not KNOWN_NAMES.isdisjoint(map(name_key, heads[0]))
    return named or (_repeats(ends) and not any(end.endswith((".", "?", "!")) for end in ends))


def _with_empty_rows(table: Table, lines: Sequence[int]) -> Table:
    every = sorted({*table.lines, *lines})
    if len(every) > MAX_ROWS:
        raise too_large("rows")
    by_line = (dict(zip(table.lines, column, strict=True)) for column in table.columns)
    columns = tuple(tuple(cells.get(line, "") for line in every) for cells in by_line)
    return replace(table, columns=columns, lines=every)


def _repeats(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return 1 < len(set(filled)) <= 0.7 * len(filled)


def choose_text_columns(
    table: Table, text: Column | None = None, label: Column | bool = True
) -> TextColumns:
    """The columns that were asked for, or that a download names, and the likeliest for the rest."""
    asked = {"text": text, "label": None if isinstance(label, bool) else label}
    if len(table.names) == 1:
        asked["text"] = text or 1
        texts, labels = (None if c is None else table.position(c) for c in asked.values())
    else:
        texts, labels = asked_columns(table, asked, "a text")
    free = [i for i in range(len(table.names)) if i not in (texts, labels) and not is_id(table, i)]
    doubt = ""
    if texts is None:
        words = {i: median_words([*filter(None, table.columns[i])] or [""]) for i in free}
        free.sort(key=words.__getitem__, reverse=True)
        worded = [i for i in free if words[i]]
        named = [i for i in worded if name_key(table.names[i]) in _TEXT_NAMES]
        unnamed = [i for i in worded if name_key(table.names[i]) not in _LABEL_NAMES]
        long = [i for i in unnamed if words[i] > 2 and words[i] * 2 > words[unnamed[0]]]
        if not (likely := named or long or unnamed[:1]):
            return TextColumns(0, None, f"Did not find a column of text among {table.listed()}.")
        texts = likely[0]
        doubt = f"Any of {table.listed(likely)} could be the texts." * (len(likely) > 1)
    if label is True and labels is None and not last_stamp(table):
        others = [i for i in free if i != texts and any(table.columns[i])]
        known = table.find(_LABEL_NAMES)
        only = others[0] if len(others) == 1 and _repeats(table.columns[others[0]]) else None
        labels = known if known in others else only
    if texts == labels:
        raise StsimError(
            f"The column {table.listed([texts])} cannot be both the text and the label."
        )
    return TextColumns(texts, None if label is False else labels, doubt)


def took_texts(table: Table, columns: TextColumns) -> str:
    """Which columns were read."""
    label = "no column" if columns.label is None else table.listed([columns.label])
    return f"Took {table.listed([columns.text])} as the texts, and {label} as their groups."


def to_collection(table: Table, columns: TextColumns, id: str = "") -> TextCollection:
    texts = table.columns[columns.text]
    if not any(texts):
        raise StsimError(f"The column {table.listed([columns.text])} holds no text.")
    longest = max(texts, key=len)
    check_text(longest, f"The text on line {table.lines[texts.index(longest)]}")
    labels = () if columns.label is None else table.columns[columns.label]
    return TextCollection(texts, labels if any(labels) else (), (table, columns), id)


@once(maxsize=3)
def load_collection(name: str, split: str | None = None) -> TextCollection:
    """One of `COLLECTION_SETS`."""
    splits = COLLECTION_SETS[name]
    split = split or next(iter(splits))
    if split not in splits:
        raise StsimError(f"{name} has no split {split!r}. Choose from {', '.join(splits)}.")
    file = splits[split]
    data = CORPORA[name].read(file) if name in CORPORA else Path(__file__).with_name(file)
    table = open_data(data, KNOWN_NAMES, encoding="utf-8")
    return to_collection(table, choose_text_columns(table), f"{name}:{split}")
