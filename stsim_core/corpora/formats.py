"""Bytes to rows of cells: delimited text, JSON Lines and xlsx workbooks."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS, too_large

Row = tuple[int, list[str]]  # the line on which a row starts, and its cells

SEPARATORS = "\t;|,"  # rarest in running text first, which settles ties
# Left to choose among every code page, the detector reads a lone "é" as Baltic or Arabic.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
ROOM_FOR_TITLES = 30  # rows that may stand above the header

_SAMPLE_LINES = 200
_UNZIPPED_BYTES = 5 * MAX_MEGABYTES * 2**20
_JSON_START = re.compile(r'(?:\s|```\w*|//.*\n)*(\[\s*)?[{[]\s*"')
_JSON_GAP = re.compile(r"(?:[\s,\[\]]|```\w*|//.*)*")


def detect_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=0.9, preemptive_behaviour=False)
    if not matches:
        raise StsimError("This is not text in a common encoding. Save it as CSV UTF-8 or xlsx.")
    return min(matches, key=lambda match: not match.encoding.startswith("utf")).encoding


def decode(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeError) as error:
        raise StsimError(f"The file cannot be read in the encoding {encoding!r}.") from error
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def json_rows(text: str) -> list[Row]:
    """The keys as a first row, then a row for each object, whether in lines or in an array."""
    records = list(islice(_json_objects(text), MAX_ROWS + 1))
    if len(records) == 1:  # its rows have no lines of their own, so they are numbered
        records = list(enumerate(islice(_records_in(records[0][1]), MAX_ROWS + 1), 1))
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > MAX_COLUMNS:
        raise too_large("columns")
    return [(0, keys)] + [(line, [_cell(r.get(key)) for key in keys]) for line, r in records]


def _json_objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (gap := _JSON_GAP.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            example = '{"text1": "...", "text2": "..."}'
            raise StsimError(f"Line {line} is not a JSON object. Write each row as {example}.")
        yield line, record


def _records_in(whole: dict[str, Any]) -> Iterable[dict[str, Any]]:
    """The rows of one object that holds a whole table, in the shapes that pandas writes."""
    lists = [value for value in whole.values() if isinstance(value, list) and value]
    for each in lists:
        if all(isinstance(row, dict) for row in each):
            return each
        if isinstance(whole.get("columns"), list) and all(isinstance(row, list) for row in each):
            return (dict(zip(map(str, whole["columns"]), row, strict=False)) for row in each)
    if len(lists) == len(whole):
        return (dict(zip(whole, row, strict=True)) for row in zip_longest(*lists))
    if not all(isinstance(value, dict) for value in whole.values()):
        return [whole]
    if all(map(str.isdecimal, whole)):
        return whole.values()
    index = dict.fromkeys(key for column in whole.values() for key in column)
    return ({name: column.get(key) for name, column in whole.items()} for key in index)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    # JSON may escape half a surrogate pair, which nothing downstream can encode.
    return "" if value is None else str(value).encode(errors="replace").decode()


def workbook_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, with formulas as their saved values."""
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _UNZIPPED_BYTES:
                raise too_large("cells")
            # Parsing takes seconds, so count the rows in the raw XML first.
            for member in archive.namelist():
                if member.startswith("xl/worksheets/") and (
                    archive.read(member).count(b"</c></row>") > MAX_ROWS + ROOM_FOR_TITLES
                ):
                    raise too_large("rows")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return {s.title: _sheet_rows(s) for s in book.worksheets if s.sheet_state == "visible"}
    except StsimError:
        raise
    except Exception as error:  # openpyxl lets zip, XML and key errors through
        raise StsimError(
            "This is not a readable xlsx workbook. Save it again as xlsx or CSV."
        ) from error


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    return [
        (line, [_cell(value) for value in values[: MAX_COLUMNS + 1]])
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1)
        if any(value is not None for value in values)
    ]


