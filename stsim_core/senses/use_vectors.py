"""Words in their texts, and senses, as vectors in the space of the `embedding` method."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.neural import LARGE, SMALL, encoder
from stsim_core.neural.sense_space import features, sense_space
from stsim_core.text.clauses import own_clause
from stsim_core.text.passage import Passage, Span
from stsim_core.text.sentences import PlacedSentence, split_sentences

Use = tuple[str, Span]  # a text, and where the word stands in it
ENCODERS = {"": SMALL, "large": LARGE}  # by variant
_CLAUSE_WEIGHT = 4  # two thirds of the whole; more costs accuracy on SemCor
_LONGEST_TO_CUT = 200  # characters of a sentence, since each repeated word means another reading


def use_vectors(uses: Sequence[Use], variant: str = "") -> np.ndarray:
    """(uses, dimensions), each of length 1."""
    return vectors(uses, variant).sum(axis=1)


def sense_vectors(senses: ArrayLike, variant: str = "") -> np.ndarray:
    """(senses, dimensions), each of length 1."""
    return sense_space(ENCODERS[variant]).senses(senses)


def vectors(uses: Sequence[Use], variant: str) -> np.ndarray:
    """(uses, 2, dimensions): the word's part and the text's, whose sum has length 1.

    In a text of several sentences it is the mean of two readings: of the whole, and of the word's
    sentence alone. That is right more often than either. A third is of `clause_alone`.
    """
    split = {text: split_sentences(text) for text in {text for text, _ in uses}}
    sentences = [_in_sentence(use, split[use[0]]) for use in uses]
    clauses = [*map(_in_clause, sentences)]
    rows: dict[Use, int] = {}
    numbers = [rows.setdefault(use, len(rows)) for use in (*uses, *sentences, *clauses)]
    whole, sentence, clause = np.array(numbers, np.intp).reshape(3, -1)
    read = _read(list(rows), variant)
    found = read[whole] + read[sentence]
    found[clause != sentence] += _CLAUSE_WEIGHT * read[clause[clause != sentence]]
    return found / np.linalg.norm(found.sum(axis=1), axis=1)[:, None, None]


def clause_alone(use: Use) -> str | None:
    """Its clause, if the word stands again in its sentence: the encoder blurs such uses."""
    sentence = _in_sentence(use, split_sentences(use[0]))
    clause = _in_clause(sentence)
    return None if clause == sentence else clause[0]


def _in_clause(use: Use) -> Use:
    text, (start, end) = use
    if len(text) > _LONGEST_TO_CUT:
        return use
    opening, closing = own_clause(text, (start, end))
    return text[opening:closing], (start - opening, end - opening)


def _in_sentence(use: Use, sentences: Sequence[PlacedSentence]) -> Use:
    text, (start, end) = use
    if len(sentences) < 2:
        return use
    first, last = (
        sentences[max(bisect_right(sentences, at, key=lambda each: each.places[0]) - 1, 0)]
        for at in (start, end - 1)
    )
    opening, closing = min(int(first.places[0]), start), max(int(last.places[-1]) + 1, end)
    return text[opening:closing], (start - opening, end - opening)


def _read(uses: Sequence[Use], variant: str) -> np.ndarray:
    """Each text is encoded once."""
    model = ENCODERS[variant]
    space, rows = sense_space(model), dict[str, list[int]]()
    for row, (text, _) in enumerate(uses):
        rows.setdefault(text, []).append(row)
    found = np.empty((len(uses), 2, space.projection.shape[-1]), np.float32)
    spans = [[uses[row][1] for row in group] for group in rows.values()]
    for group, read in zip(rows.values(), features(encoder(model), list(rows), spans), strict=True):
        found[group] = space.uses(read)
    return found


def in_context(passage: Passage, position: int, without: Iterable[int] = ()) -> Use:
    """What the encoder reads: the window, with its stop words but no word switched off."""
    text, spans, settings = passage.text, passage.spans, passage.settings
    hidden = set(without)
    if settings.drop:
        hidden.update(i for i, word in enumerate(passage.words) if word.form in settings.drop)
    for start, end in (spans[i] for i in hidden - {position}):
        text = text[:start] + " " * (end - start) + text[end:]
    first, last = 0, len(text)
    if isinstance(window := settings.window, int):
        before = [i for i in passage.content if i < position][:-window]
        after = [i for i in passage.content if i > position][window:]
        first = spans[before[-1]][1] if before else first
        last = spans[after[0]][0] if after else last
    return text[first:last], (spans[position][0] - first, spans[position][1] - first)
