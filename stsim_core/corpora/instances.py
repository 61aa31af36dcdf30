"""What every sense corpus is read into: words in their texts, with the right senses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Bools, Ints
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.lexicon import wordnet


@dataclass(frozen=True, slots=True)
class Instance:
    """One word to be given a sense: `text[start:end]`."""

    id: str
    text: str
    start: int
    end: int
    word: str  # what it is listed under: its lemma, where the corpus gives one
    gold: tuple[int, ...] = ()  # any of these senses is right; empty if unlabelled
    candidates: tuple[int, ...] | None = None  # the corpus's own limit, in WordNet's order
    pos: int | None = None  # an index into POS
    document: str = ""  # consecutive instances with one name are from one document

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True, eq=False)
class SenseCorpus:
    name: str
    instances: tuple[Instance, ...]
    notes: tuple[str, ...] = ()  # what was left out or guessed, for the user to read
    tagged: bool = True  # it gives lemmas or parts of speech, which limit the candidates
    # Word -> meaning -> its senses, the rarer meaning first: for a corpus scored word by word.
    meanings: Mapping[str, Mapping[str, tuple[int, ...]]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.instances)

    @cached_property
    def labelled(self) -> Bools:
        return np.array([bool(each.gold) for each in self.instances], bool)

    @cached_property
    def pos(self) -> Ints:
        """-1 where it is not known."""
        return np.array([-1 if each.pos is None else each.pos for each in self.instances])

    @cached_property
    def by_word(self) -> dict[str, list[int]]:
        """The numbers of each word's instances."""
        found: dict[str, list[int]] = {}
        for number, each in enumerate(self.instances):
            found.setdefault(each.word, []).append(number)
        return found

    @cached_property
    def item_columns(self) -> ItemColumns:
        return ItemColumns.made_of(
            text=[each.text for each in self.instances],
            word=[each.written for each in self.instances],
            id=[each.id for each in self.instances],
        )

    def relabelled(self, senses: Mapping[int, int]) -> Self:
        """With these right senses for the instances of these numbers."""
        instances = list(self.instances)
        for number, sense in senses.items():
            instances[number] = replace(
                instances[number], gold=(sense,), pos=int(wordnet().pos[sense])
            )
        return replace(self, instances=tuple(instances))
