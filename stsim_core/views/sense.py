"""The one way to name a sense: its word, a few plain words, and WordNet's name."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from stsim_core.lexicon import wordnet
from stsim_core.lexicon.plain_words import plain_words
from stsim_core.views.markup import Html, action, join, shorten, tag


def _parts(word: str, sense: str | int) -> tuple[str, str, int]:
    wn = wordnet()
    number = wn.sense(sense) if isinstance(sense, str) else int(sense)
    word = (word or wn.synonyms(number)[0]).replace("_", " ")
    return word, plain_words(word, number), number


def sense_tag(word: str, sense: str | int) -> str:
    """Such as "the animal", for where the word itself stands just beside it."""
    return _parts(word, sense)[1]


def sense_words(word: str, sense: str | int) -> str:
    """Such as "fish: the animal". The sense is a name or an id. The word may be left empty."""
    return "{}: {}".format(*_parts(word, sense))


def sense_line(word: str, sense: str | int) -> str:
    """For menus, tooltips and other places that take no markup."""
    word, plain, number = _parts(word, sense)
    return f"{word}: {plain} · {wordnet().names[number]}"


def named_sense(word: str, sense: str | int, gloss: int = 0, *, link: bool = True) -> Html:
    """The plain words and the name, which opens the sense on the Words page.

    `gloss` is how many characters of the definition to add. Inside a button, give `link=False`.
    """
    word, plain, number = _parts(word, sense)
    definition = wordnet().gloss(number)
    name = sense_link(word, number) if link else tag("code", wordnet().names[number])
    more = bool(gloss) and definition not in plain and tag("small", shorten(definition, gloss))
    return tag("span.sense", tag("b", word), f": {plain} ", name, more, title=definition)


def sense_link(word: str, sense: str | int, shown: str = "") -> Html:
    """WordNet's name alone, or `shown`, as a link to the Words page."""
    name = sense if isinstance(sense, str) else wordnet().names[sense]
    to = {"look_up": f"{name} {word}"}
    return action(shown or tag("code", name), to=to, cls="value", title=(shown and name) or None)


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


def marked_text(
    text: str, words: Sequence[Placed], mark: Callable[[Any], Any], offset: int = 0
) -> Html:
    """The text exactly as typed, with each word replaced by `mark(word)`.

    `offset` is where the text starts, if the words' places are those in a longer one.
    """
    parts, done = [], 0
    for word in words:
        parts += [text[done : word.start - offset], mark(word)]
        done = word.end - offset
    return join(parts, text[done:])
