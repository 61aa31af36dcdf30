"""The download of scores, which the pair reader takes back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.evaluation.systems import Scores

if TYPE_CHECKING:
    import pandas as pd


def scores_csv(pairs: pd.DataFrame, scores: Scores, settings: Settings) -> str:
    """The pairs, a column for each system, and on every row the settings that made the scores."""
    methods = {each.method for each in scores} - {""}
    names = [each.spelling if len(methods) > 1 else each.measure for each in scores]
    made_with = {"method": methods.pop()} if len(methods) == 1 else {}
    spelled = "; ".join(f"{k}={v}" for k, v in (made_with | settings.spelled()).items() if v)
    columns = [pairs[name].tolist() for name in pairs] + [s.tolist() for s in scores.values()]
    rows = ([*row, spelled] for row in zip(*columns, strict=True))
    return to_csv([*pairs.columns, *names, "settings"], rows)
