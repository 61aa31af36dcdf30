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

# Frequent English words: those that no other language uses much, and those that say nothing alone.
_OWN_WORDS = """
    the and that with this from have has been were would said which they their you your what how
    why when there not it its his she can
"""
_SHARED_WORDS = "a i in is an as at am by do no so me my we he be on or to of for was"
_OWN, _SHARED = frozenset(_OWN_WORDS.split()), frozenset(_SHARED_WORDS.split())
_FREQUENT = _OWN | _SHARED
_SURE = 2  # the weight of one of English's own words

_CODE = regex.compile(r"[_=/\\<>{}\[\]@#|]|\w[.:]\w|\w\(|^[-.]+\w|[a-z][A-Z][a-z]|[a-z]\d|\d[a-z]")
# One or two Greek letters are mathematics.
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Greek}\p{Common}]|\p{Greek}{3}")
_AS_GOOD_AS_ENGLISH = ("en", "pcm", "zxx")  # Nigerian Pidgin has English words; zxx is no language


def require_english(text: str, settings: Settings, name: str = "The text") -> None:
    """Raise `NotEnglish` for a text in another language, unless the settings overrule that."""
    if settings.check_language and not is_english(text):
        raise not_english(text, name)


def not_english(text: str, name: str = "The text") -> NotEnglish:
    shown = text if len(text) <= 40 else f"{text[:40]}…"
    return NotEnglish(f"{name} is {NOT_ENGLISH}: {shown!r}. {OVERRULE}")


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
    prose = _prose(text)
    if not regex.search("[A-Za-z]", prose) and _OTHER_SCRIPT.search(prose):
        return False
    # Names and jargon look foreign too, so the less the words say, the further another language
    # must lead. The lead is in log odds per root of a byte, as the identifier calibrates them.
    familiar, strange, _ = _signs(prose)
    needed = 7 if text.istitle() or not _is_sentence(prose) else 3 if strange > 2 * familiar else 4
    odds = dict(_identifier().rank(prose))
    english = max(map(odds.pop, _AS_GOOD_AS_ENGLISH))
    return bool(max(odds.values()) - english < needed * len(prose.encode(errors="replace")) ** 0.5)


def plainly_english(text: str) -> bool:
    """Whether the words alone settle it. The tests come in order of cost."""
    chunks = text.lower().split()
    frequent = _FREQUENT.intersection(chunks)
    if len(frequent) > 1 + len(chunks) // 16 and not frequent <= _SHARED and text.isascii():
        return True
    return (not _all_capitalised(text) and _mostly_familiar(text)) or _mostly_familiar(_prose(text))


def _mostly_familiar(text: str) -> bool:
    familiar, strange, sure = _signs(text)
    if familiar >= (1.5 if sure else 3) * strange:
        return True
    # A short text's first word may have its capital just for being first.
    return not _is_sentence(text) and _signs(text[:2].lower() + text[2:])[1] < 3


def _signs(text: str) -> tuple[int, int, bool]:
    """The weight of familiar words and of strange ones, and whether any is English's own."""
    weights = list(map(_weight, set(TOKEN.findall(text))))
    strange = -sum([weight for weight in weights if weight < 0])
    return sum(weights) + strange, strange, _SURE in weights


@lru_cache(maxsize=50_000)
def _weight(token: str) -> int:
    """Above 0 for a sign of English, and below for a sign of another language."""
    word = look_up(token)
    form = word.form
    if not form.isascii() and _OTHER_SCRIPT.search(form):
        return -3
    if form in _SHARED or not form[:1].isalpha() or (len(form) == 1 and not "à" <= form <= "ž"):
        return 0
    if form in _OWN or word.negated:
        return _SURE
    if len(form) > 3:
        known = bool(word.entries) or form in stop_words(PAPER)
    else:  # WordNet has an entry for most short strings: la, de, el, est
        known = is_function_word(form) or sum(map(wordnet().times_seen, word.entries)) > 2
    if known and form.isascii():
        return 1
    return 0 if token[0].isupper() else -1  # a name is in no language


def _is_sentence(text: str) -> bool:
    """Rather than a phrase, or a list of long terms in lower case."""
    tokens = set(TOKEN.findall(text))
    little_words = sum(len(token) <= 3 and token.isalpha() for token in tokens) > 1
    if text.rstrip().endswith((".", "!", "?")) or (little_words and text == text.capitalize()):
        return len(tokens) >= 4
    return len(tokens) >= 6 and not (
        text.islower() and text.isascii() and min(map(len, tokens)) > 4
    )


def _all_capitalised(text: str) -> bool:
    """So that capitals mark no names. Commas would make it a list of them."""
    return text.isupper() or (text.istitle() and "," not in text and len(text.split()) >= 6)


def _prose(text: str) -> str:
    """Without code, addresses and the like."""
    chunks = plain(text.lower() if _all_capitalised(text) else text).split()
    return " ".join(c for c in chunks if _OTHER_SCRIPT.search(c) or not _CODE.search(c))


@once(maxsize=1)
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
