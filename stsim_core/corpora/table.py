"""The one file reader: a path or a file's bytes become a table of strings.

It knows nothing of pairs or senses. Their readers say which column names they expect, and
choose among the columns.
"""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from stsim_core.base.errors import StsimError
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.delimited import delimited_rows
from stsim_core.corpora.file_limits import MAX_MEGABYTES, MAX_ROWS, ROOM_FOR_TITLES, Row, too_large
from stsim_core.corpora.json_rows import is_json, json_rows
from stsim_core.corpora.parquet import parquet_rows
from stsim_core.corpora.workbook import UNSAVED, workbook_sheets

# A str is always a path. Uploaded and pasted text come as bytes, so they can never name a file.
Source = str | os.PathLike[str] | bytes
Column = str | int  # a name, or a position counted from 1

YES = {"yes", "y", "true", "t", "paraphrase", "duplicate", "same", "similar", "match"}
YES |= {"equivalent", "positive", "ja", "wahr", "oui", "vrai", "sí", "si", "verdadero"}
YES |= {"entailment", "vero", "verdadeiro", "waar", "sant", "sand", "tosi", "prawda", "истина"}
YES |= {"correct", "right", "pass", "good", "related", "agree", "relevant", "accept", "accepted"}
YES |= {"valid", "pos", "ok", "sim", "da", "да", "tak", "evet", "是", "はい"}
NO = {"no", "n", "false", "f", "different", "dissimilar", "negative", "nein", "falsch", "non"}
NO |= {"faux", "falso", "onwaar", "nee", "falskt", "falsk", "epätosi", "fałsz", "ложь"}
NO |= {"incorrect", "wrong", "fail", "bad", "unrelated", "disagree", "irrelevant", "reject"}
NO |= {"rejected", "invalid", "neg", "mismatch"}
NO |= {"ng", "ko", "não", "nao", "ne", "нет", "nie", "nej", "hayır", "否", "いいえ"}
NO |= {prefix + word for prefix in ("not", "non", "no") for word in YES}

ONE_COLUMN = (
    "To search, cluster or find duplicates in a list of texts, use the Collections page, or stsim "
    "search, stsim cluster or stsim duplicates."
)

