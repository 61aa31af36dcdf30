"""For corpus Lesk: the words that SemCor has near each sense, from training/corpus_words.py."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stsim_core.base.cache import once
from stsim_core.base.ragged import Floats, Ints, Ragged, starts_of

FILE = Path(__file__).with_name("corpus_words.npz")


@dataclass(frozen=True, eq=False)
class CorpusWords:
    gaps: Ragged  # by sense: from one lemma's number to the next, which packs small
    idf: Floats  # by lemma; to the three decimals that are shown, so that sums come out

    def near(self, senses: Ints) -> Ragged:
        """The lemmas that share a sentence with each sense."""
        gaps = self.gaps.take(senses)
        running = np.append(0, np.cumsum(gaps.values, dtype=np.int64))
        return Ragged(gaps.starts, running[1:] - running[gaps.starts[gaps.rows]])


@once(maxsize=1)
def corpus_words() -> CorpusWords:
    with np.load(FILE) as saved:
        idf = np.log(saved["documents"] / np.maximum(saved["documents_with"], 1))
        return CorpusWords(Ragged(starts_of(saved["sizes"]), saved["gaps"]), idf.round(3))
