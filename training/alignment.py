"""Fit `alignment` on STS-B's training split, and compare uses of senses on its development split.

python -m training.alignment
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.evaluation.graded import correlation, correlation_difference
from stsim_core.measures import alignment
from stsim_core.measures.alignment import Beliefs, Facts, Parameters, align
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.sentence_embedding import EVERY_WORD
from stsim_core.senses import frequency
from stsim_core.text.reading import Reading
from training.pair_data import in_batches, save, stsb_without_msrp_test

WEIGHT = ("idf", "function word", "number", "negation")
STRICTNESS = ("number", "negation", "name")
RIDGE = 0.15

Stacks = list[tuple[list[int], Facts]]  # which pairs, and their facts


def gather(pairs: pd.DataFrame, uses: Mapping[str, Beliefs]) -> dict[str, Stacks]:
    """Pairs of the same two lengths are stacked, so that one call of `align` scores them all."""
    facts: dict[str, list[Facts | None]] = defaultdict(list)
    for batch in in_batches(pairs):
        for name, beliefs in uses.items():
            facts[name] += alignment.facts_of(batch, beliefs)
    return {name: stacked(each) for name, each in facts.items()}


def stacked(facts: list[Facts | None]) -> Stacks:
    by_shape: dict[tuple[int, ...], dict[int, Facts]] = defaultdict(dict)
    for row, each in enumerate(facts):
        if each:
            by_shape[each.cosines.shape][row] = each
    return [(list(group), stack(list(group.values()))) for group in by_shape.values()]


def stack(group: list[Facts]) -> Facts:
    def by_name(tables: list[Mapping[str, Floats]]) -> dict[str, Floats]:
        return {name: np.array([each[name] for each in tables], float) for name in tables[0]}

    return Facts(
        np.array([each.sentence_cosine for each in group]),
        np.array([each.cosines for each in group], float),
        by_name([dict(each.relations()) for each in group]).items,
        (by_name([each.kinds[0] for each in group]), by_name([each.kinds[1] for each in group])),
    )


def scores(stacks: Stacks, size: int, parameters: Parameters) -> Floats:
    result = np.zeros(size)
    for rows, facts in stacks:
        result[rows] = align(facts, parameters).score
    return result


def fit(stacks: Stacks, gold: Floats) -> Parameters:
    """Least squares against the ratings, through a rising curve that is then thrown away."""
    relations = tuple(name for name, _ in stacks[0][1].relations())
    groups = {"weight": WEIGHT, "strictness": STRICTNESS, "relation": relations}
    groups["share"] = ("sentence",)

    def named(values: Floats) -> Parameters:
        numbers = iter(values.tolist())
        return {group: {name: next(numbers) for name in names} for group, names in groups.items()}

    def errors(values: Floats) -> Floats:
        own, (power, scale, shift) = values[:-3], values[-3:]
        rating = scale * scores(stacks, len(gold), named(own)) ** power + shift
        return np.append(rating - gold / 5, RIDGE * own[:-1])

    start = np.array([*[0.01] * (sum(map(len, groups.values())) - 1), 0.5, 1, 1, 0])
    return named(least_squares(errors, start, ftol=1e-4).x)


def chosen_by(method: str, pairs: Pairs) -> tuple[Reading, Floats]:
    choices = alignment.choices_of(pairs, method)
    candidates = choices.reading.candidates
    return choices.reading, 1.0 * (candidates.values == choices.sense[candidates.rows])


def by_frequency(pairs: Pairs) -> tuple[Reading, Floats]:
    reading = pairs.read(EVERY_WORD)
    counts = frequency.counts(reading)
    seen = Ragged(counts.starts, counts.values + 0.5)
    return reading, np.sqrt(seen.values / seen.sums()[seen.rows])


def main() -> None:
    methods = ("first-sense", "gloss-context", "embedding")
    uses = alignment.BELIEFS | {f"chosen by {name}": partial(chosen_by, name) for name in methods}
    uses["sense frequencies"] = by_frequency
    train, dev = stsb_without_msrp_test("train"), stsb_without_msrp_test("dev")
    gold = dev["label"].to_numpy()
    fitted = {n: fit(s, train["label"].to_numpy()) for n, s in gather(train, uses).items()}
    save({name: fitted[name] for name in alignment.BELIEFS}, alignment.PARAMETERS)

    scored = {n: scores(s, len(dev), fitted[n]) for n, s in gather(dev, uses).items()}
    print(f"Fitted on {len(train):,} pairs. Spearman on {len(dev):,} development pairs:")
    for name, values in scored.items():
        gain = correlation_difference(values, scored["no-senses"], gold, "spearman")
        print(
            f"{name:24}{100 * correlation(values, gold, 'spearman').value:.2f}  against no senses "
            f"{100 * gain.value:+.2f} ({100 * gain.low:+.2f} to {100 * gain.high:+.2f})"
        )


if __name__ == "__main__":
    main()
