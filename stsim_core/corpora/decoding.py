"""Bytes to text, for files and for standard input."""

import re

from stsim_core.base.errors import StsimError

_AROUND_AN_ACCENT = re.compile(r".{0,30}[^\x00-\x7f].{0,30}")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    r"""The text, with "\n" for every line end, and a note if its encoding had to be guessed.

    Args:
        data: The whole file.
        encoding: Such as "cp1250". Without it, chardet decides.

    >>> decode("It was 30° outside.\r\n".encode())
    ('It was 30° outside.\n', ())
    """
    used = encoding or _detect(data)
    try:
        text = data.decode(used)
    except (LookupError, UnicodeError) as error:
        raise StsimError(f"The file cannot be read in the encoding {used!r}.") from error
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if encoding or used.startswith("utf") or text.isascii():
        return text, ()
    lines = enumerate(text.split("\n"), 1)
    number, line = next((n, line) for n, line in lines if not line.isascii())
    (shown, *_) = _AROUND_AN_ACCENT.findall(line)
    return text, (
        f"Guessed the encoding {used}, in which line {number} reads {shown!r}. "
        "If that looks wrong, choose another encoding.",
    )


def _detect(data: bytes) -> str:
    import chardet

    in_use = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect(
        data, encoding_era=in_use, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False
    )["encoding"]
    if found is None:
        raise StsimError("This is not text in a common encoding. Save it as CSV UTF-8 or xlsx.")
    return found
