"""Fits the sense space of the `embedding` method: python -m training.sense_vectors CACHE_FOLDER

Two linear maps are fitted together, one from a word in its sentence and one from a description of
a sense, so that a softmax over cosines picks the tagged sense. The encoder itself is not changed.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import softmax
from scipy.stats import ortho_group
from tqdm import tqdm

from stsim_core.base.ragged import Ragged
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import entries_of_lemma
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.neural import SMALL, unit
from stsim_core.neural.sense_space import FILE, quantise
from training.encoding import encoded
from training.uses import Use, example_uses, gloss_uses, semcor_uses

DIMENSIONS = SMALL.dimensions
SIZE = 144  # as many dimensions as fit 10 MB
EPOCHS, FOLDS, BATCH = 5, 4, 512
RATE, DECAY, DROPOUT = 1e-3, 0.7, 0.1
SHARPNESS = 16  # cosines are multiplied by this
PRIOR = 0.7  # log counts join the softmax with this weight, so the maps need not learn them
STRANGERS = 0.05  # the weight of a second softmax, over every sense in the batch
COMMON = 100  # uses of a sense past this number are thinned out
SENTENCE, WORD = 6, 3  # the two rows of features that describe a sense's uses


def standardised(features: np.ndarray, centre: np.ndarray) -> np.ndarray:
    result = np.empty(features.shape, np.float32)
    for at in range(0, len(features), 4096):
        result[at : at + 4096] = unit(features[at : at + 4096] - centre)
    return result


class Descriptions:
    """A row for each sense: its gloss, its relatives' glosses, its category, and their uses."""

    def __init__(self, glosses: np.ndarray, uses: np.ndarray, senses: np.ndarray) -> None:
        wn = wordnet()
        glosses = glosses[:, [2, 5, SENTENCE]]
        glosses = standardised(glosses, glosses.mean(axis=0, dtype=np.float64))
        self.gloss = glosses[:, -1].copy()
        upward = np.isin(wn.link_relation, [list(RELATIONS).index(r) for r in ("@", "@i", "&")])
        above, others = (self._links(wn.links.select(keep)) for keep in (upward, ~upward))
        self.related = above + others
        self.uses, self.senses = uses[:, [WORD, SENTENCE]].reshape(len(uses), -1), senses
        self.rows = np.hstack(
            [
                self.gloss,
                unit(above @ self.gloss),
                unit(others @ self.gloss),
                unit(self.related @ unit(self.related @ self.gloss)),
                glosses[:, 0],
                glosses[:, 1],
                np.eye(len(wn.category_names), dtype=np.float32)[wn.category],
                np.zeros((len(wn), 4 * DIMENSIONS), np.float32),
            ]
        )

    def show(self, shown: np.ndarray) -> None:
        """Describe senses by these uses only: one being trained on must not describe its sense."""
        at = np.flatnonzero(shown)
        members = sparse.csr_array(
            (np.ones(len(at), np.float32), (self.senses[at], at)), (len(self.rows), len(shown))
        )
        means = members @ self.uses / (members.sum(axis=1)[:, None] + 1)
        self.rows[:, -4 * DIMENSIONS : -2 * DIMENSIONS] = 1.5 * means
        self.rows[:, -2 * DIMENSIONS :] = unit(self.related @ means)

    @staticmethod
    def _links(links: Ragged) -> sparse.csr_array:
        ones = np.ones(len(links.values), np.float32)
        return sparse.csr_array((ones, links.values, links.starts), (len(links), len(links)))


class Map:
    """A linear map onto vectors of length 1, moved by Adam and drawn back to where it began."""

    def __init__(self, start: np.ndarray, random: np.random.Generator) -> None:
        self.start, self.weights, self.random = start, start.copy(), random
        self.mean, self.square = np.zeros_like(start), np.zeros_like(start)

    def forward(self, inputs: np.ndarray) -> np.ndarray:
        self.inputs = inputs * (
            self.random.integers(0, 256, inputs.shape, np.uint8) >= 256 * DROPOUT
        )
        mapped = self.inputs @ self.weights
        self.lengths = np.linalg.norm(mapped, axis=1, keepdims=True)
        self.outputs = mapped / self.lengths
        return self.outputs

    def backward(self, slope: np.ndarray, step: int, steps: float) -> None:
        slope = slope - self.outputs * (slope * self.outputs).sum(axis=1, keepdims=True)
        gradient = self.inputs.T @ (slope / self.lengths)
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient**2 - self.square)
        rate = RATE * min(1, step / 20) * max(0, 1 - step / steps)
        self.weights -= rate * (1 - 0.99**step) ** 0.5 * self.mean / (np.sqrt(self.square) + 1e-8)
        self.weights -= rate * DECAY * (self.weights - self.start)


