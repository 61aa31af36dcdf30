"""The limits on a text, stated once."""

from stsim_core.base.errors import StsimError
from stsim_core.base.given import as_text

MAX_TEXT_CHARACTERS = 5_000
MAX_DOCUMENT_CHARACTERS = 200_000


def check_text(given: object, name: str = "The text") -> str:
    text = as_text(given, name)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise StsimError(
            f"{name} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Shorten it, or split it into sentences."
        )
    return text


def check_document(given: object) -> str:
    text = as_text(given, "The document")
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise StsimError(
            f"The document has {len(text):,} characters, and the limit is "
            f"{MAX_DOCUMENT_CHARACTERS:,}. Give it in parts, such as a chapter at a time."
        )
    return text
