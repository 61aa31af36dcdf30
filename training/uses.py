"""Tagged uses of senses, and glosses, as the encoder reads them."""

from dataclasses import dataclass

from stsim_core.base.tokens import Span
from stsim_core.lexicon import wordnet
from stsim_core.neural.sense_space import examples
from training.semcor import sentences


@dataclass(frozen=True)
class Use:
    text: str
    span: Span
    lemma: str
    sense: int
    document: str | None = None  # SemCor's


def semcor_uses() -> list[Use]:
    return [
        Use(sentence.text, (word.start, word.end), word.lemma, word.senses[0], sentence.document)
        for sentence in sentences(verbs_only_too=True)
        for word in sentence.words
        if word.senses and not word.is_name
    ]


def example_uses() -> list[Use]:
    return [Use(*found, sense) for sense in range(len(wordnet())) for found in examples(sense)]


def gloss_heading(sense: int) -> str:
    return ", ".join(wordnet().synonyms(sense)).replace("_", " ")


def gloss_uses() -> list[Use]:
    """Each sense as "its, synonyms: its definition", with the synonyms as the word."""
    wn = wordnet()
    return [
        Use(f"{heading}: {wn.definitions[sense]}", (0, len(heading)), heading, sense)
        for sense, heading in enumerate(map(gloss_heading, range(len(wn))))
    ]