# How old Excel, xlsx and Parquet files begin.
BINARY_TABLES = _OLD_EXCEL, _WORKBOOK, _PARQUET = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"PAR1"
_DECORATION = re.compile(r"```\w*|[-:]{3,}")  # a code fence, or the rule of a Markdown table
_TOTALS = {"total", "totals", "grandtotal", "sum", "average", "mean"}
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\ufeff]")
# What a spreadsheet shows, and saves in CSV too, where a formula failed.
_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#N/A", "#SPILL!", "#CALC!"}
_ERRORS |= {"#ERROR!", "#NOM?", "#NOME?", "#NAAM?", "#¿NOMBRE?", "#WERT!", "#BEZUG!", UNSAVED}


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]  # unique; "column 1" and so on where the file gives none
    columns: tuple[Sequence[str], ...]
    lines: Sequence[int]  # where each row starts in the file
    has_header: bool
    notes: tuple[str, ...] = ()  # what was left out or guessed, for the user to read
    sheets: tuple[str, ...] = ()  # a workbook's sheets, the one that was read first
    guessed_encoding: bool = False
    # By (line, cell): how many spaces were trimmed from its start, if any.
    indents: Mapping[tuple[int, str], int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def position(self, column: Column) -> int:
        """The index of a column that the user gave by name, or by position counted from 1."""
        if column in self.names:
            return self.names.index(str(column))
        if (found := self.find([name_key(str(column))])) is not None:
            return found
        if str(column).isdecimal() and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        raise StsimError(f"There is no column {column!r}. The columns are {self.listed()}.")

    def find(self, keys: Iterable[str]) -> int | None:
        """The index of the column that has the earliest of these `name_key`s."""
        own = [name_key(name) for name in self.names]
        return next((own.index(key) for key in keys if key in own), None)

    def listed(self, indices: Iterable[int] | None = None) -> str:
        return listed(self.names if indices is None else [self.names[i] for i in indices])


def read_table(
    source: Source,
    known: Container[str] = (),
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read CSV, TSV, xlsx, Parquet or JSON, told apart by content.

    Args:
        source: A path, or a file's bytes.
        known: The `name_key`s of expected column names, which help to find the header.
        header: Whether the table starts with the columns' names. Guessed unless given.
        sheet: Of a workbook. By default the one most like a table.
        encoding: Of a text file. Guessed unless given.

    >>> table = read_table(b"word;rating\\ncup;4,5", known={"word", "rating"})
    >>> table.names, table.columns
    (('word', 'rating'), (('cup',), ('4,5',)))
    """
    data = load(source)
    if data.startswith(_OLD_EXCEL):
        raise StsimError("This is an old or password-protected Excel file. Save it as xlsx or CSV.")
    if data.startswith(_WORKBOOK):
        return _from_workbook(data, known, header, sheet)
    if data.startswith(_PARQUET + b"\x15") or data[:4] == data[-4:] == _PARQUET:
        rows, other = parquet_rows(data)
        table = _tabulate(_tidy(rows), known, named=True)
        note = f"Left out {listed(other)}: neither text nor numbers."
        return replace(table, notes=(note,) * bool(other) + table.notes, indents=_indents(rows))
    text, guess = decode(data, encoding)
    if is_json(text):
        rows = json_rows(text)
        table = _tabulate(_tidy(rows), known, named=True)
    else:
        rows, separator = delimited_rows(text)
        clean = str.strip if text.isascii() and not _INVISIBLE.search(text) else _clean
        table = _tabulate(_tidy(rows, clean), known, header, separator)
    notes = guess + table.notes
    return replace(table, notes=notes, guessed_encoding=bool(guess), indents=_indents(rows))


def name_key(name: str) -> str:
    """A name without case, spaces or punctuation: "#1 String" is "1string"."""
    return "".join(filter(str.isalnum, name.casefold()))


def number(cell: str) -> float | None:
    """The finite number in a cell, with a decimal point or comma. Yes is 1 and no is 0."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-").removesuffix("%"))
    except ValueError:
        key = name_key(cell) if len(cell) < 20 else ""
        return 1.0 if key in YES else 0.0 if key in NO else None
    value /= 100 if cell.endswith("%") else 1  # as a workbook stores it
    return value if abs(value) < float("inf") else None


def quote(cell: str) -> str:
    """A cell as a one-line message shows it."""
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")


def listed(cells: Sequence[str]) -> str:
    return ", ".join(map(quote, cells[:12])) + ", ..." * (len(cells) > 12)


def counted(count: int, noun: str, ending: str = "s") -> str:
    return f"{count:,} {noun}{ending * (count != 1)}"


def on_lines(lines: Sequence[int]) -> str:
    """For messages: "line 4", or "8 rows (lines 4, 7, ...)"."""
    if len(lines) == 1:
        return f"line {lines[0]}"
    shown = ", ".join(map(str, lines[:5])) + ", ..." * (len(lines) > 5)
    return f"{len(lines):,} rows (lines {shown})"


def load(source: Source) -> bytes:
    """The bytes of a file that is within the size limit."""
    limit = MAX_MEGABYTES * 2**20
    if not isinstance(source, bytes):
        try:
            with Path(os.path.expanduser(source)).open("rb") as file:  # noqa: PTH111 (Path's raises)
                source = file.read(limit + 1)
        except OSError as error:
            raise StsimError(f"Cannot read {source!s}: {error.strerror}.") from error
    if len(source) > limit:
        raise too_large("bytes")
    return source


def _clean(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).replace("\xa0", " ")
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    return cell.strip()


def _tidy(rows: list[Row], clean: Callable[[str], str] = _clean) -> list[Row]:
    """Trim the cells, and leave out the rows that hold nothing."""
    tidy = ((line, list(map(clean, cells))) for line, cells in rows)
    return [row for row in tidy if not all(map(_DECORATION.fullmatch, filter(None, row[1])))]


