"""Whether a sense given 80% is right 80% of the time: python -m training.calibration"""

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.settings import PAPER
from stsim_core.corpora.all_words import read_held_out
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import read_instances
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import choose

BINS = 5


def confidence(corpus: SenseCorpus, name: str) -> tuple[np.ndarray, np.ndarray]:
    """For each word with several candidates: its sense's probability, and whether it is right."""
    method, found = METHODS[name], []
    for batch in batches([len(each.text) for each in corpus.instances]):
        instances = corpus.instances[batch]
        reading, targets = read_instances(instances, PAPER.or_else(method.defaults))
        choices = choose(reading, method)
        senses = choices.sense
        found += [
            (choices.scores[target].max(), senses[target] in each.gold)
            for each, target in zip(instances, targets.tolist(), strict=True)
            if target >= 0 and len(choices.scores[target]) > 1 and choices.scores[target].any()
        ]
    sure, right = np.array(found).T
    return sure, right


def main() -> None:
    for method in (each.name for each in METHODS if each.probabilities):
        sure, right = confidence(read_held_out(), method)
        bins = np.minimum(sure * BINS, BINS - 1).astype(int)
        error = np.abs(np.bincount(bins, sure - right)).sum() / len(sure)
        print(f"{method}: {len(sure):,} words, expected calibration error {error:.1%}")
        for each in np.unique(bins):
            said, was = sure[bins == each], right[bins == each]
            print(f"  {len(said):5,} words: said {said.mean():.0%}, right {was.mean():.0%}")


if __name__ == "__main__":
    main()
