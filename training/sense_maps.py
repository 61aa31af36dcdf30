"""Two maps into one space, from a word in its sentence and from a description of a sense.

They are fitted together, so that a softmax over cosines picks the tagged sense. The encoder itself
is not changed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch.nn.functional import cross_entropy, linear, normalize
from tqdm import tqdm

from stsim_core.base.ragged import Ragged
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import entries_of_lemma
from stsim_core.text.words import look_up
from training.sense_descriptions import Descriptions
from training.uses import Use

EPOCHS, FOLDS, BATCH = 5, 4, 512
RATE, DECAY, DROPOUT = 1e-3, 0.7, 0.1
SHARPNESS = 16  # cosines are multiplied by this
PRIOR = 0.7  # log counts join the softmax with this weight, so the maps need not learn them
STRANGERS = 0.05  # the weight of a second softmax, over every sense in the batch
COMMON = 100  # uses of a sense past this number are thinned out


class Map(torch.nn.Module):
    """A linear map onto vectors of length 1. Weight decay draws it back to where it began."""

    def __init__(self, start: torch.Tensor) -> None:
        super().__init__()
        self.start, self.change = start, torch.nn.Parameter(torch.zeros_like(start))

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return normalize(linear(inputs, (self.start + self.change).bfloat16()).float())


class Lessons:
    """The uses to learn from, each with the senses that its word might have had."""

    def __init__(self, uses: Sequence[Use], taught: np.ndarray, described: Descriptions) -> None:
        self.random = np.random.default_rng(0)
        self.gold = np.array([use.sense for use in uses])
        self.lemma = np.unique([use.lemma for use in uses], return_inverse=True)[1]
        candidates, self.priors = _questions(uses, taught)
        self.senses, numbers = np.unique(candidates.values, return_inverse=True)
        self.candidates = Ragged(candidates.starts, numbers)
        kinds = (self.lemma << 32 | self.gold) * taught
        _, kind, counts = np.unique(kinds, return_inverse=True, return_counts=True)
        self.chance = (_thinned(counts) / counts)[kind] * (candidates.sizes > 1)
        # A use must not describe its own sense, nor must the rest of its document.
        sources: dict[str, int] = {}
        source = [sources.setdefault(use.document or use.text, len(sources)) for use in uses]
        self.fold = self.random.integers(0, FOLDS, len(sources))[source]
        self.of_glosses = described.of_glosses[self.senses]
        self.of_uses = [
            described.of_uses(taught & (self.fold != fold), self.senses) for fold in range(FOLDS)
        ]

    def epoch(self) -> Iterator[np.ndarray]:
        """Batches, each of one fold. A lemma's uses go in fours, so there are fewer senses."""
        drawn, batches = self.random.random(len(self.gold)) < self.chance, []
        for fold in range(FOLDS):
            rows = np.flatnonzero(drawn & (self.fold == fold))
            rows = rows[np.lexsort((self.random.random(len(rows)), self.lemma[rows]))]
            rows = self.random.permutation(rows[: len(rows) // 4 * 4].reshape(-1, 4)).ravel()
            batches += [*rows[: len(rows) // BATCH * BATCH].reshape(-1, BATCH)]
        yield from self.random.permutation(batches)


def _questions(uses: Sequence[Use], taught: np.ndarray) -> tuple[Ragged, torch.Tensor]:
    """By taught use: its word's senses in every part of speech, and beside them their log priors.

    A use's own document is left out of the counts, as a new text would be.
    """
    lemmas = wordnet().lemmas
    here = Counter((use.document, use.lemma, use.sense) for use in uses)
    seen = Counter(
        (u.lemma, u.sense) for u, t in zip(uses, taught, strict=True) if t and u.document
    )
    rows, counts = [], []
    for use, is_taught in zip(uses, taught.tolist(), strict=True):
        written = look_up(use.text[slice(*use.span)]).entries
        entries = dict.fromkeys([*entries_of_lemma(lemmas.ids[use.lemma.lower()]), *written])
        rows.append(senses := lemmas.candidates(entries) * is_taught)
        counts += [
            seen[use.lemma, sense] - here[use.document, use.lemma, sense] if use.document else 0
            for sense in senses
        ]
    return Ragged.of(rows), torch.tensor(PRIOR * np.log(_thinned(np.array(counts)) + 0.5)).float()


def _thinned(counts: np.ndarray) -> np.ndarray:
    return np.minimum(counts, COMMON**0.75 * counts**0.25)


def _starts(features: torch.Tensor, lessons: Lessons, size: int) -> tuple[Map, Map]:
    """The axes along which uses and their senses' glosses agree most."""
    some = np.flatnonzero(lessons.chance)[::8]
    uses = features[some, -2:].flatten(1).float()
    glosses = lessons.of_glosses[lessons.senses.searchsorted(lessons.gold[some]), :384].float()
    left, _, right = torch.linalg.svd(uses.T @ glosses, full_matrices=False)
    of_use = torch.zeros(size, features[0].numel())
    of_use[:, -len(left) :] = 0.7 * left[:, :size].T
    of_sense = torch.zeros(size, lessons.of_glosses.shape[1] + lessons.of_uses[0].shape[1])
    of_sense[:, : 4 * 384] = torch.cat([share * right[:size] for share in (1, 0.3, 0.2, 0.2)], 1)
    return Map(of_use), Map(of_sense)


def fit(features: torch.Tensor, lessons: Lessons, size: int) -> tuple[Map, Map]:
    """The map of a use's features, and that of a sense's description."""
    torch.manual_seed(0)
    random = lessons.random = np.random.default_rng(1)
    of_use, of_sense = _starts(features, lessons, size)
    batches = [batch for _ in range(EPOCHS) for batch in lessons.epoch()]
    optimiser = torch.optim.AdamW(
        [of_use.change, of_sense.change], RATE, (0.9, 0.99), weight_decay=DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / 20) * (1 - step / len(batches))
    )
    masks = (torch.rand(1 << 24) > DROPOUT).bfloat16()

    def dropped(inputs: torch.Tensor) -> torch.Tensor:
        """By a stretch of one long mask: drawing each afresh would take most of the time."""
        at = random.integers(len(masks) - inputs.numel())
        return inputs.mul_(masks[at : at + inputs.numel()].view_as(inputs))

    for batch in tqdm(batches, "fitting", mininterval=10):
        at = lessons.candidates.positions(batch)
        senses, column = np.unique(lessons.candidates.values[at.values], return_inverse=True)
        rows = torch.from_numpy(np.pad(senses, (0, -len(senses) % 128)))  # few shapes run faster
        known = lessons.of_glosses, lessons.of_uses[lessons.fold[batch[0]]]
        vectors = of_sense(dropped(torch.cat([each.index_select(0, rows) for each in known], 1)))
        words = of_use(dropped(features.index_select(0, torch.from_numpy(batch)).flatten(1)))
        logits = SHARPNESS * words @ vectors[: len(senses)].T
        priors = torch.full_like(logits, -torch.inf)
        priors[at.rows, column] = lessons.priors[at.values]
        gold = torch.from_numpy(lessons.senses[senses].searchsorted(lessons.gold[batch]))
        loss = cross_entropy(logits + priors, gold) + STRANGERS * cross_entropy(logits, gold)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return of_use.requires_grad_(False), of_sense.requires_grad_(False)
