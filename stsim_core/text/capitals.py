"""What capitals say of a word: U.N., the WHO, turkey in Turkey."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import regex

from stsim_core.base.tokens import Span, plain
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import NOUN
from stsim_core.text.stop_words import is_function_word
from stsim_core.text.words import Word, look_up

DOTTED = regex.compile(
    r"(?<![\w.'’])\p{Latin}(?:\.\p{Latin})+(?:\.?['’´]s\b|\.(?!\p{Ll})|(?!\.?\w))", regex.V0
)
_SPELLED_OUT = {"la": "los_angeles"}  # WordNet's LA is Louisiana, which takes no dots
# The other function words in capitals are mostly stressed (help ME), seldom states (Bangor, ME).
_ALSO_NAMES = frozenset({"us", "who", "it", "may"})
_MOSTLY_COMMON = 10  # times as often seen as its names are
_CAPITALS = regex.compile(r"\p{Lu}{2,}(?: ?['’]?s|['’]\p{Lu}+)?")
_NEW_SENTENCE = regex.compile(r"[.!?:\n\"“‘(•*]|``")


@lru_cache(maxsize=1_000)
def abbreviation(dotted: str) -> Word:
    """Letters with dots between them: an entry with those dots, else one written in capitals."""
    stem = look_up(dotted).form.rstrip(".")
    letters, form = stem.replace(".", ""), f"{stem}."
    if entries := look_up(form).entries or look_up(_SPELLED_OUT.get(letters, "")).entries:
        return Word.of(form, entries)
    entry = wordnet().lemmas.entry(letters, NOUN)
    word = _only(Word.of(form, () if entry is None else (entry,)), str.isupper)
    return word or Word.of(form, ())


def as_capitalised(text: str, spans: Sequence[Span], words: Sequence[Word]) -> Iterator[Word]:
    """Each word with just the senses that its capitals allow, if that leaves any.

    Nothing is learned from a text in one case, a headline, shouting or the start of a sentence.
    """
    tokens = [plain(text[start:end]) for start, end in spans]
    one_case = text.isupper() or not any(token[0].isupper() and token != "I" for token in tokens)
    headline = len(tokens) > 3 and not any(t.islower() and len(t) > 3 for t in tokens)
    headline = headline and sum(token[0].isupper() for token in tokens) > 2 * len(tokens) / 3
    for i, (word, token) in enumerate(zip(words, tokens, strict=True)):
        if one_case or "." in word.form:
            narrowed = None
        elif token.islower():
            narrowed = _common(word)
        elif _CAPITALS.fullmatch(token):
            shouting = any(map(_is_shouted, tokens[max(i - 1, 0) : i + 2]))
            narrowed = None if shouting else _acronym(word)
        elif i == 0 or headline or _NEW_SENTENCE.search(text, spans[i - 1][1], spans[i][0]):
            narrowed = None
        else:
            narrowed = _name(word)
        yield narrowed or word


def _is_shouted(token: str) -> bool:
    """An everyday word in capitals."""
    word = look_up(token)
    everyday = is_function_word(word.form) or word.negated or _only(word, str.islower)
    return bool(_CAPITALS.fullmatch(token) and everyday and not _acronym(word))


@lru_cache(maxsize=20_000)
def _common(word: Word) -> Word | None:
    """Without particular places and people. Other names often lose their capital: a loafer."""
    wn, small = wordnet(), _only(word, str.islower)
    if not small or small is word:
        return None
    senses = tuple(s for s in word.candidates if s in small.candidates or not wn.is_instance(s))
    return replace(word, candidates=senses)


@lru_cache(maxsize=5_000)
def _acronym(word: Word) -> Word | None:
    if is_function_word(word.form) and word.form not in _ALSO_NAMES:
        return None
    found = _only(word, str.isupper)
    return found and replace(found, stop=False)


@lru_cache(maxsize=5_000)
def _name(word: Word) -> Word | None:
    """A common word takes a capital in any title, and the Court is seldom Margaret Court."""
    wn, found = wordnet(), _only(word, _has_capital)
    if not found or _times_seen(word) > _MOSTLY_COMMON * (_times_seen(found) + 1):
        return None
    if all(wn.category_names[wn.category[sense]] == "noun.person" for sense in found.candidates):
        return None
    return replace(found, stop=False) if word.form in _ALSO_NAMES else found


def _times_seen(word: Word) -> int:
    wn = wordnet()
    places = (at for entry in word.entries for at in wn.lemmas.places(entry))
    return sum(
        wn.entry_counts[at] for at in places if wn.lemmas.senses.values[at] in word.candidates
    )


def _has_capital(spelling: str) -> bool:
    return spelling[0].isupper() and not spelling.isupper()


@lru_cache(maxsize=20_000)
def _only(word: Word, fits: Callable[[str], bool]) -> Word | None:
    """With the senses in which WordNet's spelling of it fits."""
    wn = wordnet()
    lemmas = set(map(wn.lemmas.name, word.entries))
    senses = tuple(
        sense
        for sense in word.candidates
        if any(name.lower() in lemmas and fits(name) for name in wn.synonyms(sense))
    )
    if senses == word.candidates or not senses:
        return word if senses else None
    return replace(word, candidates=senses)
