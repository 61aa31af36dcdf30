"""The two settings that look at a word's place in the text: part of speech and multiwords."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from stsim_core.base.cache import remembered
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN, Span, plain
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, ADVERB, NOUN, VERB, pos_of
from stsim_core.text.capitals import DOTTED, abbreviation, as_capitalised
from stsim_core.text.multiwords import entries_of, is_phrase, phrases
from stsim_core.text.stop_words import FIXED_PHRASES, is_function_word
from stsim_core.text.tagger import OTHER, Matrix, probabilities
from stsim_core.text.words import Word, look_up

Join = tuple[slice, Span, Word]  # tokens that are one word
_POSSIBLE = 0.005  # the tagger's probability for a part of speech that is worth weighing


def refine(text: str, settings: Settings) -> tuple[Sequence[Word], tuple[Span, ...]]:
    """The tagger reads the whole text, so switching a word off changes no other word's tag."""
    dropping = settings.stop_list != "none"
    return _refined(text, settings.multiwords, settings.use_pos, dropping, settings.drop)


@remembered(lambda result: 100 * len(result[0]))
def _refined(
    text: str,
    multiwords: bool | None,
    use_pos: bool | str | None,
    dropping: bool,
    drop: frozenset[str],
) -> tuple[Sequence[Word], tuple[Span, ...]]:
    spans, tags = [match.span() for match in TOKEN.finditer(text)], probabilities(text)
    words, odds = [look_up(text[start:end]) for start, end in spans], tags.tolist()
    if multiwords:
        if dropping:
            for i in set(_in_fixed_phrases(text, spans, words)):
                words[i] = _stop_word(words[i])
        for tokens, span, word in reversed(_joins(text, spans, words, tags)):
            if drop.isdisjoint(each.form for each in words[tokens]):
                words[tokens], spans[tokens] = [word], [span]
                odds[tokens] = [_odds_of_phrase(odds[tokens])]
    if use_pos:
        narrowed = map(_in_possible_pos if use_pos == "weigh" else _in_likeliest_pos, words, odds)
        words = list(as_capitalised(text, spans, list(narrowed)))
    return tuple(words), tuple(spans)


def odds_of_pos(text: str, wanted: Sequence[Span]) -> list[list[float]]:
    """For each span: the tagger's probability for noun, verb, adjective and adverb."""
    starts, ends = zip(*(match.span() for match in TOKEN.finditer(text)), strict=True)
    odds = probabilities(text).tolist()
    runs = (odds[bisect_right(ends, start) : bisect_left(starts, end)] for start, end in wanted)
    return [run[0][:OTHER] if len(run) == 1 else _odds_of_phrase(run or odds) for run in runs]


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
        for run in {forms[first : first + 2], forms[first : first + 3]} & FIXED_PHRASES:
            written = text[spans[first][0] : spans[first + len(run) - 1][1]]
            if tuple(plain(written).lower().split()) == run:  # with no punctuation between
                yield from range(first, first + len(run))


def _joins(text: str, spans: Sequence[Span], words: Sequence[Word], tags: Matrix) -> list[Join]:
    """From the left, the longest, no overlaps."""
    found: dict[tuple[int, int], tuple[Span, Word]] = {}
    for phrase in phrases(text, spans, tags):
        first, after = phrase.first, phrase.last + 1
        if not all(word.stop or is_function_word(word.form) for word in words[first:after]):
            start, end = spans[first][0], spans[phrase.last][1]
            end += wordnet().lemmas.name(phrase.entries[0])[-1] == text[end : end + 1] == "."
            found[first, after] = (start, end), _word(_form(text[start:end]), phrase.entries)
    for dotted in DOTTED.finditer(text):
        first, after = (bisect_left(spans, (at, 0)) for at in dotted.span())
        if first < after and spans[first][0] == dotted.start():
            span = dotted.start(), max(dotted.end(), spans[after - 1][1])
            found[first, after] = span, abbreviation(dotted[0])
    joins: list[Join] = []
    for first, after in sorted(found, key=lambda run: (run[0], -run[1])):
        if not joins or first >= joins[-1][0].stop:
            joins.append((slice(first, after), *found[first, after]))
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


def _in_possible_pos(word: Word, odds: list[float]) -> Word:
    """The likeliest comes first. A verb and its particle may also be read as the verb alone."""
    if "_" in word.form:
        word = _or_bare_verb(word)
    if len(word.entries) < 2:
        return word
    kinds = sorted(set(map(pos_of, word.entries)), key=odds.__getitem__, reverse=True)
    return _limited(word, *(pos for pos in kinds if odds[pos] >= _POSSIBLE * odds[kinds[0]]))


@lru_cache(maxsize=5_000)
def _or_bare_verb(phrase: Word) -> Word:
    verb, *particles = phrase.form.split("_")
    if VERB not in map(pos_of, phrase.entries) or not all(map(is_function_word, particles)):
        return phrase
    bare = (entry for entry in look_up(verb).entries if pos_of(entry) == VERB)
    return Word.of(phrase.form, (*phrase.entries, *bare))


@lru_cache(maxsize=20_000)
def _limited(word: Word, *kinds: int) -> Word:
    """The commoner lemma comes first: as a verb, "saw" is "see" before it is "saw"."""
    wn = wordnet()
    entries = sorted(
        (entry for entry in word.entries if pos_of(entry) in kinds),
        key=lambda e: (kinds.index(pos_of(e)), not is_phrase(e), -wn.times_seen(e)),
    )
    return replace(Word.of(word.form, tuple(entries)), stop=word.stop)


_word = lru_cache(maxsize=5_000)(Word.of)
