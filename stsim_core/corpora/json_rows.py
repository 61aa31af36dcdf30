"""JSON Lines and JSON tables to rows of cells."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import MAX_COLUMNS, MAX_ROWS, Row, too_large

_START = re.compile(r'(?:\s|```\w*|//.*\n)*+(\[\s*)?[{[]\s*"')
_GAP = re.compile(r"(?:[\s,\[\]]|```\w*|//.*)*+")


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def json_rows(text: str) -> list[Row]:
    """The keys as a first row, then a row for each object, whether in lines or in an array.

    >>> json_rows('{"word": ["cup", "mug"]}')
    [(0, ['word']), (1, ['cup']), (2, ['mug'])]
    """
    records = list(islice(_objects(text), MAX_ROWS + 1))
    if len(records) == 1:  # its rows have no lines of their own, so they are numbered
        records = list(enumerate(_records_in(records[0][1])[: MAX_ROWS + 1], 1))
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > MAX_COLUMNS:
        raise too_large("columns")
    rows = [(line, [json_cell(record.get(key)) for key in keys]) for line, record in records]
    return [(0, list(map(json_cell, keys))), *rows]


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    decoder, line, start, end = json.JSONDecoder(strict=False), 1, 0, 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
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


def _records_in(whole: dict[str, Any]) -> list[dict[Any, Any]]:
    """The rows of one object that holds a whole table, in the shapes that pandas writes."""
    import pandas as pd

    parts = [part for part in whole.values() if isinstance(part, list | dict)]
    for part in parts:
        if part and isinstance(part, list) and all(isinstance(row, dict) for row in part):
            return part
    if whole and all(isinstance(row, dict) and key.isdecimal() for key, row in whole.items()):
        return list(whole.values())
    if len(parts) < len(whole):
        return [whole]
    if len(whole) > MAX_COLUMNS or max(map(len, parts), default=0) > MAX_ROWS:
        raise too_large("rows or columns")
    split = "columns" in whole and "data" in whole
    data, names = (whole["data"], whole["columns"]) if split else (whole, None)
    try:
        return pd.DataFrame(data, columns=names, dtype=object).to_dict("records")
    except (ValueError, TypeError) as error:
        raise StsimError("The columns of this JSON table are not all of one length.") from error


def json_cell(value: object) -> str:
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    # JSON may escape half a surrogate pair, which nothing downstream can encode.
    return "" if value is None or value != value else text.encode(errors="replace").decode()
