"""A Parquet file to rows of cells."""

import io
from collections.abc import Iterator
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.corpora import file_limits as limits
from stsim_core.corpora.file_limits import Row, too_large


def parquet_rows(data: bytes) -> tuple[list[Row], list[str]]:
    """The names as a first row, then the rows, numbered from 1; and the columns left out.

    Those hold lists, records or bytes, such as vectors and images.
    """
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        other = [f.name for f in file.schema_arrow if f.type.num_fields or "binary" in str(f.type)]
        names = [name for name in file.schema_arrow.names if name not in other]
        return list(limits.within_limits(_rows(file, names))), other
    except (pa.ArrowException, OSError, ValueError) as error:
        raise StsimError("This is not a readable Parquet file. Save it again.") from error


def _rows(file: Any, names: list[str]) -> Iterator[Row]:
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    unpacked = sum(group.total_byte_size for group in groups)
    if file.metadata.num_rows > limits.MAX_ROWS:
        raise too_large("rows")
    if unpacked > limits.MAX_UNPACKED_BYTES:
        raise too_large(limits.UNPACKED)
    yield 0, ["" if name.startswith("__index_level_") else name for name in names]
    # Every row may repeat the file's longest text, so that bounds how many are unpacked at once.
    at_once, line = min(limits.MAX_UNPACKED_BYTES // (unpacked + 1) + 1, 1000), 0
    for batch in file.iter_batches(at_once, columns=names, use_threads=False):
        for cells in zip(*(c.cast("string").to_pylist() for c in batch.columns), strict=True):
            yield (line := line + 1), [cell or "" for cell in cells]