def _indents(rows: list[Row]) -> dict[tuple[int, str], int]:
    """A space that follows every separator belongs to no text."""
    typed = all(cell[0] == " " for _, cells in rows for cell in cells[1:] if cell)
    return {
        (line, _clean(cell)): count
        for line, cells in rows
        for i, cell in enumerate(cells)
        if cell[:1].isspace() and (count := len(cell) - len(cell.lstrip()) - (typed and i > 0))
    }


def _from_workbook(
    data: bytes, known: Container[str], header: bool | None, sheet: str | None
) -> Table:
    saved = workbook_sheets(data)
    sheets = {name: _tidy(rows) for name, rows in saved.items()}

    def promise(name: str) -> tuple[bool, int]:
        rows = sheets[name]
        named = any(_known_names(cells, known) > 1 for _, cells in rows[:ROOM_FOR_TITLES])
        return named, 0 if named else sum(_filled(cells) > 1 for _, cells in rows)

    if sheet is not None and sheet not in sheets:
        raise StsimError(f"There is no sheet {sheet!r}. The sheets are {', '.join(sheets)}.")
    chosen = sheet or max(sheets, key=promise, default="")
    table = _tabulate(sheets.get(chosen, []), known, header)
    others = [name for name in sheets if name != chosen and sheets[name]]
    note = f"Read the sheet {quote(chosen)}, and not {listed(others)}."
    notes = (note,) * bool(others and sheet is None) + table.notes
    indents = _indents(saved.get(chosen, []))
    return replace(table, notes=notes, sheets=(chosen, *others), indents=indents)


def _tabulate(
    rows: list[Row],
    known: Container[str],
    header: bool | None = None,
    separator: str = "",
    named: bool = False,
) -> Table:
    """`named` says that the format itself puts the columns' names first."""
    if not rows:
        raise StsimError("The file is empty.")
    top, has_header = (0, True) if named else _find_top(rows, known, header)
    notes = []
    if top:
        notes.append(f"Skipped {on_lines([line for line, _ in rows[:top]])} above the table.")
    names = rows[top][1] if has_header else []
    if has_header and not (header or named or _known_names(names, known)):
        notes.append(f"Took line {rows[top][0]} as the names of the columns.")
    body = rows[top + has_header :]
    if repeats := [line for line, cells in body if cells == names]:  # files joined end to end
        notes.append(f"Skipped the column names repeated on {on_lines(repeats)}.")
        body = [row for row in body if row[1] != names]
    if len(body) > 1 and _is_total(body[-1][1], body[-2][1]):
        notes.append(f"Skipped line {body.pop()[0]}, a row of totals.")
    if not body:
        raise StsimError("The file has column names but no rows.")
    if len(body) > MAX_ROWS:
        raise too_large("rows")
    if names and all(len(cells) == len(names) + 1 and cells[0].isdecimal() for _, cells in body):
        names = ["", *names]  # R gives its row numbers no place in the header
    # Published tab-separated files add remarks to some rows; elsewhere a cell was cut in two.
    if separator and (has_header or separator != "\t"):
        _refuse_overflow(body, len(names) or _usual_width(body), separator)

    width = max(len(names), *(len(cells) for _, cells in body))
    padded = (cells + [""] * (width - len(cells)) for cells in [names, *(c for _, c in body)])
    filled = [column for column in zip(*padded, strict=True) if any(column)]
    unique: list[str] = []
    for position, column in enumerate(filled, 1):
        name = " ".join(column[0].split()) or f"column {position}"
        unique.append(f"{name} ({position})" if name in unique else name)
    lines = [line for line, _ in body]
    columns = tuple(
        _without_errors(name, column[1:], lines, notes)
        for name, column in zip(unique, filled, strict=True)
    )
    return Table(tuple(unique), columns, lines, has_header, tuple(notes))


