"""Telling English from other languages, which WordNet and the encoder cannot read.

The words settle nearly all English text. Only the rest goes to the language identifier, which is
slow to load, and unsure of short texts. benchmarks/language.py measures both.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import regex

from stsim_core.base.cache import once
from stsim_core.base.errors import NotEnglish
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.tokens import TOKEN, plain
from stsim_core.lexicon import wordnet
from stsim_core.text.stop_words import is_function_word, stop_words
from stsim_core.text.words import look_up

NOT_ENGLISH = "not English"
OVERRULE = (
    "If it is English, set “Text in another language” to “Read it as English” "
    "(--check-language no, or Settings(check_language=False))."
)

# Frequent in English and in no other language.
_ONLY_ENGLISH = frozenset(
    "the and that with this from have has been were would said which they their you your what "
    "how why when there not it its his she can".split()
)
# English function words that are as frequent elsewhere, and so say nothing.
_SHARED = frozenset("a i in is an as at am do no so me we he be on or to of for was per via".split())
_CODE = regex.compile(r"[_=/\\<>{}\[\]@#|]|\w[(.:]\w|\w\(|^--?\w|\p{Ll}\p{Lu}[a-z]|[a-z]\d|\d[a-z]")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Greek}\p{Common}]|\p{Greek}{3}")
_NO_OTHER_LANGUAGE = ("en", "pcm", "zxx")  # Nigerian Pidgin has English words; zxx is no language
_LEAD = 1.0


def require_english(text: str, settings: Settings, name: str = "The text") -> None:
    """Raise `NotEnglish` for a text in another language, unless the settings overrule that."""
    if settings.check_language and not is_english(text):
        shown = text if len(text) <= 40 else f"{text[:40]}…"
        raise NotEnglish(f"{name} is {NOT_ENGLISH}: {shown!r}. {OVERRULE}")


def refused(texts: Iterable[str], settings: Settings) -> list[bool]:
    """For each text, whether `require_english` would refuse it."""
    return [settings.check_language and not is_english(text) for text in texts]


def is_english(text: str) -> bool:
    """Names, numbers, code, and whatever is too short to tell, count as English.

    >>> is_english("El banco está cerca del río."), is_english("kubectl rollout undo")
    (False, True)
    """
    if plainly_english(text):
        return True
    return lead(text) < _LEAD


def lead(text):
    prose = " ".join(_prose(text))
    odds = dict(_identifier().rank(prose))
    english = max(map(odds.pop, _NO_OTHER_LANGUAGE))
    return (max(odds.values()) - english) / len(prose.encode(errors="replace")) ** 0.5


def plainly_english(text: str) -> bool:
    """Whether the words alone settle it."""
    chunks = text.lower().split()
    if 8 * len(_ONLY_ENGLISH.intersection(chunks)) >= len(chunks) and text.isascii():
        return True
    familiar, strange = counts(text)
    return strange < 2 or familiar >= 2 * strange


def counts(text):
    weights = [w for chunk in (text.lower() if text.isupper() else text).split() for w in _weights(chunk)]
    return sum(w for w in weights if w > 0), -sum(w for w in weights if w < 0)


def _prose(text: str) -> list[str]:
    return [c for c in plain(text).split() if _OTHER_SCRIPT.search(c) or not _CODE.search(c)]


@lru_cache(maxsize=20_000)
def _weights(chunk: str) -> tuple[int, ...]:
    if chunk.isalpha():
        return (_weight(chunk),)
    return tuple(map(_weight, TOKEN.findall(chunk))) if _prose(chunk) else ()


def _weight(token: str) -> int:
    """Above 0 for a sign of English, and below for a sign of another language."""
    word = look_up(token)
    form = word.form
    if not form.isascii() and _OTHER_SCRIPT.search(form):
        return -2
    if form in _SHARED or not form[:1].isalpha():
        return 0
    if form in _ONLY_ENGLISH or word.negated:
        return 2
    if is_function_word(form) or (form.isascii() and len(form) > 3 and (word.entries or form in stop_words(PAPER))):
        return 1
    if len(form) == 3 and form.isascii() and sum(map(wordnet().times_seen, word.entries)) > 2:
        return 1
    return 0 if token[0].isupper() else -1


@once(maxsize=1)
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
