"""Lists the words that SemCor has near each sense: python -m training.corpus_words

A sense's sentences are merged into one sorted set of base forms, so no text can be read back.
"""

from collections import defaultdict

import numpy as np

from stsim_core.base.ragged import Ragged
from stsim_core.base.settings import Settings
from stsim_core.lexicon import wordnet
from stsim_core.senses.corpus_words import FILE
from stsim_core.text.passage import read
from stsim_core.text.words import NO_BASE
from training.semcor import sentences

SETTINGS = Settings(use_pos=True, stop_list="function")


def main() -> None:
    wn, near = wordnet(), defaultdict[int, set[int]](set)
    # For idf, a document is a gloss with its examples, or a sentence.
    glosses = wn.gloss_words(np.arange(len(wn)), stop=(), examples=True).unique()
    documents, documents_with = len(wn), np.bincount(glosses.values, minlength=len(wn.lemmas.names))
    for sentence in sentences(verbs_only_too=True):
        passage = read(sentence.text, SETTINGS)
        bases = {passage.spans[at]: passage.words[at].base for at in passage.content}
        documents += 1
        documents_with[list({word.base for word in passage.words} - {NO_BASE})] += 1
        for word in sentence.words:
            others = {b for (start, _), b in bases.items() if not word.start <= start < word.end}
            for sense in () if word.is_name else word.senses:
                near[sense] |= others - {NO_BASE}
    gaps = Ragged.of([np.diff(sorted(near[s]), prepend=0).tolist() for s in range(len(wn))])
    np.savez_compressed(
        FILE,
        sizes=gaps.sizes.astype(np.int32),
        gaps=gaps.values,
        documents=documents,
        documents_with=documents_with.astype(np.int32),
    )
    print(f"{len(gaps.values):,} words near {np.count_nonzero(gaps.sizes):,} senses.")


if __name__ == "__main__":
    main()
