"""Cutting a text into tokens, and the form under which each is looked up."""

import unicodedata

import regex

Span = tuple[int, int]  # offsets into the text as typed

# What a reader does not see: a soft hyphen (with the line break that it caused), a joiner, ...
INVISIBLE = r"(?:\xad\r?\n|\p{Default_Ignorable_Code_Point})"
_OTHER_APOSTROPHES = "´ʼ′＇‛"
_APOSTROPHE = f"['’‘{_OTHER_APOSTROPHES}]"
_FILLERS = "\u115f\u1160\u3164\uffa0"  # the only letters that are invisible
_RUN = rf"[\p{{L}}\p{{N}}](?<![{_FILLERS}])[\p{{L}}\p{{N}}\p{{M}}]*+"
_CLITIC = r"(?i:s|t|d|ll|re|ve|m)(?![\p{L}\p{N}])"
# A backtick opens a quotation or code, unless a clitic follows it.
_JOINT = rf"{INVISIBLE}*+(?:(?:{_APOSTROPHE}|`(?={_CLITIC})){INVISIBLE}*+)?"
# Pre-tokenised corpora set a clitic apart ("don 't", "world 's", "ca n't"); it belongs to its word.
_SPLIT_CLITIC = rf" (?:{_APOSTROPHE}{_CLITIC}|[nN]{_APOSTROPHE}[tT](?![\p{{L}}\p{{N}}]))"
TOKEN = regex.compile(rf"(?:\d+(?:[.,]\d+)+|{_RUN}(?:(?! ){_JOINT}{_RUN})*)(?:{_SPLIT_CLITIC})?")

_INVISIBLE = regex.compile(INVISIBLE)
_LETTERS = regex.compile(r"[\p{L}\p{M}\p{Nd}]+")
_USUAL = str.maketrans(dict.fromkeys(_OTHER_APOSTROPHES, "’") | dict.fromkeys("‐‑", "-"))
_STRAIGHTEN = str.maketrans("’‘`", "'''", " ")
_CLITICS = ("'s", "'d", "'ll", "'re", "'ve", "'m")


def plain(text: str) -> str:
    """As a reader sees it: no invisible characters, ligatures, wide letters or odd apostrophes.

    >>> plain("The govern\\xadment´s ﬁsh")
    'The government’s fish'
    """
    if text.isascii():
        return text
    visible = _INVISIBLE.sub("", text).translate(_USUAL)
    return _LETTERS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), visible)


def spelled(token: str) -> str:
    """The token in plain lower case, with its clitic joined on by a straight apostrophe."""
    return plain(token).lower().translate(_STRAIGHTEN)


def written_form(token: str) -> str:
    """The token in lower case, without a clitic such as 's."""
    if token.isascii() and token.isalnum():  # nearly every token
        return token.lower()
    form = spelled(token)
    while form.endswith(_CLITICS):
        form = form.rpartition("'")[0]
    return form


def is_negated(form: str) -> bool:
    """Such a token is dropped whole: its stem would read as a noun (Don, the Korean won)."""
    return form.endswith("n't")


def without_accents(form: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