def delimited_rows(text: str) -> tuple[list[Row], str]:
    """The rows of CSV, TSV and the like, and the separator that was found."""
    lines = io.StringIO(text).readlines()
    # Before parsing, so that the refusal is quick. A quoted text may span a few lines.
    if len(lines) > 4 * MAX_ROWS:
        raise too_large("rows")
    if lines and (declared := re.fullmatch(r'"?sep=([^\w"])"?\n', lines[0])):
        separator, lines[0] = declared[1], "\n"
    elif lines and re.fullmatch(r'("[^"\t]*" )+"[^"\t]*"\n', lines[0]):  # R's write.table
        separator = " "
    else:
        sample = [line[:5000] for line in lines[:_SAMPLE_LINES]]
        separator = max(SEPARATORS, key=lambda candidate: _regularity(sample, candidate))
    if any(line.count(separator) > 20 * MAX_COLUMNS for line in lines):
        raise too_large("columns")
    return _split(lines, separator), separator


def usual_width(rows: list[Row]) -> int:
    """The commonest number of cells in a row. Later rows win a tie, as titles come first."""
    widths = Counter(len(cells) for _, cells in reversed(rows))
    return max(widths, key=widths.__getitem__, default=0)


def _regularity(lines: list[str], separator: str) -> float:
    """About the share of rows that this separator splits alike."""
    try:
        rows = [row for row in _split(lines, separator) if "".join(row[1]).strip()]
    except StsimError:  # the sample may end inside a quotation
        rows = _quoted(lines, separator, strict=False)
    split = [row for row in rows if len(row[1]) > 1]
    if not split:
        return 0.0
    if separator == "\t":  # tabs are not found in prose, so even ragged rows are evidence
        return 1.5 * len(split) / len(rows)
    width = usual_width(split)
    alike = [cells for _, cells in split if len(cells) == width]
    # A comma in prose has a space after it, and one in a number has digits on both sides.
    sample, mark = "".join(lines), re.escape(separator)
    innocent = rf"{mark} |\d,(?=\d)" if separator == "," else f"{mark} "
    prose = len(re.findall(innocent, sample)) / sample.count(separator)
    return len(alike) / len(rows) * (1 - 0.3 * prose) * (0.9 if separator == "," else 1)


def _split(lines: list[str], separator: str) -> list[Row]:
    """Honour quotation marks only if they are CSV quoting: in MSRP they are part of the text."""
    try:
        rows = _quoted(lines, separator, strict=True)
        if separator != "\t" or not _swallowed_line(rows, lines, separator):
            return rows
    except csv.Error:
        pass
    bare = [(n, line.split(separator)) for n, line in enumerate(lines, 1) if line.strip()]
    if separator == "\t" or len({len(cells) for _, cells in bare}) == 1:
        return bare
    rows = _quoted(lines, separator, strict=False)
    if line := _swallowed_line(rows, lines, separator):
        raise StsimError(
            f'Line {line} opens a quotation mark (") that it does not close. '
            "Close it, or save the file from a spreadsheet."
        )
    return rows


def _quoted(lines: list[str], separator: str, strict: bool) -> list[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows, start = [], 1
    try:
        for cells in reader:
            if cells:
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise
        raise StsimError(
            f'Line {start} has a very long cell, or a quotation mark (") that is never closed.'
        ) from error
    return rows


def _swallowed_line(rows: list[Row], lines: list[str], separator: str) -> int | None:
    """The first row whose open quotation mark ran on into lines that are rows themselves."""
    if len(rows) == len(lines):
        return None
    needed = max(usual_width(rows) - 1, 1)
    ends = [start for start, _ in rows[1:]] + [len(lines) + 1]
    for (start, cells), end in zip(rows, ends, strict=False):
        spanned = [line for line in lines[start - 1 : end - 1] if line.strip()]
        if len(spanned) > 1 and all(line.count(separator) >= needed for line in spanned):
            # Commas in a text of several lines are followed by spaces; separators rarely are.
            inside = "".join(cell for cell in cells if "\n" in cell)
            if separator == "\t" or inside.count(separator) > inside.count(separator + " "):
                return start
    return None
