"""WordNet's index of lemmas, and morphy, which finds the lemmas behind an inflected word."""

from collections.abc import Iterable
from typing import TypeVar

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Ints, Ragged
from stsim_core.base.tokens import without_accents
from stsim_core.lexicon.store import StringIndex

POS = "nvar"  # the order in which a word's candidates are listed
POS_NAMES = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB = range(4)

# WordNet's rules of detachment, as suffix>ending, for each part of speech.
_RULES = [
    (pos, rule.split(">")[0], rule.split(">")[1])
    for pos, rules in enumerate(
        [
            "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
            "s> ies>y es>e es> ed>e ed> ing>e ing>",
            "er> est> er>e est>e",
        ]
    )
    for rule in rules.split()
]
_RULES_BY_LAST_LETTER = {
    last: [rule for rule in _RULES if rule[1].endswith(last)] for last in "sndgrt"
}


# An *entry* is a lemma in one part of speech, packed into a number. These take arrays too.
N = TypeVar("N", int, Ints)


def entry_of(lemma: N, pos: int) -> N:
    return 4 * lemma + pos


def lemma_of(entry: N) -> N:
    return entry // 4


def pos_of(entry: N) -> N:
    return entry & 3


def entries_of_lemma(lemma: int) -> range:
    """One for each part of speech, with or without senses."""
    return range(entry_of(lemma, 0), entry_of(lemma + 1, 0))


class Lemmas:
    """Every lemma's name, and every entry's senses."""

    def __init__(self, ids: StringIndex, senses: Ragged, exceptions: Iterable[str]) -> None:
        self.ids = ids
        self.senses = senses  # by entry, most frequent first
        # Memory views hand out plain integers, which is far quicker for single look-ups.
        self._starts, self._senses = senses.starts.data, senses.values.data
        self._exceptions: dict[str, dict[int, list[str]]] = {}
        for line in exceptions:
            pos, form, *bases = line.split()
            self._exceptions.setdefault(form, {})[int(pos)] = bases

    @cached_property
    def names(self) -> list[str]:
        return list(self.ids)

    def analyses(self, form: str) -> list[int]:
        """The entries that a lower-case word may stand for: nouns, verbs, adjectives, adverbs."""
        found = self._morphy(form)
        if not found and not form.isascii():
            form = without_accents(form)
            found = self._morphy(form)
        if not found and form.endswith(("ed", "ing")):
            stem = form[:-2] if form.endswith("ed") else form[:-3]
            if len(stem) > 2 and stem[-1] == stem[-2] and stem[-1] not in "aeiou":
                found = self._entries([(VERB, stem[:-1])])
        return found

    def candidates(self, entries: Iterable[int]) -> tuple[int, ...]:
        """The senses of these entries, in order and without repeats."""
        senses: list[int] = []
        for entry in entries:
            senses += self._senses[self._starts[entry] : self._starts[entry + 1]]
        return tuple(dict.fromkeys(senses))

    def name(self, entry: int) -> str:
        return self.ids.strings[lemma_of(entry)]

    def places(self, entry: int) -> range:
        """Where the entry's senses lie in `senses.values`, and in the arrays that run beside it."""
        return range(self._starts[entry], self._starts[entry + 1])

    def entry(self, lemma: str, pos: int) -> int | None:
        """The entry of exactly this lemma, with no morphy."""
        return next(iter(self._entries([(pos, lemma.lower().replace(" ", "_"))])), None)

    def _morphy(self, form: str) -> list[int]:
        tries = [(NOUN, form), (VERB, form), (ADJECTIVE, form), (ADVERB, form)]
        irregular = self._exceptions.get(form, {})
        for pos, bases in irregular.items():
            tries += [(pos, base) for base in bases]
        # Otherwise "discuss" would be read as the plural of "discus".
        if len(form) > 2 and not form.endswith("ss"):
            for pos, suffix, ending in _RULES_BY_LAST_LETTER.get(form[-1], ()):
                if form.endswith(suffix) and pos not in irregular:
                    tries.append((pos, form[: -len(suffix)] + ending))
        return sorted(self._entries(tries), key=pos_of)

    def _entries(self, tries: Iterable[tuple[int, str]]) -> list[int]:
        entries, last, lemma = [], None, None
        for pos, name in tries:
            if name != last:
                last, lemma = name, self.ids.row(name)
            if lemma is not None:
                entry = entry_of(lemma, pos)
                if self._starts[entry] != self._starts[entry + 1] and entry not in entries:
                    entries.append(entry)
        return entries
