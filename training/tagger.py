"""Trains the part-of-speech tagger on SemCor and WordNet's examples: python -m training.tagger"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from stsim_core.base.tokens import TOKEN
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import ADJECTIVE, NOUN, VERB
from stsim_core.text import tagger
from stsim_core.text.tagger import BUCKETS, GAPS, LAYERS, OTHER, TAGS, Matrix
from stsim_core.text.words import look_up
from training.semcor import Sentence, Tagged, sentences

WIDTH, VOCABULARY, EPOCHS, BATCH = 64, 6_000, 10, 160
RATE, DECAY, DROPOUT, WORD_DROPOUT = 0.006, 0.1, 0.15, 0.15
UNKNOWN = -1
_PENN = {"NN": 0, "VB": 1, "JJ": 2, "RB": 3}
Weights = dict[str, Matrix]


@dataclass(frozen=True)
class Example:
    """Arrays by token, with one blank token at the end that keeps examples apart."""

    words: np.ndarray
    spellings: np.ndarray
    before: np.ndarray
    after: np.ndarray
    usage: np.ndarray
    tags: np.ndarray
    real: np.ndarray


def tags_of(sentence: Sentence) -> list[int]:
    return [
        _tag(next((w for w in sentence.words if w.end > m.start()), None), *m.span())
        for m in TOKEN.finditer(sentence.text)
    ]


def _tag(word: Tagged | None, start: int, end: int) -> int:
    """Of a phrase, only the head's part of speech is known."""
    if word is None:
        return UNKNOWN
    tag = int(wordnet().pos[word.senses[0]]) if word.senses else _PENN.get(word.tag[:2], OTHER)
    first, last = start <= word.start, end >= word.end
    if (first and last) or word.is_name or (tag == VERB and first) or (tag == NOUN and last):
        return tag
    return UNKNOWN


def wordnet_examples() -> Iterator[tuple[str, list[int]]]:
    """In each, the word that it illustrates has a known part of speech, often its rarer one."""
    wn = wordnet()
    for sense in range(len(wn)):
        pos = int(wn.pos[sense])
        for text in wn.examples(sense):
            words = map(look_up, TOKEN.findall(text))
            tags = [pos if sense in word.candidates else UNKNOWN for word in words]
            if tags.count(pos) == 1:
                yield text, tags


class Examples:
    def __init__(self, forms: list[str]) -> None:
        self.rows = {form: row for row, form in enumerate(forms, 1)}
        self.known: dict[str, tuple[int, list[int], Matrix]] = {}

    def of(self, text: str, tags: list[int], own: Counter[tuple[str, int]]) -> Example:
        """WordNet's counts come from SemCor, so the document's `own` counts are taken off them."""
        matches = list(TOKEN.finditer(text))
        tokens = [match[0] for match in matches] + ["x"]
        for token in set(tokens) - self.known.keys():
            row = self.rows.get(look_up(token).form, 0)
            self.known[token] = row, list(tagger.spelling(token)), tagger.usage(token)
        words, spellings, usage = map(np.array, zip(*map(self.known.get, tokens), strict=True))
        seen_here = [[own[look_up(token).form, pos] for pos in range(4)] for token in tokens]
        usage[:, 0] = np.maximum(usage[:, 0] - seen_here, 0)
        gaps = np.array(tagger.gaps(text, [match.span() for match in matches]))
        real = np.arange(len(tokens)) < len(matches)
        labels = np.array([*tags, UNKNOWN])
        return Example(
            words, spellings, gaps, np.roll(gaps, -1), tagger.scaled(usage), labels, real
        )

    def of_document(self, document: list[Sentence], chance: random.Random) -> Iterator[Example]:
        """As people type: at times two sentences together, in lower case, or with no full stop."""
        own = Counter(
            (look_up(s.text[w.start : w.end]).form, int(wordnet().pos[w.senses[0]]))
            for s in document
            for w in s.words
            if w.senses
        )
        text, tags = "", list[int]()
        for sentence in document:
            whole = tags_of(sentence)
            for fragment in _fragments(sentence, whole, chance):
                yield self.of(*fragment, own)
            text, tags = f"{text} {sentence.text}", tags + whole
            if tags and chance.random() < 0.8:
                text = text.lower() if chance.random() < 0.15 else text
                text = text.rstrip(". ") if chance.random() < 0.3 else text
                if len(TOKEN.findall(text)) == len(tags):
                    yield self.of(text, tags, own)
                text, tags = "", []


def _fragments(
    sentence: Sentence, tags: list[int], chance: random.Random
) -> Iterator[tuple[str, list[int]]]:
    """People also type a lone word, or a phrase such as "river bank"."""
    spans = [match.span() for match in TOKEN.finditer(sentence.text)]
    for last, tag in enumerate(tags):
        first = last
        while tag == NOUN and first and tags[first - 1] in (NOUN, ADJECTIVE):
            first -= 1
        ends_here = tag != NOUN or tags[last + 1 : last + 2] != [NOUN]
        if 0 <= tag < OTHER and ends_here and chance.random() < (0.25 if first < last else 0.04):
            text = sentence.text[spans[first][0] : spans[last][1]]
            yield text.lower(), tags[first : last + 1]


