"""How large a data file may be."""

from collections.abc import Iterable, Iterator

from stsim_core.base.errors import StsimError

Row = tuple[int, list[str]]  # the line on which a row starts, and its cells

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 2_000_000  # that hold something; each takes about 100 bytes while it is read
MAX_MEGABYTES = 20
LIMITS = (
    f"up to {MAX_ROWS:,} rows, {MAX_COLUMNS} columns, {MAX_CELLS:,} cells and {MAX_MEGABYTES} MB"
)

ROOM_FOR_TITLES = 30  # rows that may stand above the header
MAX_UNPACKED_BYTES = 5 * MAX_MEGABYTES * 2**20  # of a compressed file, with its markup
UNPACKED = "bytes once unpacked"


def too_large(what: str) -> StsimError:
    return StsimError(f"The file has too many {what}: stsim reads {LIMITS}. Split it into parts.")


def within_limits(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that hold something, until there is more than a CSV file may hold.

    A compressed file can repeat one long text at no cost, so its own size says little.
    """
    size = filled = 0
    for count, row in enumerate(row for row in rows if any(row[1])):
        size += sum(map(len, row[1]))
        filled += len(row[1]) - row[1].count("")
        if count >= MAX_ROWS + ROOM_FOR_TITLES:
            raise too_large("rows")
        if any(row[1][MAX_COLUMNS:]):
            raise too_large("columns")
        if filled > MAX_CELLS + ROOM_FOR_TITLES * MAX_COLUMNS:
            raise too_large("cells")
        if size > MAX_MEGABYTES * 2**20:
            raise too_large(UNPACKED)
        yield row[0], row[1][:MAX_COLUMNS]
