"""A collection's results beside the user's own columns. The reader takes these files back."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np

from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.collections.telling_words import cluster_name
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.stamps import NOTE_COLUMN, Columns, as_named, stamped
from stsim_core.corpora.table import Table
from stsim_core.corpora.text_rows import TextColumns

Writer = Callable[[], str]  # it pickles, so that the app can leave the writing to a worker


def cluster_columns(study: CollectionStudy, count: int | None) -> Columns:
    by_row, typical = study.clusters(count)
    names = [*(cluster_name(items, with_senses=True) for items in study.names(count)), ""]
    return {
        "cluster": by_row.tolist(),
        "name": [names[number] for number in by_row.tolist()],
        "typical": np.isin(np.arange(len(by_row)), typical).tolist(),
    }


def clusters_csv(study: CollectionStudy, count: int | None) -> Writer:
    found = cluster_columns(study, count)
    results: Columns = {
        "cluster": _or_blank(found["cluster"]),
        "cluster name": found["name"],
        "most typical": ["yes" * typical for typical in found["typical"]],
    }
    return _csv(study, results, {"clusters": str(count or "found")}, study.shortlisting())


def duplicates_csv(study: CollectionStudy, threshold: float) -> Writer:
    results: Columns = {"duplicate group": _or_blank(study.duplicate_groups(threshold).tolist())}
    return _csv(study, results, {"threshold": f"{threshold:g}"}, study.shortlisting())


def search_csv(studies: Sequence[CollectionStudy], queries: tuple[str, ...], count: int) -> Writer:
    """The rows found, for each query and then each measure."""
    near = [study.neighbours(count, queries) for study in studies]
    found = [
        (row, query, study.system.spelling, rank, score)
        for at, query in enumerate(queries)
        for study, lists in zip(studies, near, strict=True)
        for rank, (row, score) in enumerate(islice(lists.rows(study.collection, at), count), 1)
    ]
    rows, *columns = zip(*found, strict=True) if found else [()] * 5
    results: Columns = dict(zip(("query", "measure", "rank", "score"), columns, strict=True))
    said = " ".join(filter(None, (study.shortlisting(len(queries), count) for study in studies)))
    return _csv(studies[0], results, {"measure": "", "method": ""}, said, rows)


def _or_blank(numbers: Sequence[int]) -> list[int | str]:
    return [number if number >= 0 else "" for number in numbers]


def _csv(
    study: CollectionStudy,
    results: Columns,
    stamp: dict[str, str],
    shortlist: str,
    rows: Sequence[int] | None = None,
) -> Writer:
    assert study.collection.read
    rows, marks = range(len(study.collection)) if rows is None else rows, study.marks()
    if any(marks):
        results[NOTE_COLUMN] = [marks[row] for row in rows]
    stamp = {"measure": study.system.measure, "method": study.system.method} | stamp
    stamp |= study.settings.spelled() | {"shortlist": "yes" * bool(shortlist)}
    return partial(_written, *study.collection.read, rows, results, stamp)


def _written(
    table: Table, at: TextColumns, rows: Sequence[int], results: Columns, stamp: dict[str, str]
) -> str:
    own: Columns = {n: [cells[r] for r in rows] for n, cells in as_named(table, at.roles).items()}
    roles = {role: list(own)[index] for role, index in at.roles.items()}
    columns = stamped(own, results, stamp | roles, range(len(rows)))
    return to_csv(columns, zip(*columns.values(), strict=True))
