"""What WordNet knows of a written word, whatever its context."""

from dataclasses import dataclass
from functools import lru_cache

from stsim_core.base.tokens import is_negated, written_form
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import lemma_of

NO_BASE = -1


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    form: str  # lower case, without a clitic
    negated: bool  # a contraction in n't
    entries: tuple[int, ...]  # morphy's analyses
    candidates: tuple[int, ...]
    base: int  # the lemma of the first analysis: the paper's morph
    stop: bool | None = None  # set where its place overrules the stop list: according to, the WHO

    @classmethod
    def of(cls, form: str, entries: tuple[int, ...], negated: bool = False) -> "Word":
        candidates = wordnet().lemmas.candidates(entries)
        return cls(form, negated, entries, candidates, lemma_of(entries[0]) if entries else NO_BASE)

    @property
    def lemmas(self) -> set[int]:
        return set(map(lemma_of, self.entries))

    @property
    def base_form(self) -> str | None:
        return None if self.base == NO_BASE else wordnet().lemmas.ids.strings[self.base]


@lru_cache(maxsize=50_000)
def look_up(token: str) -> Word:
    form = written_form(token)
    if is_negated(form):
        return Word.of(form, (), negated=True)
    return Word.of(form, tuple(wordnet().lemmas.analyses(form)))
