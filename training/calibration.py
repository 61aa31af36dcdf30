"""Whether 80% means right 80% of the time: python -m training.calibration [METHOD ...]"""

import sys
from itertools import product

import numpy as np

from stsim_core.base.settings import PAPER
from stsim_core.corpora.all_words import read_held_out
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import chosen_for
from stsim_core.senses.all_methods import METHODS

BINS = 5


def confidence(corpus: SenseCorpus, name: str, raw: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """For each word with several candidates: its sense's probability, and whether it is right."""
    choices, targets = chosen_for(corpus.instances, METHODS[name], PAPER, raw)
    scores, senses = choices.scores, choices.sense
    found = [
        (scores[target].max(), senses[target] in each.gold)
        for each, target in zip(corpus.instances, targets.tolist(), strict=True)
        if target >= 0 and len(scores[target]) > 1 and scores[target].any()
    ]
    sure, right = np.array(found).T
    return sure, right


def main() -> None:
    methods = sys.argv[1:] or [each.name for each in METHODS if each.probabilities]
    for method, raw in product(methods, (False, True)):
        sure, right = confidence(read_held_out(), method, raw)
        bins = np.minimum(sure * BINS, BINS - 1).astype(int)
        error = np.abs(np.bincount(bins, sure - right)).sum() / len(sure)
        title = method + ", raw text" * raw
        print(f"{title}: {len(sure):,} words, expected calibration error {error:.1%}")
        for each in np.unique(bins):
            said, was = sure[bins == each], right[bins == each]
            print(f"  {len(said):5,} words: said {said.mean():.0%}, right {was.mean():.0%}")


if __name__ == "__main__":
    main()
