"""A plain text file, as one document."""

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_document
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.table import Source, load

# PDF; Word, OpenDocument and other archives; old Word; RTF; gzip
_NOT_PLAIN = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x1f\x8b")


def read_running_text(source: Source, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    r"""The text, with "\n" for every line end, and a note if its encoding had to be guessed.

    Args:
        source: A path, or a file's bytes.
        encoding: Such as "cp1250". Without it, it is worked out.

    >>> read_running_text(b"It rained.\r\nWe left.")
    ('It rained.\nWe left.', ())
    """
    data = load(source)
    text, notes = ("\0", ()) if data.startswith(_NOT_PLAIN) else decode(data, encoding)
    if "\0" in text:
        raise StsimError("This is not plain text. Save it as a .txt file, or paste its text.")
    return check_document(text), notes
