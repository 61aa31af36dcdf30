"""CSV, TSV and the like to rows of cells. Python's `csv` finds the separator and splits."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from stsim_core.base.errors import StsimError
from stsim_core.corpora import file_limits as limits
from stsim_core.corpora.file_limits import Row, too_large, within_limits

_SEPARATORS = "\t;|,"  # rarest in running text first, which settles ties
_DECLARED = re.compile(r'"?sep=([^\w"])"?(?=\n)')
_AS_R_WRITES = re.compile(r'("[^"\t\n]*" )+"[^"\t\n]*"\n')
_RATED_WORDS = re.compile(r"\s*(\w+ +\w+ +\w+ *\n\s*)??(([^\s,;|]+ +){2}-?[\d.,]+ *(\n\s*|\Z))++\Z")
# The sniffer takes a text's punctuation for structure, so it sees the lines without their texts.
_TEXT = re.compile(r"""(?<![^\n\t;|,]) ?"(?:[^"]|"")*+"(?![^\n\t;|,])|, |; (?=[a-z]+ )|["']""")
_SPACED_QUOTE = re.compile(r' "(?<![^\n\t;|, ] ")(?!")')  # "a", "b"
_SETTING = re.compile(r"; (?=\w+=)")  # as in the last cell of a download

csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_MEGABYTES * 2**20))


def delimited_rows(text: str) -> tuple[list[Row], str]:
    r"""The rows, each with its line, and the separator that was found.

    >>> delimited_rows('Well, yes.;"Yes; indeed.";4,5\n')
    ([(1, ['Well, yes.', 'Yes; indeed.', '4,5'])], ';')
    """
    if text.count("\n") > 60 * limits.MAX_ROWS:  # even blank lines take time
        raise too_large("lines")
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _sniff(text)
    try:
        rows = _split(text, separator, strict=True)
        if separator != "\t" or not any("\t" in cell for _, cells in rows for cell in cells):
            return rows, separator
    except csv.Error:
        rows = []
    # The quotation marks may be part of the texts, as in MSRP.
    bare = _split(text, separator, quoting=csv.QUOTE_NONE)
    if len({len(cells) for _, cells in bare}) == 1 or (separator == "\t" and not rows):
        return bare, separator
    return rows or _loosely_quoted(text, separator), separator


def _sniff(text: str) -> str:
    if _AS_R_WRITES.match(text) or _RATED_WORDS.match(text):  # any other space is within a text
        return " "
    text = _SETTING.sub("", text[:300_000])
    lines = islice(io.StringIO(_TEXT.sub("", text)), 200)
    sample = "".join(re.sub(rf"[^{_SEPARATORS}\n]+", "x", line) for line in lines)
    sample = re.sub(r"(?m)^x?\n", "", sample)  # titles and blank lines
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff(sample, _SEPARATORS).delimiter
    except csv.Error:  # rows of unequal length, or typed with a space after each separator
        if sample.strip("x"):
            return max(_SEPARATORS, key=sample.count)
        return max(",;", key=text.count)


def _split(text: str, separator: str, **dialect: int) -> list[Row]:
    def lines() -> Iterator[str]:
        for line in io.StringIO(text):
            if (
                line.count(separator) > 100 * limits.MAX_COLUMNS
            ):  # before it becomes as many strings
                raise too_large("columns")
            yield line

    # Leading spaces stay where they can, as an offset into the text counts them.
    skip = separator == " " or bool(_SPACED_QUOTE.search(text))
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=skip, **dialect)  # type: ignore[arg-type]
    starts = iter(lambda: reader.line_num + 1, None)  # asked before each row is read
    return list(within_limits(zip(starts, reader, strict=False)))


def _loosely_quoted(text: str, separator: str) -> list[Row]:
    """Rows typed by hand, unless an open quotation mark would swallow the rows below it."""
    rows = _split(text, separator)
    for line, cells in rows:
        if any(re.search(rf"\n.*{re.escape(separator)}(?! )", cell) for cell in cells):
            raise StsimError(
                f'Line {line} opens a quotation mark (") that it does not close. '
                "Close it, or save the file from a spreadsheet."
            )
    return rows
