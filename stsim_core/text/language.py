"""Telling English from other languages, which WordNet and the encoder cannot read."""

from collections.abc import Iterable
from typing import Any

from stsim_core.base.cache import once
from stsim_core.base.errors import NotEnglish
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN
from stsim_core.text.stop_words import is_function_word
from stsim_core.text.words import look_up

NOT_ENGLISH = "not English"
OVERRULE = "To read it as English, change the setting “Text in another language” (check_language)."


def require_english(text: str, settings: Settings, name: str = "The text") -> None:
    if settings.check_language and not is_english(text):
        raise NotEnglish(f"{name} is {NOT_ENGLISH}: {text!r:.50}. {OVERRULE}")


def refused(texts: Iterable[str], settings: Settings) -> list[bool]:
    """For each text, whether `require_english` would refuse it."""
    return [settings.check_language and not is_english(text) for text in texts]


def is_english(text: str) -> bool:
    words = [look_up(t) for t in TOKEN.findall(text) if not t[0].isdigit() and not t[0].isupper()]
    strange = sum(not (w.entries or w.negated or is_function_word(w.form)) for w in words)
    return 2 * strange <= len(words) or _identifier().classify(text)[0] in ("en", "zxx", "pcm")


@once(maxsize=1)
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