def _without_errors(
    name: str, cells: Sequence[str], lines: list[int], notes: list[str]
) -> Sequence[str]:
    """The column with its failed formulas empty, and a note added for each kind of failure."""
    errors = sorted(_ERRORS.intersection(cells))
    for error in errors:
        where = on_lines([line for line, cell in zip(lines, cells, strict=True) if cell == error])
        what, fix = f"the spreadsheet error {error}", ""
        if error == UNSAVED:
            what = "a formula with no saved value"
            fix = " Recalculate the workbook in a spreadsheet program, and save it."
        notes.append(f"{quote(name)} has {what} on {where}: read as empty.{fix}")
    return tuple("" if cell in _ERRORS else cell for cell in cells) if errors else cells


def _usual_width(rows: list[Row]) -> int:
    """The commonest number of cells in a row. Later rows win a tie, as titles come first."""
    return Counter(len(cells) for _, cells in reversed(rows)).most_common(1)[0][0]


def _find_top(rows: list[Row], known: Container[str], header: bool | None) -> tuple[int, bool]:
    """The index of the table's first row, below any titles, and whether that row is a header."""
    head = [cells for _, cells in rows[:ROOM_FOR_TITLES]]
    counts = [_known_names(cells, known) for cells in head]
    if header is not False and max(counts) > 1:
        return counts.index(max(counts)), True
    if header is not False and len(rows) > 1 and _is_exported_header(*head[:2]):
        return 0, True
    widths = sorted(_filled(cells) for _, cells in rows[:200])
    usual = widths[len(widths) // 2]
    full = next((i for i, cells in enumerate(head) if _filled(cells) >= usual), 0)
    first = next((i for i, cells in enumerate(head) if _filled(cells) >= min(usual, 2)), 0)
    if header is not False:
        for top in dict.fromkeys([first, full]):
            below = [cells for _, cells in rows[top + 1 : top + 50]]
            if _filled(head[top]) >= usual - 1 and (counts[top] or _heads(head[top], below)):
                return top, True
    return first, bool(header)


def _is_exported_header(cells: list[str], below: list[str]) -> bool:
    """pandas' 0, 1, 2 or its one name beside the row numbers, or an online form's questions."""
    names = list(filter(None, cells))
    if len(cells) == len(below) == 2 and not cells[0] and below[0].isdecimal():
        return names == ["0"] or _could_be_names(names)
    return len(names) > 1 and (
        names == list(map(str, range(len(names)))) or names[0] == "Timestamp"
    )


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _has_numeral(cells: list[str]) -> bool:
    return any(number(cell) is not None and not name_key(cell).isalpha() for cell in cells)


def _could_be_names(cells: list[str]) -> bool:
    sentence = any(len(cell.split()) > (1 if cell.endswith((".", "!")) else 4) for cell in cells)
    return not sentence and not _has_numeral(cells)


def _known_names(cells: list[str], known: Container[str]) -> int:
    """How many there are, if this row is a header. One alone may be a word like "text"."""
    count = 0 if _has_numeral(cells) else sum(name_key(cell) in known for cell in cells)
    return count if count > 1 or _could_be_names(cells) else 0


def _heads(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row of unknown names stands over numbers, or over nothing but sentences."""
    over_sentences, short = [], _could_be_names(cells)
    for i, name in enumerate(cells):
        values = [row[i] for row in below if i < len(row) and row[i]]
        if name and values:
            over_numbers = sum(number(v) is not None for v in values) > len(values) / 2
            is_question = name.endswith("?") and " " in name
            if over_numbers and number(name) is None and (short or is_question):
                return True
            sentences = sum(len(value.split()) > 3 for value in values) > len(values) / 2
            over_sentences.append(sentences and len(name.split()) <= 2)
    return short and sum(over_sentences) >= min(2, len(cells))


def _is_total(cells: list[str], previous: list[str]) -> bool:
    first, *rest = filter(None, cells)
    numbers_only = all(number(cell) is not None for cell in rest)
    return name_key(first) in _TOTALS and numbers_only and _filled(cells) < _filled(previous)


def _refuse_overflow(body: list[Row], width: int, separator: str) -> None:
    for line, cells in body:
        if any(cells[width:]):
            raise StsimError(
                f"Line {line} has {len(cells)} cells where {width} were expected. "
                f'Put quotation marks (") around any text or number that contains {separator!r}.'
                + f" {ONE_COLUMN}"
                * (width == 1)
            )