def questions(uses: Sequence[Use]) -> tuple[Ragged, np.ndarray]:
    """By use, its lemma's senses in every part of speech, and beside them their log priors.

    A use's own document is left out of the counts, as a new text would be.
    """
    lemmas = wordnet().lemmas
    here = Counter((use.document, use.lemma, use.sense) for use in uses)
    seen = Counter((use.lemma, use.sense) for use in uses if use.document)
    entries = [entries_of_lemma(lemmas.ids[use.lemma.lower()]) for use in uses]
    candidates = list(map(lemmas.candidates, entries))
    counts = np.array(
        [
            seen[use.lemma, sense] - here[use.document, use.lemma, sense] if use.document else 0
            for use, senses in zip(uses, candidates, strict=True)
            for sense in senses
        ]
    )
    return Ragged.of(candidates), PRIOR * np.log(thinned(counts) + 0.5)


def thinned(counts: np.ndarray) -> np.ndarray:
    return np.minimum(counts, COMMON**0.75 * counts**0.25)


def batches(
    rows: np.ndarray, lemma: np.ndarray, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Uses of one lemma go in fours, so that a batch has fewer senses to map."""
    rows = rows[np.lexsort((random.random(len(rows)), lemma[rows]))]
    rows = random.permutation(rows[: len(rows) // 4 * 4].reshape(-1, 4)).ravel()
    yield from rows[: len(rows) // BATCH * BATCH].reshape(-1, BATCH)


def fit(
    uses: Sequence[Use], features: np.ndarray, glosses: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The projection of a use's features, and every sense's vector."""
    random = np.random.default_rng(0)
    gold = np.array([use.sense for use in uses])
    described = Descriptions(glosses, features, gold)
    candidates, priors = questions(uses)
    lemma = np.unique([use.lemma for use in uses], return_inverse=True)[1]
    sources: dict[str, int] = {}
    source = np.array([sources.setdefault(use.document or use.text, len(sources)) for use in uses])
    _, kind, counts = np.unique(lemma << 32 | gold, return_inverse=True, return_counts=True)
    chance = (thinned(counts) / counts)[kind]

    # Both maps start as the encoder's own comparison of a sentence with a gloss.
    axes = np.linalg.eigh(described.gloss.T @ described.gloss)[1][:, ::-1][:, :SIZE]
    of_use = Map(np.vstack([share * axes for share in (0, 0, 0, 0, 0, 0.5, 0.5)]), random)
    start = np.vstack([axes, 0.3 * axes, 0.3 * axes])
    of_sense = Map(np.pad(start, ((0, described.rows.shape[1] - len(start)), (0, 0))), random)

    step, steps = 0, EPOCHS * chance.sum() / BATCH
    for _ in tqdm(range(EPOCHS), "epochs"):
        fold = random.integers(0, FOLDS, len(uses))[source]
        drawn = random.random(len(uses)) < chance
        for asked in range(FOLDS):
            described.show(fold != asked)
            for batch in batches(np.flatnonzero(drawn & (fold == asked)), lemma, random):
                at = candidates.positions(batch)
                senses, column = np.unique(candidates.values[at.values], return_inverse=True)
                words = of_use.forward(features[batch].reshape(BATCH, -1))
                vectors = of_sense.forward(described.rows[senses])
                logits = SHARPNESS * words @ vectors.T
                own = np.full_like(logits, -np.inf)
                own[at.rows, column] = logits[at.rows, column] + priors[at.values]
                slope = softmax(own, axis=1) + STRANGERS * softmax(logits, axis=1)
                slope[np.arange(BATCH), np.searchsorted(senses, gold[batch])] -= 1 + STRANGERS
                step += 1
                of_use.backward(slope @ vectors, step, steps)
                of_sense.backward(slope.T @ words, step, steps)
    described.show(np.ones(len(uses), bool))
    # A rotation changes no cosine, and gives every dimension the same spread for rounding.
    turn = ortho_group.rvs(SIZE, random_state=random).astype(np.float32)
    return of_use.weights @ turn, unit(described.rows @ of_sense.weights) @ turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a folder for 2 GB of encoded text")
    cache = parser.parse_args().cache
    semcor, examples = semcor_uses(), example_uses()
    features = np.vstack(
        [encoded(semcor, SMALL, cache, "semcor"), encoded(examples, SMALL, cache, "examples")]
    )
    centre = features[::10].mean(axis=0, dtype=np.float64).astype(np.float32)
    features = standardised(features, centre)
    glosses = encoded(gloss_uses(), SMALL, cache, "glosses")
    projection, vectors = fit([*semcor, *examples], features, glosses)
    np.savez_compressed(
        FILE,
        centre=centre,
        projection=projection.reshape(*centre.shape, SIZE).astype(np.float16),
        codes=quantise(vectors),
    )


if __name__ == "__main__":
    main()
