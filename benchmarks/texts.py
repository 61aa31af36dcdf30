"""Sentences that nothing was tuned on: WordNet's own examples, strung together."""

import random

from stsim_core.lexicon import wordnet


def sentences(count: int, words: int = 25, seed: int = 0) -> list[str]:
    wn, rng, made = wordnet(), random.Random(seed), []
    while len(made) < count:
        text: list[str] = []
        while len(text) < words:
            text += " ".join(wn.examples(rng.randrange(len(wn)))[:1]).split()
        made.append(" ".join(text[:words]))
    return made


def pairs(count: int, words: int = 25, seed: int = 0) -> list[tuple[str, str]]:
    texts = sentences(2 * count, words, seed)
    return list(zip(texts[::2], texts[1::2], strict=True))
