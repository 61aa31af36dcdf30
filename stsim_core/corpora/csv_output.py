"""CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable

# A negative number and a lone sign are no formulas. A text's own apostrophe must survive reading.
_FORMULA = re.compile(r"(?![-+][\d.,]*%?\Z)['\s]*[-+=@]")


def to_csv(header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe; numbers do not."""
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return output.getvalue()


def for_spreadsheet(text: str) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark."""
    return text.encode("utf-8-sig")


def as_typed(cell: str) -> str:
    """A cell of ours without the apostrophe that `to_csv` put before it."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def _cell(value: object) -> object:
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n")
        return "'" + text if _FORMULA.match(text) else text
    if isinstance(value, float):
        return "" if value != value else f"{value:.10g}"
    return value
