"""Gives every word of every gloss a sense, for the graph: python -m training.gloss_senses

The labels are the `embedding` method's. Each is saved as a place among its lemma's senses.
"""

from collections.abc import Iterator

import numpy as np
from tqdm import trange

from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import GLOSS_SENSES, UNLINKED
from stsim_core.lexicon.lemmas import entries_of_lemma
from stsim_core.senses import nearest_embedding
from stsim_core.text.passage import Passage
from stsim_core.text.reading import Reading
from stsim_core.text.words import Word, look_up
from training.uses import gloss_heading

SETTINGS = Settings(stop_list="function")
BATCH = 500


def passages(sense: int) -> Iterator[tuple[Passage, list[int]]]:
    """The definition after its synonyms, then the examples, and where the gloss's words stand."""
    wn = wordnet()
    examples = "; ".join(wn.examples(sense))
    for heading, body in (f"{gloss_heading(sense)}: ", wn.definitions[sense]), ("", examples):
        tokens = list(TOKEN.finditer(heading + body, pos=len(heading)))
        words = [_as_lemma(look_up(token[0])) for token in tokens]
        passage = Passage.of(heading + body, SETTINGS, words, tuple(t.span() for t in tokens))
        yield passage, [at for at, word in enumerate(words) if word.entries]


def _as_lemma(word: Word) -> Word:
    """The lexicon keeps only a gloss word's base form, so its sense must be one of that lemma's."""
    entries = entries_of_lemma(word.base) if word.entries else ()
    return Word.of(word.form, tuple(entries), word.negated)


def labels(senses: range) -> Iterator[int]:
    read = [each for sense in senses for each in passages(sense)]
    reading = Reading([passage for passage, _ in read], SETTINGS)
    found = nearest_embedding.score(reading, walks=False)
    scores = iter(np.split(found, reading.candidates.starts[1:-1]))
    for passage, positions in read:
        for at in positions:
            yield int(next(scores).argmax()) if at in passage.targets else UNLINKED


def main() -> None:
    senses = range(len(wordnet()))
    found = [label for at in trange(0, len(senses), BATCH) for label in labels(senses[at:][:BATCH])]
    np.savez_compressed(GLOSS_SENSES, place=np.array(found, np.uint8))


if __name__ == "__main__":
    main()
