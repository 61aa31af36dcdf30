"""Our own MSRP scores at the default settings, for where the corpus is absent.

The file holds no text, ids or corpus order: its rows are grouped by label and sorted by score.
To write it again: python -m stsim_core.evaluation.recorded
"""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stsim_core.base.cache import once
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation import printed
from stsim_core.evaluation.figures import Labels, labels_of
from stsim_core.evaluation.systems import (
    WITH_WSI,
    WITHOUT_WSI,
    Scores,
    System,
    score_systems,
    system,
    systems,
)
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

FILE = Path(__file__).with_name("msrp_scores.npz")
STEPS = 10_000  # scores are cut to four decimals, which changes no decision at three


@dataclass(frozen=True)
class Recording:
    labels: Labels
    steps: dict[str, np.ndarray]  # by a system's spelling
    fitted: dict[str, float]  # thresholds fitted on the training split

    def __contains__(self, system: System) -> bool:
        return system.spelling in self.steps

    def thresholds(self, wanted: Iterable[System]) -> dict[System, float]:
        """Of those systems for which one was fitted."""
        return {each: self.fitted[each.spelling] for each in wanted if each.spelling in self.fitted}

    def scores(self, wanted: Sequence[System]) -> Scores:
        """Of those systems that were recorded."""
        return {each: self.steps[each.spelling] / STEPS for each in wanted if each in self}


@once(maxsize=2)
def recording(split: str = "test") -> Recording:
    with np.load(FILE) as file:
        names, fitted = file[f"{split} names"].tolist(), json.loads(file["fitted"].item())
        labels, *columns = file[split]
    return Recording(Labels(labels.astype(float)), dict(zip(names, columns, strict=True)), fitted)


def percentile(measure: str, senses: str, score: float, **changes: str) -> float | None:
    """The percentage of MSRP's test pairs that score lower, ties counting half."""
    steps = recording().steps.get(system(measure, senses, **changes).spelling)
    if steps is None:
        return None
    return float(50 * (1 + np.sign(int(in_steps(np.array(score))) - steps.astype(int)).mean()))


def in_steps(scores: np.ndarray) -> np.ndarray:
    return np.floor(scores * STEPS + 1e-5).astype(np.uint16)


def under_every_method() -> list[str]:
    """The measures by which sense methods are compared."""
    soft = (measure.spelling for measure in MEASURES if measure.uses_probabilities)
    return [*printed.WORD_MEASURES, *soft]


def recorded_systems() -> dict[str, list[System]]:
    """By split. The first paper's Table 2 comes first, as it sets the order of the rows."""
    every = systems([*printed.WORD_MEASURES, *MEASURES.spellings()], [WITH_WSI, WITHOUT_WSI])
    wanted = {
        "test": [
            *every,
            *systems(under_every_method(), [method.spelling for method in METHODS]),
            *printed.two_by_two().values(),
            # The scale for any other pair, which is scored with the default corpus.
            *(replace(each, changes=(("idf", "outside"),)) for each in every if each.uses_corpus),
        ],
        "all": [],
    }
    for table in printed.TABLES:
        wanted[table.split] += [row.system for row in table.rows]
    return {split: list(dict.fromkeys(each)) for split, each in wanted.items()}


def as_rows(labels: Labels, scores: Scores) -> np.ndarray:
    """A row of labels and one for each system, with the corpus's order sorted away."""
    table = np.array([labels.values, *map(in_steps, scores.values())], np.uint16)
    return table[:, np.lexsort(table[::-1])]


def scored(split: str, wanted: Sequence[System]) -> tuple[Labels, Scores]:
    """A live run."""
    pairs = load_pairs(printed.CORPUS, split)
    return labels_of(pairs), score_systems(pairs, wanted, named=(printed.CORPUS, split))


def fit_thresholds(wanted: Sequence[System]) -> dict[str, float]:
    labels, scores = scored("train", wanted)
    return {each.spelling: threshold for each, threshold in labels.best_thresholds(scores).items()}


def record() -> None:
    wanted, arrays = recorded_systems(), {}
    for split, each in wanted.items():
        print(f"Scoring the split “{split}” with {len(each)} systems", file=sys.stderr)
        arrays[split] = as_rows(*scored(split, each))
        arrays[f"{split} names"] = np.array([one.spelling for one in each])
    fitted = fit_thresholds([each for each in wanted["test"] if not (each.slow or each.changes)])
    np.savez_compressed(FILE, allow_pickle=False, fitted=json.dumps(fitted), **arrays)


if __name__ == "__main__":
    record()
