"""Two-Way Ambiguities: six nouns, each labelled with one of two meanings."""

import html
import re
from collections.abc import Iterator

from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import NOUN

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

# The files look like XML but have no root and use undefined entities. Three labels have lost
# the first letter of the word, so only the part after the % is read.
_INSTANCE = re.compile(
    r'<instance id="(.*?)".*?senseid="\w*%(\w+)".*?<context>(.*?)<head>(.*?)</head>(.*?)</context>',
    re.DOTALL,
)


def read_twa() -> SenseCorpus:
    return SenseCorpus("twa", tuple(each for word in MEANINGS for each in _instances(word)))


def senses_of_meanings(word: str) -> dict[str, tuple[int, ...]]:
    nouns = _nouns(word)
    return {name: tuple(nouns[n - 1] for n in numbers) for name, numbers in MEANINGS[word].items()}


def _nouns(word: str) -> tuple[int, ...]:
    lemmas = wordnet().lemmas
    return lemmas.candidates([4 * lemmas.ids[word] + NOUN])


def _instances(word: str) -> Iterator[Instance]:
    senses = senses_of_meanings(word)
    candidates = tuple(s for s in _nouns(word) if any(s in some for some in senses.values()))
    for name, meaning, *parts in _INSTANCE.findall(CORPORA["twa"].read(f"{word}.test").decode()):
        before, head, after = (" ".join(html.unescape(part).split()) for part in parts)
        start = len(before) + bool(before)
        text = f"{before} {head} {after}".strip()
        yield Instance(
            name, text, start, start + len(head), word, senses[meaning], candidates, NOUN
        )
