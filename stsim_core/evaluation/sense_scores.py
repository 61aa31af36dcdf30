"""How good a sense method's answers are, beside the figures that others have published."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from stsim_core.base.ragged import Bools
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.twa import MEANINGS, senses_of_meanings
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.binary import Confusion, confusion
from stsim_core.evaluation.intervals import Estimate, around, proportion, variance_of_mean
from stsim_core.lexicon import NO_SENSE, POS_NAMES

# Abdalgader's Table 1: accuracy, precision, recall and F, in percent.
PRINTED_TABLE_1 = {
    "bass": (94.3, 64.2, 90.0, 75.0),
    "crane": (74.7, 48.2, 60.8, 53.8),
    "motion": (72.6, 64.2, 15.2, 24.6),
    "palm": (73.6, 100.0, 8.6, 15.8),
    "plant": (65.4, 58.1, 87.2, 69.7),
    "tank": (73.1, 83.8, 34.6, 49.0),
}
PRINTED_MEAN, PRINTED_MAJORITY = 75.6, 70.6

# F1 on ALL as each system's authors report it, and what the system rests on.
PUBLISHED = {
    "UKB": (67.3, "WordNet's graph and sense frequencies"),
    "SyntagRank": (71.7, "WordNet's graph, with added word combinations"),
    "LMMS": (75.4, "BERT and SemCor"),
    "BEM": (79.0, "BERT, trained on SemCor"),
    "ConSeC": (82.0, "DeBERTa, trained on SemCor"),
}


@dataclass(frozen=True)
class Score:
    """Counts over some labelled instances."""

    total: int
    answered: int
    right: int
    fallbacks: int
    ties: int

    @property
    def precision(self) -> Estimate:
        return proportion(self.right, self.answered)

    @property
    def recall(self) -> Estimate:
        """Also the accuracy."""
        return proportion(self.right, self.total)

    @property
    def f1(self) -> Estimate:
        """Equal to the accuracy when every instance is answered."""
        recall, scale = self.recall, 2 * self.total / max(self.total + self.answered, 1)
        return Estimate(*(min(scale * x, 1) for x in (recall.value, recall.low, recall.high)))

    @property
    def fallback(self) -> Estimate:
        return proportion(self.fallbacks, self.total)

    @property
    def tie(self) -> Estimate:
        return proportion(self.ties, self.total)


def score(answers: Answers, among: Bools | None = None) -> Score:
    counted = answers.corpus.labelled & (True if among is None else among)
    facts = counted, answers.sense != NO_SENSE, answers.right, answers.fallback, answers.tie
    return Score(*(int(np.count_nonzero(fact & counted)) for fact in facts))


def by_part_of_speech(answers: Answers) -> dict[str, Score]:
    """Only the parts of speech that the corpus has."""
    pos = answers.corpus.pos
    scores = {name: score(answers, pos == number) for number, name in enumerate(POS_NAMES)}
    return {name: each for name, each in scores.items() if each.total}


def table_1(answers: Answers) -> dict[str, Confusion]:
    """On TWA, by word, with the rarer meaning as the positive class."""
    table = {}
    for word, (here, gold) in _rarer_meaning(answers.corpus).items():
        rarer = next(iter(senses_of_meanings(word).values()))
        # On raw text a sense may have neither meaning, and that is an error on either side.
        said = np.where(gold, np.isin(answers.sense[here], rarer), ~answers.right[here])
        table[word] = confusion(said, gold)
    return table


def mean_accuracy(answers: Answers) -> Estimate:
    """The paper's figure for TWA: each of the six words counts the same."""
    words = [answers.right[here] for here, _ in _rarer_meaning(answers.corpus).values()]
    variance = sum(variance_of_mean(right) for right in words) / len(words) ** 2
    return around(fmean(right.mean() for right in words), variance, lowest=0)


def majority(corpus: SenseCorpus) -> dict[str, float]:
    """On TWA, by word: the accuracy of always giving the commoner meaning."""
    return {word: 1 - float(gold.mean()) for word, (_, gold) in _rarer_meaning(corpus).items()}


def _rarer_meaning(corpus: SenseCorpus) -> dict[str, tuple[list[int], Bools]]:
    """By word: its instances, and which of them have the rarer meaning."""
    found = {}
    for word in MEANINGS:
        rarer = next(iter(senses_of_meanings(word).values()))
        here = corpus.by_word[word]
        found[word] = here, np.array([corpus.instances[i].gold == rarer for i in here])
    return found
