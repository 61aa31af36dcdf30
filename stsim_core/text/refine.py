"""The two settings that look at a word's place in the text: part of speech and multiwords."""

from functools import lru_cache

from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN, Span
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, ADVERB, NOUN, VERB, pos_of
from stsim_core.text.multiwords import phrases
from stsim_core.text.stop_words import stop_words
from stsim_core.text.tagger import probabilities
from stsim_core.text.words import Word, look_up


def refine(text: str, settings: Settings) -> tuple[list[Word], tuple[Span, ...]]:
    """The tagger reads the whole text, so switching a word off changes no other word's tag."""
    spans = [match.span() for match in TOKEN.finditer(text)]
    tags = probabilities(text)
    words, odds = [look_up(text[start:end]) for start, end in spans], tags.tolist()
    if settings.multiwords:
        function_words = stop_words(Settings(stop_list="function"))
        for phrase in reversed(list(phrases(text, spans, tags))):
            run = slice(phrase.first, phrase.last + 1)
            forms = {word.form for word in words[run]}
            if forms <= function_words or forms & settings.drop:
                continue
            start, end = spans[phrase.first][0], spans[phrase.last][1]
            form = look_up("_".join(text[start:end].replace(" '", "'").split())).form
            words[run], spans[run] = [_word(form, phrase.entries)], [(start, end)]
            odds[run] = [_odds_of_phrase(odds[run])]
    if settings.use_pos:
        words = list(map(_in_likeliest_pos, words, odds))
    return words, tuple(spans)


def _odds_of_phrase(odds: list[list[float]]) -> list[float]:
    """A verb's head is its first word, and any other phrase's its last."""
    first, last = odds[0], odds[-1]
    return [last[NOUN], first[VERB], last[ADJECTIVE], max(last[ADVERB], first[-1])]


def _in_likeliest_pos(word: Word, odds: list[float]) -> Word:
    """Among the parts of speech that WordNet has for it, so that a word never loses all senses."""
    if len(word.entries) < 2:
        return word
    return _limited(word, max(map(pos_of, word.entries), key=odds.__getitem__))


@lru_cache(maxsize=20_000)
def _limited(word: Word, pos: int) -> Word:
    """The commoner lemma comes first: as a verb, "saw" is "see" before it is "saw"."""
    entries = [entry for entry in word.entries if pos_of(entry) == pos]
    return Word.of(word.form, tuple(sorted(entries, key=wordnet().times_seen, reverse=True)))


_word = lru_cache(maxsize=5_000)(Word.of)
