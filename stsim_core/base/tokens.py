"""Cutting a text into tokens, and the form under which each is looked up."""

import unicodedata

import regex

Span = tuple[int, int]  # offsets into the text as typed

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"
# Pre-tokenised corpora set a clitic apart ("don 't", "world 's", "ca n't"); it belongs to its word.
_SPLIT_CLITIC = r" (?:['’‘ʼ](?i:s|t|d|ll|re|ve|m)|[nN]['’‘ʼ][tT])(?![\p{L}\p{N}])"
TOKEN = regex.compile(rf"(?:\d+(?:[.,]\d+)+|{_RUN}(?:['’‘]{_RUN})*)(?:{_SPLIT_CLITIC})?")

_STRAIGHTEN = str.maketrans("’‘ʼ", "'''", " ")
_CLITICS = ("'s", "'d", "'ll", "'re", "'ve", "'m")


def written_form(token: str) -> str:
    """The token in lower case, without a clitic such as 's."""
    form = unicodedata.normalize("NFC", token).lower().translate(_STRAIGHTEN)
    while form.endswith(_CLITICS):
        form = form.rpartition("'")[0]
    return form


def is_negated(form: str) -> bool:
    """Such a token is dropped whole: its stem would read as a noun (Don, the Korean won)."""
    return form.endswith("n't")


def without_accents(form: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
