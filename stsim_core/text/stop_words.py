"""The stop lists."""

from functools import lru_cache

from stsim_core.base.settings import Settings
from stsim_core.lexicon import wordnet

# The closed classes within SMART: determiners, pronouns, prepositions, conjunctions, auxiliaries.
_FUNCTION_WORDS = """
    a an the this that these those each every either neither some any no all both another such
    i me my myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something who whom whose which what whatever whoever when whenever where wherever why how
    about above across after against along among amongst around as at before behind below beside
    between beyond by despite down during except for from in into of off on onto out over per
    since than through throughout to toward towards under until up upon via with within without
    and or nor but so yet if because although though unless whereas whether while
    am is are was were be been being do does did have has had having
    can cannot could may might must shall should will would not there
"""
# Prepositions and conjunctions of several words, which say nothing of order, spite or terms.
_FIXED_PHRASES = """
    according to, ahead of, along with, apart from, as far as, as long as, as opposed to,
    as regards, as soon as, as well as, aside from, by means of, by virtue of, contrary to, due to,
    in accordance with, in addition to, in case of, in favor of, in favour of, in front of,
    in lieu of, in light of, in order for, in order that, in order to, in regard to, in spite of,
    in terms of, instead of, irrespective of, on account of, on behalf of, other than, owing to,
    prior to, pursuant to, rather than, regardless of, so long as, with regard to, with respect to
"""
FIXED_PHRASES = frozenset(tuple(phrase.split()) for phrase in _FIXED_PHRASES.split(","))


def stop_words(settings: Settings) -> frozenset[str]:
    return _stop_words(settings.stop_list or "smart", settings.keep)


def is_function_word(form: str) -> bool:
    return form in _stop_words("function", frozenset())


@lru_cache(maxsize=64)
def _stop_words(name: str, keep: frozenset[str]) -> frozenset[str]:
    lists = {"smart": wordnet().smart, "function": _FUNCTION_WORDS.split(), "none": []}
    return frozenset(lists[name]) - keep
