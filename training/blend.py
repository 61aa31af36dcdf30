"""Fit `blend` on MSRP's training split. Run it after `training.alignment`, whose matches it uses.

python -m training.blend
"""

import numpy as np
from scipy.special import expit

from stsim_core.base.ragged import Floats
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.measures import blend
from training.pair_data import in_batches, save

RIDGE, WORD_RIDGE = 10, 1000  # on standardised features; chosen by cross-validation
FOLDS = 5


def logistic(x: Floats, gold: Floats, ridge: Floats) -> Floats:
    """Newton's method."""
    weights = np.zeros(x.shape[1])
    for _ in range(10):
        p = expit(x @ weights)
        curvature = (x.T * p * (1 - p)) @ x + np.diag(ridge)
        weights -= np.linalg.solve(curvature, x.T @ (p - gold) + ridge * weights)
    return weights


def cross_validated(x: Floats, gold: Floats, ridge: Floats) -> float:
    fold, right = np.random.default_rng(0).permutation(len(gold)) % FOLDS, 0
    for held in (fold == k for k in range(FOLDS)):
        right += ((x[held] @ logistic(x[~held], gold[~held], ridge) > 0) == gold[held]).sum()
    return 100 * right / len(gold)


def main() -> None:
    train = load_pairs("msrp", "train")
    gold, rows, sums = train["label"].to_numpy(float), [], []
    for batch in in_batches(train):
        for each in filter(None, blend.features(batch)):
            rows.append(each.plain)
            sums.append(each.misses @ each.vectors)
    names, plain, missed = list(rows[0]), np.array([[*r.values()] for r in rows]), np.array(sums)
    typical, spread = plain.mean(axis=0), plain.std(axis=0)
    centred = missed - missed.mean(axis=0)
    x = np.column_stack([np.ones(len(gold)), (plain - typical) / spread, centred / centred.std()])
    ridge = np.repeat([0, RIDGE, WORD_RIDGE], [1, len(names), missed.shape[1]])

    (start,), weights, cost = np.split(logistic(x, gold, ridge), [1, 1 + len(names)])
    cost /= centred.std()
    features = {
        name: {"typical": mean, "weight": weight}
        for name, mean, weight in zip(names, typical, weights / spread, strict=True)
    } | {"which words differ": {"typical": missed.mean(axis=0) @ cost, "weight": 1}}
    save({"start": start, "features": features, "word cost": cost.tolist()}, blend.PARAMETERS)

    print(f"Accuracy in {FOLDS}-fold cross-validation on {len(gold):,} training pairs:")
    for title, end in [
        ("the sentence cosine", 2),
        ("with the other measures", 1 + len(blend.OTHER_MEASURES)),
        ("with the plain features", 1 + len(names)),
        ("with the word costs", x.shape[1]),
    ]:
        print(f"{title:26}{cross_validated(x[:, :end], gold, ridge[:end]):.1f}")


if __name__ == "__main__":
    main()
