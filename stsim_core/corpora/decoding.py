"""Bytes to text, for files and for standard input."""

from stsim_core.base.errors import StsimError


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
        raise StsimError(
            f"This is not text in the encoding {used!r}. Save it as CSV UTF-8 or xlsx."
        ) from error
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if encoding or used.startswith("utf") or text.isascii():
        return text, ()
    lines = enumerate(text.split("\n"), 1)
    number, line = next((n, line) for n, line in lines if not line.isascii())
    first = next(i for i, letter in enumerate(line) if not letter.isascii())
    shown = line[max(first - 30, 0) : first + 30]
    return text, (
        f"Guessed the encoding {used}, in which line {number} reads {shown!r}. "
        "If that looks wrong, choose another encoding.",
    )


def _detect(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
        exclude_encodings=["mac-latin2"],  # whose í is the apostrophe of Windows
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    return found or "utf-8"  # chardet takes a short text with a control character for binary
