"""WordNet's glosses as a corpus: a document for each sense, with its words and its examples."""

from collections import defaultdict
from itertools import count

import numpy as np

from stsim_core.lexicon import wordnet
from stsim_core.measures.once import once
from stsim_core.measures.terms import Analyser, Index, Rules, numbered
from stsim_core.ragged import Ragged
from stsim_core.tokens import TOKEN

TITLE = "WordNet's glosses"
_AT_A_TIME = 5_000
_TO_SPACES = str.maketrans(dict.fromkeys('_-;:()"`/?!', " "))


def document(sense: int) -> str:
    wn = wordnet()
    return f"{', '.join(wn.synonyms(sense)).replace('_', ' ')}: {wn.gloss(sense, examples=True)}"


@once(maxsize=1)
def _tokens() -> tuple[list[str], Ragged]:
    """The distinct tokens, and each document as their numbers.

    Splitting at spaces first leaves the tokeniser a fifteenth of the text to read.
    """
    wn = wordnet()
    lines = [part.all() for part in (wn._synonyms, wn.definitions, wn._examples)]
    chunks: dict[str, int] = defaultdict(count(1).__next__, {"|": 0})
    numbers = []
    for start in range(0, len(wn), _AT_A_TIME):
        some = zip(*(part[start : start + _AT_A_TIME] for part in lines), strict=True)
        text = " | ".join(map(" ".join, some)).lower().translate(_TO_SPACES).replace(", ", " ")
        numbers.append(np.fromiter(map(chunks.__getitem__, f"{text} |".split()), np.int32))
    ids, by_chunk = numbered([[c] if c.isalnum() else TOKEN.findall(c) for c in chunks])
    every = np.concatenate(numbers)
    tokens = by_chunk.take(every)
    return list(ids), Ragged(tokens.starts[np.append(0, np.flatnonzero(every == 0))], tokens.values)


@once(maxsize=2)
def gloss_index(stemming: bool, /) -> Index:
    """Stop words are kept, so that one index serves every stop list."""
    tokens, documents = _tokens()
    ids, terms = numbered([list(map(Analyser(Rules(stemming)).__getitem__, tokens))])
    return Index(ids, documents.lookup(terms.values), document)
