"""WordNet's senses and a text's words, for people who write their own method or measure."""

from __future__ import annotations

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache

from stsim_core.base.errors import StsimError
from stsim_core.base.given import SenseLike, Text, as_sense_name, as_text
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.tokens import TOKEN, written_form
from stsim_core.lexicon import POS, POS_NAMES, wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.lexicon.relatives import related
from stsim_core.text.passage import read
from stsim_core.text.refine import as_one_word

# The settings under which a user's function is being run, for `content_words`.
IN_FORCE: ContextVar[Settings] = ContextVar("settings", default=PAPER)

_SHORT = 300  # characters
_GROUPS = {
    "meronym": ("has member", "has substance", "has part"),
    "holonym": ("member of", "substance of", "part of"),
}


@dataclass(frozen=True, slots=True, repr=False)
class Sense:
    """One of WordNet's senses, as `senses_of` gives it. NLTK reads its `name` and its `key`.

    `key` and `count` are those of the word by which it was found, or else of its first synonym.

    >>> sense = senses_of("bank")[1]
    >>> sense.name, sense.key, sense.pos, sense.count
    ('depository_financial_institution.n.01', 'bank%1:14:00::', 'n', 20)
    >>> sense.related("hypernym")
    [Sense('financial_institution.n.01')]
    """

    id: int
    _entries: tuple[int, ...] = field(default=(), compare=False)  # the word's analyses

    @classmethod
    def of(cls, sense: SenseLike) -> Sense:
        """From a name, key or offset, or from NLTK's synset or lemma."""
        return sense if isinstance(sense, Sense) else cls(wordnet().sense(as_sense_name(sense)))

    def __repr__(self) -> str:
        return f"Sense({self.name!r})"

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return wordnet().names[self.id]

    @property
    def pos(self) -> str:
        """The part of speech: n, v, a or r."""
        return POS[wordnet().pos[self.id]]

    @property
    def gloss(self) -> str:
        """The definition, without examples."""
        return wordnet().gloss(self.id)

    @property
    def examples(self) -> list[str]:
        return wordnet().examples(self.id)

    @property
    def synonyms(self) -> list[str]:
        return wordnet().synonyms(self.id)

    @property
    def key(self) -> str:
        return wordnet().entry_keys[self._place]

    @property
    def count(self) -> int:
        """How often the word has this sense in SemCor."""
        return int(wordnet().entry_counts[self._place])

    def related(self, relation: str) -> list[Sense]:
        """The senses one link away, such as by "hypernym", "hyponym", "antonym" or "has part"."""
        wanted = _GROUPS.get(relation) or (str(relation).replace("_", " "),)
        if wanted[0] not in RELATIONS.values():
            known = ", ".join([*RELATIONS.values(), *_GROUPS])
            raise StsimError(f"No relation is called {relation!r:.40}. Use: {known}.")
        return list(map(Sense, related(self.id, *wanted)))

    @property
    def _place(self) -> int:
        if (place := self._place_among(self._entries)) is None:
            wn = wordnet()
            place = self._place_among([wn.lemmas.entry(self.synonyms[0], int(wn.pos[self.id]))])
        assert place is not None
        return place

    def _place_among(self, entries: Iterable[int | None]) -> int | None:
        lemmas = wordnet().lemmas
        places = (at for entry in entries if entry is not None for at in lemmas.places(entry))
        return next((at for at in places if lemmas.senses.values.data[at] == self.id), None)


def senses_of(word: str, pos: str | None = None) -> list[Sense]:
    """A word's senses in WordNet's order: nouns, verbs, adjectives, adverbs; the commonest first.

    Args:
        word: In any form, such as "geese" or "hot dog".
        pos: Only this part of speech: "n", "v", "a" or "r".

    >>> senses_of("geese")[0], len(senses_of("bank")), len(senses_of("bank", "v"))
    (Sense('goose.n.01'), 18, 8)
    """
    if not isinstance(word, str):
        raise StsimError(f"senses_of takes a word as a string, not {type(word).__name__}.")
    if pos is None:
        return list(_senses_of(word))
    letters = dict(zip([*POS, *POS_NAMES, "s"], POS + POS + "a", strict=True))
    if pos not in letters:
        raise StsimError(f"No part of speech is called {pos!r:.40}. Use: {', '.join(POS)}.")
    return [sense for sense in _senses_of(word) if sense.pos == letters[pos]]


@lru_cache(maxsize=20_000)
def _senses_of(written: str) -> tuple[Sense, ...]:
    word = as_one_word(written)
    return tuple(Sense(sense, word.entries) for sense in word.candidates)


def content_words(
    text: Text, *, without: object = "", unknown: bool = False, settings: Settings | None = None
) -> list[str]:
    """Base forms without stop words, in order and with repeats, as the sense methods see them.

    Args:
        text: A string, or a list of tokens.
        without: A word to leave out wherever it is written so, such as a method's `word`.
        unknown: Whether to keep words that WordNet lacks, such as most names.
        settings: By default the paper's or, inside your own function, those that it is run with.

    >>> content_words("The geese of Zorblat were in the rivers.")
    ['goose', 'river']
    >>> content_words("The geese of Zorblat", without="geese", unknown=True)
    ['zorblat']
    """
    text, omitted = as_text(text), _forms(str(without))
    words = (_of_gloss if len(text) < _SHORT else _content_words)(text, settings or IN_FORCE.get())
    return [base or form for form, base in words if (base or unknown) and form not in omitted]


@lru_cache(maxsize=1_000)
def _forms(written: str) -> frozenset[str]:
    """As one word, and as a text that does not join it would have it."""
    forms = frozenset(map(written_form, TOKEN.findall(written)))
    return forms | {as_one_word(written).form} if len(forms) > 1 else forms


def _content_words(text: str, settings: Settings) -> tuple[tuple[str, str | None], ...]:
    passage = read(text, settings)
    words = (passage.words[position] for position in passage.content)
    return tuple((word.form, word.base_form) for word in words)


# Methods read the same glosses again and again, and the shared store costs more than a reading.
_of_gloss = lru_cache(maxsize=8_000)(_content_words)
