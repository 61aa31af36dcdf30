"""Whether two words say the same or the opposite, by WordNet and the list in opposites.txt."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import regex

from stsim_core.base.cache import once
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.text.words import look_up

NEAR_WORD, SYNONYM, SAME_WORD = 1, 2, 3
_SYMBOLS = list(RELATIONS)
_USUAL_SENSES = 4  # of each part of speech: rarer senses make nearly any two words kin
_NEGATING = regex.compile(
    r"(?:un|non|dis|in|im(?=[mpb])|il(?=l)|ir(?=r)|ab|a)(\w{3,})|(\w{3,})less"
)


@dataclass(frozen=True)
class Kin:
    """A *meaning* is a sense, or one side of a line in opposites.txt (numbered below 0)."""

    lemmas: frozenset[str]
    meanings: frozenset[int]
    near: frozenset[int]  # those, and the senses one step away
    against: frozenset[int]
    negates: str  # "safe" for "unsafe"

    def likeness(self, other: "Kin") -> int:
        if not self.lemmas.isdisjoint(other.lemmas):
            return SAME_WORD
        if self.near.isdisjoint(other.near) or self.opposes(other):
            return 0
        if not self.meanings.isdisjoint(other.meanings):
            return SYNONYM
        return NEAR_WORD if self.meanings & other.near or self.near & other.meanings else 0

    def opposes(self, other: "Kin") -> bool:
        if self.is_negation_of(other):
            return True
        if self.against.isdisjoint(other.meanings) and other.against.isdisjoint(self.meanings):
            return False
        return all(meaning < 0 for meaning in self.meanings & other.meanings)

    def is_negation_of(self, other: "Kin") -> bool:
        return any(
            a.negates and (a.negates in b.lemmas or f"{a.negates}ful" in b.lemmas)
            for a, b in [(self, other), (other, self)]
        )


@once(maxsize=1)
def _listed() -> dict[str, set[int]]:
    """A word's sides. A line's two sides are numbered so that each is the other ^ 1."""
    lines = Path(__file__).with_name("opposites.txt").read_text("utf-8").splitlines()
    sides = (side for line in lines if not line.startswith("#") for side in line.split("|"))
    listed = defaultdict(set)
    for number, side in enumerate(sides):
        for word in side.split():
            listed[word].add(~number)
    return dict(listed)


def linked(senses: Iterable[int], *symbols: str) -> set[int]:
    """The senses that WordNet links these to, in any of the `RELATIONS` named."""
    wn = wordnet()
    starts, ends, how = wn.links.starts.data, wn.links.values.data, wn.link_relation.data
    places = (at for sense in senses for at in range(starts[sense], starts[sense + 1]))
    return {ends[at] for at in places if _SYMBOLS[how[at]] in symbols}


@lru_cache(maxsize=5_000)
def kin(form: str) -> Kin:
    """What bears on comparing a word, given in lower case.

    >>> kin("soared").opposes(kin("fell")), kin("bought").likeness(kin("purchases")) == SYNONYM
    (True, True)
    """
    wn, entries = wordnet(), look_up(form).entries
    lemmas = frozenset([form, *map(wn.lemmas.name, entries)])
    senses = {s for entry in entries for s in wn.lemmas.candidates([entry])[:_USUAL_SENSES]}
    sides = {side for lemma in lemmas for side in _listed().get(lemma, ())}
    # Most adjectives have an opposite only through the head of their cluster: huge, large, small.
    direct = linked(senses, "!")
    first = {s for entry in entries for s in wn.lemmas.candidates([entry])[:2]}
    heads = linked((s for s in first if not linked([s], "!")), "&")
    against = direct | linked(heads, "!")
    against |= linked(against, "&") | linked(direct, "+") | {side ^ 1 for side in sides}
    near = senses | sides | linked(senses, "&", "+", "\\", "@", "$", "^")
    meanings = frozenset(senses | sides)
    return Kin(lemmas, meanings, frozenset(near), frozenset(against), _negated(lemmas, against))


def _negated(lemmas: Iterable[str], against: set[int]) -> str:
    """WordNet must agree, or income would be no come; but un- and non- need no witness."""
    for lemma in sorted(lemmas, key=lambda lemma: (len(lemma), lemma)):
        if found := _NEGATING.fullmatch(lemma):
            root = found[1] or found[2]
            senses = look_up(root).candidates + look_up(f"{root}ful").candidates
            sure = found[2] or regex.match("un(?!der|i[ot]|less|til)|non", lemma)
            if senses and (sure or not against.isdisjoint(senses)):
                return root
    return ""
