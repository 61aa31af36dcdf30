"""Words in their texts, and senses, as vectors in the space of the `embedding` method."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.neural import LARGE, SMALL, encoder
from stsim_core.neural.sense_space import features, sense_space
from stsim_core.text.passage import Passage, Span

Use = tuple[str, Span]  # a text, and where the word stands in it
ENCODERS = {"": SMALL, "large": LARGE}  # by variant


def use_vectors(uses: Sequence[Use], variant: str = "") -> np.ndarray:
    """(uses, dimensions), each of length 1."""
    return vectors(uses, variant).sum(axis=1)


def sense_vectors(senses: ArrayLike, variant: str = "") -> np.ndarray:
    """(senses, dimensions), each of length 1."""
    return sense_space(ENCODERS[variant]).senses(senses)


def vectors(uses: Sequence[Use], variant: str) -> np.ndarray:
    """(uses, 2, dimensions) in the sense space. Each text is encoded once."""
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
