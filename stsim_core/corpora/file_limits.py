"""How large a data file may be."""

from stsim_core.base.errors import StsimError

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_MEGABYTES = 20
LIMITS = f"up to {MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {MAX_MEGABYTES} MB"


def too_large(what: str) -> StsimError:
    return StsimError(f"The file has too many {what}: stsim reads {LIMITS}. Split it into parts.")
