"""The weights of the `embedding` method's formula, fitted on text that its maps never saw."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.base.settings import PAPER
from stsim_core.corpora.instances import Instance
from stsim_core.evaluation.answers import read_instances
from stsim_core.lexicon import wordnet
from stsim_core.senses import frequency, pagerank
from stsim_core.senses.expectation import TERMS, expectation
from stsim_core.senses.nearest_embedding import METHOD
from stsim_core.senses.pooling import pooled
from stsim_core.text.reading import Reading
from training.uses import Use

NAMES = ("cosine", "walks", *TERMS, "pooling")
_START = np.array([14, 0.4, 0.4, -0.2, 0.3, -1, 0.5])
RARE = 1.5  # the weight of a word whose right sense was never seen: other domains have more
_PULLS = (0, 0.1, 0.2, 0.3, 0.4, 0.5)


@dataclass(frozen=True, eq=False)
class Exam:
    """Labelled words in their documents, with the terms of each candidate's log odds."""

    reading: Reading
    documents: Ints  # by passage
    terms: Floats
    right: Bools  # by candidate
    asked: int  # with the words that got no candidates

    def probabilities(self, weights: Sequence[float]) -> Floats:
        *linear, pull = weights
        alone = frequency.probabilities(
            self.terms @ linear, self.reading.candidates, np.array(True)
        )
        return pooled(self.reading, alone, self.documents, pull)

    def loss(self, weights: Sequence[float]) -> float:
        """The chosen sense's calibration counts too: in raw text the right one may be unlisted."""
        scores, firsts = self.probabilities(weights), self.reading.candidates.starts[:-1]
        of_right = np.add.reduceat(scores * self.right, firsts)
        of_none = 1 - np.maximum.reduceat(scores, firsts)
        losses = -np.log(np.where(of_right > 0, of_right, of_none) + 1e-6)
        seen = np.add.reduceat(self.right & (self.terms[:, NAMES.index("unseen")] == 0), firsts)
        return float(np.average(losses, weights=np.where((of_right > 0) & (seen == 0), RARE, 1)))

    def accuracy(self, weights: Sequence[float]) -> float:
        scores, candidates = self.probabilities(weights), self.reading.candidates
        best = np.maximum.reduceat(scores, candidates.starts[:-1])[candidates.rows]
        return float((self.right & (scores == best)).sum() / self.asked)


def exam(
    instances: Sequence[Instance], raw: bool, cosines: Callable[[list[Use], Ragged], Floats]
) -> Exam:
    """WordNet's counts come from SemCor, so the instances' own uses are taken out of them."""
    reading, targets = read_instances(instances, PAPER.or_else(METHOD.defaults), raw)
    candidates, lemmas = reading.candidates, wordnet().lemmas
    right = np.zeros(len(candidates.values), bool)
    for each, target in zip(instances, targets.tolist(), strict=True):
        if target >= 0:
            right[slice(*candidates.starts[target:][:2])] |= np.isin(candidates[target], each.gold)
    own = Counter((lemmas.ids[e.word.lower()], e.gold[0]) for e in instances if e.id[:3] == "br-")
    words = (reading.words[token] for token in reading.targets.values)
    counted = [sum(own[lemma, s] for lemma in w.lemmas) for w in words for s in w.candidates]
    counts = np.maximum(frequency.counts(reading).values - counted, 0)
    uses = [Use(p.text, p.spans[at], "", -1) for p in reading.passages for at in p.targets]
    expected = expectation(reading, Ragged(candidates.starts, counts))
    terms = cosines(uses, candidates), pagerank.from_context(reading)[0], expected
    documents = {each.text: each.document for each in instances}
    by_passage = np.unique([documents[p.text] for p in reading.passages], return_inverse=True)[1]
    return Exam(reading, by_passage, np.column_stack(terms), right, len(instances))


def fit_weights(exams: Sequence[Exam]) -> dict[str, float]:
    """The likeliest weights, with each exam counting alike; then the pull that gets most right."""
    scales = minimize(lambda x: sum(e.loss([*(x * _START), 0]) for e in exams), _START**0, tol=1e-3)
    weights = (scales.x * _START).round(2).tolist()
    pull = max(_PULLS, key=lambda p: sum(e.asked * e.accuracy([*weights, p]) for e in exams))
    return dict(zip(NAMES, [*weights, pull], strict=True))
