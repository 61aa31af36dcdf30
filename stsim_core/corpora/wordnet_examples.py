"""WordNet's own examples of one word, as a small sense corpus."""

from collections.abc import Iterator, Sequence

from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.lexicon import wordnet
from stsim_core.text.passage import read


def examples_of(word: str, senses: Sequence[int]) -> SenseCorpus:
    """An example that shows a sense by one of its other synonyms is no use of this word."""
    return SenseCorpus(f"examples of {word}", tuple(_uses(word, senses)), tagged=False)


def _uses(word: str, senses: Sequence[int]) -> Iterator[Instance]:
    wn, settings = wordnet(), Settings(multiwords=" " in word, check_language=False)
    lemmas = {wn.lemmas.name(entry) for entry in wn.lemmas.analyses(word.replace(" ", "_"))}
    for sense in senses:
        for number, example in enumerate(wn.examples(sense), 1):
            passage = read(example, settings)
            for found, span in zip(passage.words, passage.spans, strict=True):
                if sense in found.candidates and lemmas & {*map(wn.lemmas.name, found.entries)}:
                    yield Instance(f"{wn.names[sense]} {number}", example, *span, word, (sense,))
                    break
