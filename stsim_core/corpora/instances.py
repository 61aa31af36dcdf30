"""What every sense corpus is read into: words in their texts, with the right senses."""

from dataclasses import dataclass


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

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True, eq=False)
class SenseCorpus:
    name: str
    instances: tuple[Instance, ...]
    notes: tuple[str, ...] = ()  # what was left out or guessed, for the user to read

    def __len__(self) -> int:
        return len(self.instances)

    @property
    def labelled(self) -> bool:
        return any(instance.gold for instance in self.instances)
