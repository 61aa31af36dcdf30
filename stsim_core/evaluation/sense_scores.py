"""How good a sense method's answers are, beside the figures that others have published."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from stsim_core.base.ragged import Bools, Ints
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.binary import FIGURES, confusion
from stsim_core.evaluation.intervals import Estimate, around, proportion, variance_of_mean
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.system_result import SystemResult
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

PUBLISHED_ON = "all-words"
# F1 on that corpus as each system's authors report it, and what the system rests on.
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
    counted = answers.judged & (True if among is None else among)
    # What predictions leave out counts as a wrong answer, so that it never pays.
    answered = (answers.sense != NO_SENSE) | answers.given
    facts = counted, answered, answers.right, answers.fallback, answers.tie
    return Score(*(int(np.count_nonzero(fact & counted)) for fact in facts))


def by_part_of_speech(answers: Answers) -> dict[str, Score]:
    """Only the parts of speech that the corpus has."""
    pos = answers.corpus.pos
    scores = {name: score(answers, pos == number) for number, name in enumerate(POS_NAMES)}
    return {name: each for name, each in scores.items() if each.total}


def judge_senses(answers: Answers) -> SystemResult:
    """Its first figure is the one by which the corpus's results are compared."""
    counts = score(answers)
    result = (_by_word if answers.corpus.meanings else _by_part_of_speech)(answers, counts)
    unearned = {"fallback": counts.fallback, "tie": counts.tie}
    if answers.given:
        left_out = int(np.count_nonzero(answers.judged & (answers.sense == NO_SENSE)))
        result, unearned = replace(result, left_out=left_out), dict.fromkeys(unearned, Estimate())
    refused = int(answers.corpus.labelled.sum()) - counts.total
    return replace(result, figures=result.figures | unearned, not_english=refused)


def sense_outcomes(answers: Sequence[Answers]) -> Outcomes:
    """Each word weighs what it does in the figure that `judge_senses` puts first."""
    corpus, weights = answers[0].corpus, {}
    for each in answers:
        counts = score(each)
        weight = np.full(len(corpus), 2 * counts.total / max(counts.total + counts.answered, 1))
        for word in corpus.meanings:
            here = corpus.by_word[word]
            weight[here] = counts.total / len(corpus.meanings) / max(each.judged[here].sum(), 1)
        weights[each.system] = np.where(each.judged, each.right * weight, np.nan)
    return Outcomes("mean" if corpus.meanings else "f1", weights)


def _by_part_of_speech(answers: Answers, counts: Score) -> SystemResult:
    parts = {
        name: SystemResult(answers.system, part.total, {"f1": part.f1})
        for name, part in by_part_of_speech(answers).items()
    }
    figures = {"f1": counts.f1, "accuracy": counts.recall}
    figures |= {"precision": counts.precision, "recall": counts.recall}
    return SystemResult(
        answers.system, counts.total, figures, parts=parts, parted_by="parts_of_speech"
    )


def _by_word(answers: Answers, counts: Score) -> SystemResult:
    """As the paper's Table 1: the rarer meaning is the positive class, and words count alike."""
    parts, variance = {}, 0.0
    for word, (rarer, here, gold) in _rarer_meaning(answers.corpus).items():
        here, gold = here[~answers.refused[here]], gold[~answers.refused[here]]
        # On raw text a sense may have neither meaning, and that is an error on either side.
        said = np.where(gold, np.isin(answers.sense[here], rarer), ~answers.right[here])
        figures = confusion(said, gold).figures
        paper = {n: value / 100 for n, value in zip(FIGURES, PRINTED_TABLE_1[word], strict=True)}
        parts[word] = SystemResult(answers.system, len(here), figures, paper=paper)
        variance += variance_of_mean(answers.right[here])
    # A meaning that was never chosen has no precision, which counts as 0.
    means = {
        name: Estimate(fmean(np.nan_to_num(part.figures[name].value) for part in parts.values()))
        for name in FIGURES
    }
    means["accuracy"] = around(means["accuracy"].value, variance / len(parts) ** 2, lowest=0)
    means["majority"] = Estimate(fmean(majority(answers.corpus).values()))
    paper = {"accuracy": PRINTED_MEAN / 100, "majority": PRINTED_MAJORITY / 100}
    return SystemResult(
        answers.system, counts.total, means, paper=paper, parts=parts, parted_by="words"
    )


def majority(corpus: SenseCorpus) -> dict[str, float]:
    """By word: the accuracy of always giving the commoner of its two meanings."""
    return {word: 1 - float(gold.mean()) for word, (*_, gold) in _rarer_meaning(corpus).items()}


def _rarer_meaning(corpus: SenseCorpus) -> dict[str, tuple[tuple[int, ...], Ints, Bools]]:
    """By word: that meaning's senses, the word's instances, and which of them have it."""
    found = {}
    for word, meanings in corpus.meanings.items():
        rarer, here = next(iter(meanings.values())), corpus.by_word[word]
        gold = np.array([corpus.instances[i].gold == rarer for i in here])
        found[word] = rarer, np.array(here), gold
    return found
