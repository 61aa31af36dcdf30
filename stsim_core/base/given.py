"""Texts and senses as other libraries hold them. NLTK's are known by shape, and never imported."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from stsim_core.base.errors import StsimError

Text = str | Iterable[str]  # a string, or its tokens
SenseLike = Any  # a name, key or offset; a `Sense`; or NLTK's Synset or Lemma


def as_text(text: object, name: str = "The text") -> str:
    """A string as it is, or tokens with spaces between.

    >>> as_text(["A", "river", "bank", "."])
    'A river bank .'
    """
    if isinstance(text, str):
        return text
    found = type(text).__name__
    if isinstance(text, Iterable) and not isinstance(text, bytes | Mapping | Set):
        tokens = list(text)
        if not (others := [token for token in tokens if not isinstance(token, str)]):
            return " ".join(tokens)
        found += f" of {type(others[0]).__name__}"
    raise StsimError(f"{name} must be a string or a list of tokens, not {found}.")


def is_missing(value: object) -> bool:
    """None, NaN or one of pandas' own missing values, for which it is not to be imported."""
    return not isinstance(value, Iterable) and str(value) in ("None", "nan", "<NA>")


def as_sense_name(sense: SenseLike) -> str:
    """A spelling that the lexicon reads. Unlike names, keys mean the same in every NLTK release."""
    if isinstance(sense, str):
        return sense
    if callable(getattr(sense, "lemmas", None)):
        sense = sense.lemmas()[0]
    key = getattr(sense, "key", None)
    if isinstance(key := key() if callable(key) else key, str):
        return key
    raise StsimError(f"{sense!r:.60} is no sense. Give a name such as 'bank.n.01', or a synset.")
