"""The limit on a text, stated once."""

from stsim_core.base.errors import StsimError

MAX_TEXT_CHARACTERS = 5_000


def check_text(text: object, name: str = "The text") -> str:
    if not isinstance(text, str):
        raise StsimError(f"{name} must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise StsimError(
            f"{name} has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Shorten it, or split it into sentences."
        )
    return text
