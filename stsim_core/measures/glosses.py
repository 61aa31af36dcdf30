"""WordNet's glosses as a corpus: a document for each sense, with its words and its examples."""

from array import array
from itertools import chain, pairwise, repeat

import numpy as np

from stsim_core.base.cache import once
from stsim_core.base.ragged import Ragged
from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.store import Strings
from stsim_core.measures.terms import Analyser, Index, Rules, numbered

TITLE = "WordNet's glosses"
_AT_A_TIME, _END = 2_000, "|"
_TO_SPACES = str.maketrans(dict.fromkeys('_-;:()"`/?!', " "))


def document(sense: int) -> str:
    wn = wordnet()
    return f"{', '.join(wn.synonyms(sense)).replace('_', ' ')}: {wn.gloss(sense, examples=True)}"


class _Numbers(dict[str, bytes]):
    """What stands between two spaces -> its tokens' numbers, packed. Most of it repeats."""

    def __init__(self) -> None:
        super().__init__({_END: array("i", [-1]).tobytes()})
        self.ids: dict[str, int] = {}

    def __missing__(self, chunk: str) -> bytes:
        ids, tokens = self.ids, [chunk] if chunk.isalnum() else TOKEN.findall(chunk)
        packed = self[chunk] = array("i", [ids.setdefault(t, len(ids)) for t in tokens]).tobytes()
        return packed


def _lines(strings: Strings, first: int, end: int) -> list[str]:
    starts = strings.lines.starts
    return strings.lines.values[starts[first] : starts[end]].tobytes().decode().splitlines()


@once(maxsize=1)
def _tokens() -> tuple[list[str], Ragged]:
    """The distinct tokens, and each document as their numbers."""
    wn, numbers, packed = wordnet(), _Numbers(), bytearray()
    parts = wn._synonyms, wn.definitions, wn._examples
    for first, end in pairwise([*range(0, len(wn), _AT_A_TIME), len(wn)]):
        some = zip(*(_lines(part, first, end) for part in parts), repeat(_END), strict=False)
        text = " ".join(chain.from_iterable(some)).lower().translate(_TO_SPACES).replace(", ", " ")
        packed += b"".join(map(numbers.__getitem__, text.split()))
    every = np.frombuffer(packed, np.int32)
    starts = np.append(0, np.flatnonzero(every < 0) - np.arange(len(wn)))
    return list(numbers.ids), Ragged(starts, every[every >= 0])


@once(maxsize=2)
def gloss_index(stemming: bool, /) -> Index:
    """Stop words are kept, so that one index serves every stop list."""
    tokens, documents = _tokens()
    ids, terms = numbered([list(map(Analyser(Rules(stemming)).__getitem__, tokens))])
    return Index(ids, lambda: documents.lookup(terms.values), document)
