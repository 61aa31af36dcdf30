"""The one way into a user's data: a file in any form, and perhaps its key file, as one table."""

import re
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path

from stsim_core.base.errors import StsimError
from stsim_core.corpora.csv_output import as_typed
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.sense_xml import is_xml, xml_table
from stsim_core.corpora.stamps import free_name, last_stamp, stamp_columns
from stsim_core.corpora.table import (
    ONE_COLUMN,
    Column,
    Source,
    Table,
    counted,
    load,
    quote,
    read_table,
)

KEY_COLUMN = "from key file"
_KEY_ENDINGS = (".gold.key.txt", ".key.txt", ".key")
_WEIGHT = re.compile(r"/[\d.]+(?!\S)")
_ID_OR_FRACTION = re.compile(r"\d+,\d+")


def open_data(
    source: Source,
    known: Container[str] = (),
    keys: Source | None = None,
    *,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    r"""Whatever `read_table` reads, or sense data in XML, told apart by content.

    Args:
        source: A path, or a file's bytes.
        known, header, sheet, encoding: As for `read_table`.
        keys: A file of right answers, which become a column: senses by the instances' ids, or
            one label for each row. For x.data.xml it is by default x.gold.key.txt.

    >>> open_data(b"A dog barks.\tA puppy yelps.", keys=b"3.8").columns[-1]
    ('3.8',)
    """
    data = load(source)
    if is_xml(data):
        text, notes = decode(data, encoding)
        table = replace(xml_table(text), notes=notes, guessed_encoding=bool(notes))
        if keys is None and not isinstance(source, bytes):
            path = Path(source)
            beside = (path.with_name(path.stem.removesuffix(".data") + e) for e in _KEY_ENDINGS)
            keys = next(filter(Path.is_file, beside), None)
    else:
        table = read_table(data, known, header=header, sheet=sheet, encoding=encoding)
    if stamp_columns(table):
        columns = tuple(tuple(map(as_typed, column)) for column in table.columns)
        table = replace(table, names=tuple(map(as_typed, table.names)), columns=columns)
    return table if keys is None else with_keys(table, decode(load(keys))[0], is_xml(data))


def asked_columns(table: Table, asked: Mapping[str, Column | None], row: str) -> list[int | None]:
    """For each role, the column that was asked for, or else the one that a download names.

    The last role is the right answer, which a key file gives. `row` says what a row should hold.
    """
    if len(table.names) < 2:
        raise StsimError(
            f"Found only one column. Put {row} in each row, with a tab, comma or semicolon "
            f"between them. {ONE_COLUMN}"
        )
    given = {role: table.position(column) for role, column in asked.items() if column is not None}
    named = last_stamp(table)
    if table.names[-1].startswith(KEY_COLUMN):
        named[[*asked][-1]] = table.names[-1]
    free = {name: i for i, name in enumerate(table.names) if i not in given.values()}
    return [given.get(role, free.get(named.get(role, ""))) for role in asked]


def with_keys(table: Table, text: str, from_xml: bool) -> Table:
    """With a key file's answers as the last column, matched by id if they can be, or in order."""
    lines, notes = [line.strip() for line in text.removesuffix("\n").split("\n")], table.notes
    by_id = _keys_by_id(lines) or _keys_as_csv(table, lines)
    ids = max(table.columns, key=lambda column: len(by_id.keys() & column))
    # A few lines with two senses are no ids, even if some column has the first of them.
    if by_id.keys() & ids and (from_xml or 2 * len(by_id) > len(set(lines) - {""})):
        cells = [" ".join(by_id.get(each, ())) for each in ids]
        if stray := sorted(by_id.keys() - {*ids, *table.names}):
            notes += (f"Keys for no instance: {len(stray):,}, such as {quote(stray[0])}.",)
    elif from_xml:
        raise StsimError(
            f"The key file names none of the XML's instances, such as {quote(table.columns[0][0])}"
            ". Give the key file that belongs to it."
        )
    else:
        cells = _keys_by_row(table, lines)
    if unsure := next(filter(_ID_OR_FRACTION.fullmatch, lines), None):
        read = "one number" if unsure in cells else "an id and its label"
        notes += (f"Read {quote(unsure)} in the key file as {read}.",)
    # Only a user's own columns have to be kept beside the keys.
    name = "sense" if from_xml else free_name(KEY_COLUMN, table.names)
    columns = dict(zip(table.names, table.columns, strict=True)) | {name: tuple(cells)}
    return replace(table, names=tuple(columns), columns=tuple(columns.values()), notes=notes)


def _keys_by_id(lines: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line in lines:
        if len(fields := key_fields(line)) > 1:
            found.setdefault(fields[0].rstrip(",;"), []).extend(fields[1:])
    return found


def key_fields(line: str) -> list[str]:
    """A line has an id and its senses. Senseval adds a document, weights, and a remark after !!."""
    fields = [] if line.startswith("#") else _WEIGHT.sub("", line.partition("!!")[0]).split()
    if len(fields) > 2 and fields[1].startswith(fields[0].partition(".")[0] + "."):
        return fields[1:] if "%" not in fields[1] else fields
    return fields


def _keys_as_csv(table: Table, lines: list[str]) -> dict[str, list[str]]:
    """A line such as 2,0 may be a rating, so these count only if each names another row."""
    rows = [re.split("[,;]", line, maxsplit=1) for line in lines if line]
    found = {name: label for name, *label in rows if label}
    ids = found.keys() - table.names
    return found if len(found) == len(rows) and any(map(ids.issubset, table.columns)) else {}


def _keys_by_row(table: Table, lines: list[str]) -> list[str]:
    """An empty line is a row without a label, as in the STS tasks, if the count allows it."""
    filled = [line for line in lines if line]
    for labels in (filled, lines):
        if len(labels) == len(table):
            return labels
    if len(filled) <= len(table) and len(lines) == table.lines[-1]:
        return [lines[line - 1] for line in table.lines]
    raise StsimError(
        f"The key file has {counted(len(filled), 'label')}, and the data has "
        f"{counted(len(table), 'row')}. Give it one line for each row, or an id on each line."
    )
