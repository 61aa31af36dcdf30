"""Which two words the Words page is about: typed, linked, or from the visitor's texts."""

from dataclasses import dataclass

from stsim_core.app.words.words_state import OF_ONE_WORD, WordsState
from stsim_core.base.errors import StsimError
from stsim_core.base.settings import Settings
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.engine.word_pairs import Senses, starting_pair
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import POS
from stsim_core.text.language import refused
from stsim_core.text.passage import read
from stsim_core.views.markup import shorten

_OPENING_WORDS, _OPENING_WORD = ("dog", "cat"), "bank"
_CHARACTERS_READ, _MOST_OFFERED = 400, 8


@dataclass(frozen=True)
class ShownWord:
    typed: str
    offered: list[str]  # from its text
    linked: int | None  # the sense that the link names ...
    problem: str  # ... or why it names none

    def senses(self) -> Senses:
        senses = Senses.of(self.typed)
        if not senses.word:
            raise StsimError("Type an English word, such as bank or hot dog.")
        if not senses.ids:
            raise StsimError(
                f"WordNet lacks “{self.typed}”. Try an English noun, verb or adjective."
            )
        return senses

    def picked(self) -> int | None:
        senses = self.senses()
        return next((sense for sense in (self.linked, senses.named) if sense in senses.ids), None)


def shown_words(now: WordsState) -> list[ShownWord]:
    offered = _offered(now)
    alone = (now.view or now.usual_view) in OF_ONE_WORD
    openings = _openings(offered, (_OPENING_WORD,) * alone + _OPENING_WORDS)
    given = (now.word1, now.sense1), (now.word2, now.sense2)
    return [_shown(*g, o, w) for g, o, w in zip(given, openings, offered, strict=True)]


def shown_pair(first: ShownWord, second: ShownWord) -> tuple[int, int]:
    return starting_pair(first.senses(), second.senses(), [first.picked(), second.picked()])


def _shown(typed: str | None, sense: str, opening: str, offered: list[str]) -> ShownWord:
    try:
        linked, problem = wordnet().sense(sense) if sense else None, ""
    except StsimError as error:
        linked, problem = None, str(error)
    # A link from a sense on another page may carry a word that WordNet spells otherwise.
    if linked is not None and (typed is None or not Senses.of(typed).ids):
        typed = Senses.of(wordnet().names[linked]).word
    return ShownWord(opening if typed is None else typed, offered, linked, problem)


def _offered(now: WordsState) -> list[list[str]]:
    """The first words of each English text that the visitor typed, nouns first."""
    examples = PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2
    texts = ["" if text in examples else shorten(text, _CHARACTERS_READ) for text in now.texts]
    foreign = refused(texts, now.settings)
    return [_words_of(t) if t and not no else [] for t, no in zip(texts, foreign, strict=True)]


def _words_of(text: str) -> list[str]:
    passage = read(text, Settings(use_pos=True, multiwords=True))
    words = [passage.words[position] for position in passage.targets]
    words.sort(key=lambda word: POS[wordnet().pos[word.candidates[0]]] != "n")
    return list(dict.fromkeys(word.form.replace("_", " ") for word in words))[:_MOST_OFFERED]


def _openings(offered: list[list[str]], usual: tuple[str, ...]) -> list[str]:
    """Two different words: one from each text, or else from the other."""
    openings: list[str] = []
    for own, other in (offered, offered[::-1]):
        openings.append(next(w for w in (*own, *other, *usual) if w not in openings))
    return openings
