"""Fit both variants of `blend`. Run it after `training.alignment`, whose matches it uses.

python -m training.blend
"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from stsim_core.base.ragged import Floats
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.measures import blend
from stsim_core.measures.blend_features import BY_ENTAILMENT, features
from training.pair_data import edited_pairs, in_batches, save, stsb_without_msrp_test

RIDGE, WORD_RIDGE = 10, 1000  # on standardised features; chosen by cross-validation
WEIGHTS = {"MSRP": 1, "STS-B": 0.5, "paraphrase": 0.6, "edit": 0.6, "reworded edit": 0.6}
FOLDS = 5


def training_pairs() -> pd.DataFrame:
    """MSRP has no short texts, and few plain edits. STS-B's clear cases and our pairs add them."""
    rated = stsb_without_msrp_test("train")
    clear = rated[(rated["label"] >= 4.5) | (rated["label"] <= 3)].sample(600, random_state=0)
    parts = [
        load_pairs("msrp", "train").assign(relation="MSRP"),
        clear.assign(label=clear["label"] > 4, relation="STS-B"),
        edited_pairs("development"),
    ]
    return pd.concat(parts[::-1], ignore_index=True)


def fit(pairs: pd.DataFrame, plain: pd.DataFrame, missed: Floats) -> dict[str, Any]:
    """Also prints the accuracy in cross-validation, where a line's three pairs stay together."""
    gold, weights = pairs["label"].to_numpy(bool), pairs["relation"].map(WEIGHTS).to_numpy()
    typical, spread = plain.mean(), plain.std()
    centred = missed - missed.mean(axis=0)
    scale = centred.std() * np.sqrt(WORD_RIDGE / RIDGE)
    x = np.column_stack([(plain - typical) / spread, centred / scale])
    model = LogisticRegression(C=1 / RIDGE, solver="newton-cholesky")

    folds = GroupKFold(FOLDS).split(x, groups=np.arange(len(x)) // 3)
    right = cross_val_predict(model, x, gold, cv=folds, params={"sample_weight": weights}) == gold
    print((100 * pd.Series(right).groupby(pairs["relation"]).mean()).round(1).to_dict())

    model.fit(x, gold, sample_weight=weights)
    found, cost = np.split(model.coef_[0], [plain.shape[1]])
    cost = cost / scale
    named = {
        name: {"typical": typical[name], "weight": weight / spread[name]}
        for name, weight in zip(plain.columns, found, strict=True)
    } | {"which words differ": {"typical": missed.mean(axis=0) @ cost, "weight": 1}}
    return {"start": model.intercept_[0], "features": named, "word cost": cost.tolist()}


def main() -> None:
    pairs, rows, sums = training_pairs(), [], []
    for batch in in_batches(pairs):
        for each in filter(None, features(batch)):
            rows.append(each.plain)
            sums.append(each.misses @ each.vectors)
    plain, missed = pd.DataFrame(rows, dtype=float), np.array(sums, float)
    variants = {"": plain, blend.QUICK: plain.drop(columns=list(BY_ENTAILMENT))}
    print(f"Accuracy in {FOLDS}-fold cross-validation, with the entailment model and without:")
    save({name: fit(pairs, x, missed) for name, x in variants.items()}, blend.PARAMETERS)


if __name__ == "__main__":
    main()
