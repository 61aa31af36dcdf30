"""Two-Way Ambiguities: six nouns, each labelled with one of two meanings."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.sense_xml import xml_table
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import NOUN, entry_of

# Word -> meaning -> the numbers of the word's noun senses that have it, counted from 1.
# The first meaning is the rarer one, which the paper's Table 1 takes as the positive class.
MEANINGS: dict[str, dict[str, tuple[int, ...]]] = {
    "bass": {"fish": (4, 5, 8), "music": (1, 2, 3, 6, 7)},
    "crane": {"bird": (5,), "machine": (4,)},
    "motion": {"legal": (5,), "physical": (1, 2, 3, 4, 6, 7)},
    "palm": {"tree": (3,), "hand": (1,)},
    "plant": {"living": (2,), "factory": (1,)},
    "tank": {"vehicle": (1,), "container": (2, 3, 4)},
}


def read_twa() -> SenseCorpus:
    instances = tuple(each for word in MEANINGS for each in _instances(word))
    return SenseCorpus("twa", instances, meanings=meanings_in(instances))


@lru_cache(maxsize=len(MEANINGS))
def senses_of_meanings(word: str) -> dict[str, tuple[int, ...]]:
    nouns = _nouns(word)
    return {name: tuple(nouns[n - 1] for n in numbers) for name, numbers in MEANINGS[word].items()}


def meaning(word: str, label: str) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """For a label such as "bass%fish": the right senses, and those of either meaning."""
    name = label.partition("%")[2]  # three labels have lost the word's first letter
    if name not in MEANINGS.get(word, ()):
        return None
    senses = senses_of_meanings(word)
    return senses[name], tuple(s for s in _nouns(word) if any(s in v for v in senses.values()))


def meanings_in(instances: Sequence[Instance]) -> dict[str, dict[str, tuple[int, ...]]]:
    """The six words' meanings if these instances are labelled with them, as a download is."""
    if {each.word for each in instances} != MEANINGS.keys():
        return {}
    found = {word: senses_of_meanings(word) for word in MEANINGS}
    return found if all(each.gold in found[each.word].values() for each in instances) else {}


def _nouns(word: str) -> tuple[int, ...]:
    lemmas = wordnet().lemmas
    return lemmas.candidates([entry_of(lemmas.ids[word], NOUN)])


def _instances(word: str) -> Iterator[Instance]:
    table = xml_table(CORPORA["twa"].read(f"{word}.test").decode())
    for name, text, written, start, label in zip(*table.columns, strict=True):
        gold, candidates = meaning(word, label) or ((), None)
        end = int(start) + len(written)
        yield Instance(name, text, int(start), end, word, gold, candidates, NOUN)
