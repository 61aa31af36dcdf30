"""What a download adds to a user's columns: results, and a stamp that says what made them.

The stamp also names the columns that were read, so that the file reads back in the same way.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Any
from urllib.parse import unquote

from stsim_core.corpora.table import Table

Columns = dict[str, Sequence[Any]]
NOTE_COLUMN = "stsim note"
_STAMP = re.compile(r"(.*; )?window=.*; stop_list=")


def stamp_columns(table: Table) -> list[int]:
    """One for each run that wrote to this table. A user's own `settings` is none of them."""
    return [i for i, name in enumerate(table.names) if _is_stamp(name, table.columns[i])]


def _is_stamp(name: str, cells: Sequence[Any]) -> bool:
    return name.startswith("settings") and any(_STAMP.match(str(cell)) for cell in cells)


def last_stamp(table: Table) -> dict[str, str]:
    cells = [cell for i in stamp_columns(table)[-1:] for cell in table.columns[i]]
    parts = next(filter(_STAMP.match, cells), "").split("; ")
    return {key: unquote(value) for key, _, value in (p.partition("=") for p in parts if p)}


def stamped(
    own: Columns, results: Columns, stamp: Mapping[str, str], rows: Sequence[int]
) -> Columns:
    """The user's columns, the results and the stamp, of which none takes another's name.

    The results are for `rows`, and blank on the others. Beside an earlier run's results, all of
    this run's columns share a number: `lin (2)` was made with `settings (2)`.
    """
    safe = {k: re.sub(r"[%;]", lambda m: f"%{ord(m[0]):X}", v) for k, v in stamp.items() if v}
    size = len(next(iter(own.values())))
    by_row = {name: dict(zip(rows, cells, strict=True)) for name, cells in results.items()}
    added = {name: [cells.get(row, "") for row in range(size)] for name, cells in by_row.items()}
    added["settings"] = ["; ".join(f"{k}={v}" for k, v in safe.items())] * size
    if any(map(_is_stamp, own, own.values())):
        run = next(n for n in count(2) if not any(f"{name} ({n})" in own for name in added))
        return own | {f"{name} ({run})": cells for name, cells in added.items()}
    return own | {free_name(name, own): cells for name, cells in added.items()}


def free_name(name: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    return next(each for n in count(2) if (each := f"{name} ({n})") not in taken)


def as_named(table: Table, roles: Mapping[str, int | None]) -> Columns:
    """The table's columns. Where the file gave no names, those that were read get their role's."""
    by_index = {} if table.has_header else {index: role for role, index in roles.items()}
    return {by_index.get(i, name): table.columns[i] for i, name in enumerate(table.names)}
