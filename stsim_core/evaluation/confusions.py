"""Which senses a system takes for which."""

from dataclasses import dataclass

import numpy as np

from stsim_core.evaluation.answers import Answers
from stsim_core.lexicon import NO_SENSE


@dataclass(frozen=True)
class Confused:
    word: str
    right: int  # the first of the right senses
    chosen: int


def confusions(answers: Answers) -> dict[Confused, list[int]]:
    """The instances of each mistake, the commonest mistake first."""
    found: dict[Confused, list[int]] = {}
    wrong = answers.judged & ~answers.right & (answers.sense != NO_SENSE)
    for number in np.flatnonzero(wrong).tolist():
        each = answers.corpus.instances[number]
        mistake = Confused(each.word, each.gold[0], int(answers.sense[number]))
        found.setdefault(mistake, []).append(number)
    return dict(sorted(found.items(), key=lambda item: -len(item[1])))
