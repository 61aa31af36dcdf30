"""The download of scores, which the pair reader takes back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.pair_rows import PairColumns, rows_of
from stsim_core.corpora.stamps import NOTE_COLUMN, Columns, as_named, stamped
from stsim_core.corpora.table import Table
from stsim_core.evaluation.systems import WITHOUT_WSI, Scores
from stsim_core.measures.idf_corpus import describe
from stsim_core.measures.pairs import CorpusChoice
from stsim_core.measures.scoring import pair_notes

if TYPE_CHECKING:
    import pandas as pd


def scores_csv(
    pairs: pd.DataFrame,
    scores: Scores,
    settings: Settings,
    corpus: CorpusChoice = None,
    *,
    read: tuple[Table, PairColumns] | None = None,
) -> str:
    """The pairs, a column for each system, any notes, and on every row what made the scores.

    `read` is the file that the pairs came from, of which every row and column is then kept.
    """
    methods = {each.method for each in scores} - {""}
    results: Columns = {
        each.spelling if len(methods) > 1 or each.changes else each.measure: each.as_given(
            values
        ).tolist()
        for each, values in scores.items()
    }
    by_name = {(each.method or WITHOUT_WSI, each.measure): s for each, s in scores.items()}
    if any(notes := pair_notes(pairs, by_name, settings)):
        results[NOTE_COLUMN] = notes
    stamp = {"method": methods.pop() if len(methods) == 1 else ""} | settings.spelled()
    stamp["corpus"] = describe(len(pairs), corpus, settings)
    if read:
        table, at = read
        own, rows = as_named(table, at.roles), rows_of(table, at)
        stamp |= {role: list(own)[index] for role, index in at.roles.items()}
        stamp |= {f"yes{number}": name for number, name in enumerate(at.yes, 1)}
    else:
        own, rows = {str(name): pairs[name].tolist() for name in pairs}, list(range(len(pairs)))
    columns = stamped(own, results, stamp, rows)
    return to_csv(columns, zip(*columns.values(), strict=True))
