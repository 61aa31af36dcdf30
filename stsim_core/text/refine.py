"""The two settings that look at a word's place in the text: part of speech and multiwords."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN, Span, plain
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, ADVERB, NOUN, VERB, pos_of
from stsim_core.text.capitals import DOTTED, abbreviation, as_capitalised
from stsim_core.text.multiwords import entries_of, phrases
from stsim_core.text.stop_words import FIXED_PHRASES, is_function_word
from stsim_core.text.tagger import Matrix, probabilities
from stsim_core.text.words import Word, look_up


def refine(text: str, settings: Settings) -> tuple[list[Word], tuple[Span, ...]]:
    """The tagger reads the whole text, so switching a word off changes no other word's tag."""
    spans, tags = [match.span() for match in TOKEN.finditer(text)], probabilities(text)
    words, odds = [look_up(text[start:end]) for start, end in spans], tags.tolist()
    if settings.multiwords:
        if settings.stop_list != "none":
            for i in set(_in_fixed_phrases(text, spans, words)):
                words[i] = _stop_word(words[i])
        for run, span, word in sorted(_joins(text, spans, words, tags), reverse=True):
            tokens = slice(*run)
            if settings.drop.isdisjoint(each.form for each in words[tokens]):
                words[tokens], spans[tokens] = [word], [span]
                odds[tokens] = [_odds_of_phrase(odds[tokens])]
    if settings.use_pos:
        words = list(as_capitalised(text, spans, list(map(_in_likeliest_pos, words, odds))))
    return words, tuple(spans)


def as_one_word(phrase: str) -> Word:
    """Any stretch of text that the user says is one word."""
    if DOTTED.fullmatch(phrase):
        return abbreviation(phrase)
    word = look_up(_form(phrase))
    return Word.of(word.form, entries_of(phrase) or word.entries)


def _form(phrase: str) -> str:
    return look_up("_".join(plain(phrase).replace(" '", "'").split())).form


def _in_fixed_phrases(text: str, spans: Sequence[Span], words: Sequence[Word]) -> Iterator[int]:
    forms = tuple(word.form for word in words)
    for first in range(len(forms)):
        for end in (first + 2, first + 3):
            if end <= len(forms) and forms[first:end] in FIXED_PHRASES:
                written = plain(text[spans[first][0] : spans[end - 1][1]])
                yield from (
                    range(first, end) if tuple(written.lower().split()) == forms[first:end] else ()
                )


def _joins(
    text: str, spans: Sequence[Span], words: Sequence[Word], tags: Matrix
) -> list[tuple[tuple[int, int], Span, Word]]:
    """Runs of tokens (first, end) that are one word, with its span. They do not overlap."""
    joins = []
    for phrase in phrases(text, spans, tags):
        run, (start, _), (_, end) = (
            (phrase.first, phrase.last + 1),
            spans[phrase.first],
            spans[phrase.last],
        )
        if not all(word.stop or is_function_word(word.form) for word in words[slice(*run)]):
            end += wordnet().lemmas.name(phrase.entries[0])[-1] == text[end : end + 1] == "."
            joins.append((run, (start, end), _word(_form(text[start:end]), phrase.entries)))
    for dotted in DOTTED.finditer(text):
        start, end = dotted.span()
        inside = [i for i, span in enumerate(spans) if start <= span[0] < end]
        others = [join for join in joins if not start <= join[1][0] < join[1][1] <= end]
        if inside and not any(a < end and start < b for _, (a, b), _ in others):
            span = spans[inside[0]][0], max(end, spans[inside[-1]][1])
            joins = [*others, ((inside[0], inside[-1] + 1), span, abbreviation(dotted[0]))]
    return joins


@lru_cache(maxsize=200)
def _stop_word(word: Word) -> Word:
    return replace(word, stop=True)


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
    entries.sort(key=wordnet().times_seen, reverse=True)
    return replace(Word.of(word.form, tuple(entries)), stop=word.stop)


_word = lru_cache(maxsize=5_000)(Word.of)