def stacked(examples: list[Example]) -> Example:
    return Example(*map(np.concatenate, zip(*(vars(e).values() for e in examples), strict=True)))


def gradients(w: Weights, batch: Example, chance: np.random.Generator) -> Weights:
    """Of the mean cross-entropy over the tokens whose tag is known."""
    size, real = len(batch.words), batch.real[:, None].astype(np.float32)
    words = np.where(chance.random(size) < WORD_DROPOUT * (batch.words > 200), 0, batch.words)
    rows = {"words": words, "before": batch.before, "after": batch.after}
    kept = real * (chance.random((size, WIDTH), np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
    x = w["spellings"][batch.spellings].sum(axis=1) + batch.usage @ w["usage"]
    x = (x + sum(w[name][at] for name, at in rows.items())) * kept
    layers = []
    for layer in range(LAYERS):
        wide = tagger.with_neighbours(x)
        added = np.maximum(wide @ w[f"layer{layer}"] + w[f"bias{layer}"], 0) * real
        layers.append((wide, added > 0))
        x = x + added

    known = batch.tags >= 0
    error = tagger.softmax(x @ w["output"])
    error[np.arange(size), batch.tags] -= 1
    error *= (known / known.sum()).astype(np.float32)[:, None]
    found, back = {"output": x.T @ error}, error @ w["output"].T
    for layer, (wide, active) in reversed(list(enumerate(layers))):
        inner = back * active
        found[f"layer{layer}"], found[f"bias{layer}"] = wide.T @ inner, inner.sum(axis=0)
        spread = (inner @ w[f"layer{layer}"].T).reshape(size, 3, WIDTH)
        back = back + spread[:, 1]
        back[:-1] += spread[1:, 0]
        back[1:] += spread[:-1, 2]
    back *= kept
    found["usage"] = batch.usage.T @ back
    for name, at in (rows | {"spellings": batch.spellings}).items():
        found[name] = _one_hot(at.reshape(size, -1), len(w[name])).T @ back
    return found


def _one_hot(rows: np.ndarray, width: int) -> Matrix:
    from scipy.sparse import csr_array

    starts = np.arange(len(rows) + 1) * rows.shape[1]
    return csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (len(rows), width))


def train(examples: list[Example]) -> Weights:
    """AdamW, with a rate that falls to zero."""
    chance = np.random.default_rng(0)
    rows = {"words": VOCABULARY + 1, "spellings": BUCKETS, "before": GAPS, "after": GAPS}
    shapes = {name: (n, WIDTH) for name, n in (rows | {"usage": 20}).items()}
    shapes |= {f"layer{n}": (3 * WIDTH, WIDTH) for n in range(LAYERS)} | {"output": (WIDTH, TAGS)}
    w = {name: chance.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}
    w |= {f"bias{n}": np.zeros(WIDTH, np.float32) for n in range(LAYERS)}
    mean, square = ({name: np.zeros_like(x) for name, x in w.items()} for _ in range(2))
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(EPOCHS)])
    steps = len(order) // BATCH
    for step, picked in enumerate(np.array_split(order, steps), 1):
        rate = RATE * min(step / 100, 1 - step / steps)
        for name, slope in gradients(w, stacked([examples[i] for i in picked]), chance).items():
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += 0.01 * (slope * slope + 1e-20 - square[name])
            w[name] -= rate * (mean[name] / (np.sqrt(square[name]) + 1e-6) + DECAY * w[name])
        if step % 50 == 0:  # subnormal numbers would slow every step down
            for x in mean.values():
                x[np.abs(x) < 1e-20] = 0
    return w


def main() -> None:
    documents = [list(group) for _, group in groupby(sentences(True), lambda s: s.document)]
    held_out = [document for document in documents if document[0].complete][::20]
    documents = [document for document in documents if document not in held_out]
    seen = Counter(look_up(t).form for d in documents for s in d for t in TOKEN.findall(s.text))
    forms = [form for form, _ in seen.most_common(VOCABULARY)]
    make, chance = Examples(forms), random.Random(0)
    examples = [each for document in documents for each in make.of_document(document, chance)]
    examples += [make.of(text, tags, Counter()) for text, tags in wordnet_examples()]
    weights: dict[str, Any] = {name: x.astype(np.float16) for name, x in train(examples).items()}
    np.savez_compressed(tagger.WEIGHTS, vocabulary=np.array(forms), **weights)

    checked = [sentence for document in held_out for sentence in document]
    gold = np.concatenate([tags_of(sentence) for sentence in checked])
    said = np.concatenate([tagger.probabilities(s.text).argmax(axis=1) for s in checked])
    content = (gold >= 0) & (gold < OTHER)
    print(f"Right on {(said == gold)[content].mean():.1%} of held-out SemCor's content words.")


if __name__ == "__main__":
    main()
