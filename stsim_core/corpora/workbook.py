"""An xlsx workbook to rows of cells, as a spreadsheet program shows them."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.corpora import file_limits as limits
from stsim_core.corpora.file_limits import Row, too_large

UNSAVED = "#UNSAVED!"  # stands for a formula whose value is not in the file

# openpyxl reads a sheet row by row, in little memory, but then tells of neither of these.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(rb'<c r="(\w+)"([^>]*)><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v>([^<]*))?')
_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")  # how a control character is stored
_RECORD_END = re.compile(rb"</(?:\w+:)?(?:row|si)>|\A|\Z")
_MOST_TAGS_AT_ONCE = 400_000
_LAST_ROW = 2**20


def workbook_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet, with formulas as their saved values."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles that it would not keep
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _refuse_if_large(archive)
            # Libraries that cannot calculate set this, and some save 0 for every formula.
            stale = any(
                b'fullCalcOnLoad="1"' in archive.read(name)
                for name in archive.namelist()
                if name.endswith("workbook.xml")
            )
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return {s.title: list(limits.within_limits(_rows(s, stale))) for s in visible}
    except StsimError:
        raise
    except Exception as error:  # openpyxl lets zip, XML and key errors through
        raise StsimError(
            "This is not a readable xlsx workbook. Save it again as xlsx or CSV."
        ) from error


def _refuse_if_large(archive: zipfile.ZipFile) -> None:
    """Parsing takes seconds, and holds a whole row at a time, so measure the raw XML first."""
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise too_large(limits.UNPACKED)
    for xml in (archive.read(name) for name in archive.namelist() if name.endswith(".xml")):
        if xml.count(b"</c></row>") > limits.MAX_ROWS + limits.ROOM_FOR_TITLES:
            raise too_large("rows")
        if xml.count(b"<") > _MOST_TAGS_AT_ONCE and any(
            xml.count(b"<", a.end(), b.start()) > _MOST_TAGS_AT_ONCE
            for a, b in pairwise(_RECORD_END.finditer(xml))
        ):
            raise too_large("cells")


def _rows(sheet: Any, stale: bool) -> Iterator[Row]:
    from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

    with sheet._get_source() as source:
        xml = source.read()
    unsaved = {
        coordinate_to_tuple(cell.decode())
        for cell, kind, value in _FORMULA.findall(xml)
        if (stale and value == b"0") or (not value and b't="str"' not in kind)
    }
    merged = defaultdict(list)  # by its first row, each merged range's first column and last row
    for found in _MERGED.findall(xml):
        left, top, _, bottom = range_boundaries(found.decode())
        merged[top].append((left, bottom))

    above: dict[int, tuple[str, int]] = {}  # by column, a merged cell's text and last row
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), _LAST_ROW), 1):
        cells = {
            column: UNSAVED if (line, column) in unsaved else _text(value)
            for column, value in enumerate(values[: limits.MAX_COLUMNS + 1], 1)
            if value is not None or (line, column) in unsaved
        }
        for column, bottom in merged.get(line, ()):
            if column in cells:
                above[column] = cells[column], bottom
        if cells:
            cells |= {column: text for column, (text, bottom) in above.items() if line <= bottom}
            yield line, [cells.get(column, "") for column in range(1, max(cells) + 1)]


def _text(value: object) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), str(value))
