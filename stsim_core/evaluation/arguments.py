"""The many forms in which `evaluate` takes data and predictions, brought to those of a file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.base.given import as_sense_name, is_missing
from stsim_core.base.limits import check_text
from stsim_core.corpora.datasets import column_named
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.predictions import (
    SENSE,
    AnswerKind,
    Predictions,
    in_column,
    lined_up,
    read_answers,
)
from stsim_core.corpora.table import Source, Table, load
from stsim_core.evaluation.predicted import PUBLISHED_ANSWERS, PUBLISHED_FILES, published

Wanted = tuple[str, str | Path | bytes | Table]  # its name, if it was given one, and where it is


def as_source(data: Any) -> tuple[Source, bool | None]:
    """What the reader of files takes, and whether that has a header, if it is known."""
    if isinstance(data, str | bytes | os.PathLike):
        return data, None
    import pandas as pd

    try:
        frame = pd.DataFrame(data)
    except (ValueError, TypeError) as error:
        raise StsimError(
            "The data must be a corpus's name, a file, a DataFrame or rows."
        ) from error
    if frame.empty:
        raise StsimError("The data has no rows.")
    named = not isinstance(frame.columns, pd.RangeIndex)
    frame = frame.reset_index() if frame.index.name == "id" else frame
    return frame.astype(object).map(_cell).to_csv(index=False, header=named).encode(), named


def _cell(value: Any) -> str:
    """Tokens are a text, a synset is a sense, and an array or tensor of one number is that."""
    value = value.item() if _is_one_number(value) else value
    if isinstance(value, list | tuple):
        tokens = all(isinstance(each, str) for each in value)
        return check_text(list(value), "A text") if tokens else " ".join(map(_cell, value))
    if hasattr(value, "name"):
        return str(as_sense_name(value))
    return "" if is_missing(value) else str(value)


def _is_one_number(value: Any) -> bool:
    array = isinstance(value, Iterable) and not isinstance(value, str)
    return array and getattr(value, "shape", None) in ((), (1,), (1, 1))


def wanted_in(predictions: Any, data: Any) -> list[Wanted]:
    if predictions is None:
        return []
    if isinstance(predictions, Mapping) or hasattr(predictions, "columns"):
        if not any(map(_is_answer, dict(predictions.items()).values())):
            return [(str(name), _located(each, data)) for name, each in predictions.items()]
    elif isinstance(predictions, list | tuple) and not any(map(_is_answer, predictions[:50])):
        return [wanted for each in predictions for wanted in wanted_in(each, data)]
    located = _located(predictions, data)
    own_name = getattr(predictions, "name", None) or "predictions"
    return [(str(own_name) if isinstance(located, Table | bytes) else "", located)]


def _is_answer(value: Any) -> bool:
    """And not a place where answers are."""
    if isinstance(value, str):
        return not value or (SENSE.fits(value) and not Path(value).exists())
    return _is_one_number(value) or not isinstance(value, os.PathLike | Iterable)


def _located(where: Any, data: Any) -> str | Path | bytes | Table:
    if isinstance(where, str | bytes):
        return where
    if isinstance(where, os.PathLike):
        return Path(where)
    if not isinstance(where, Iterable):
        raise StsimError("Predictions are a column's name, a file, or an answer for each row.")
    import pandas as pd

    columns, answers = {}, where
    if isinstance(where, pd.Series) and not where.index.equals(pd.RangeIndex(len(where))):
        labels = where.index  # which say what each answer is for
        if isinstance(data, pd.DataFrame) and labels.is_unique and labels.isin(data.index).all():
            answers = where.reindex(data.index)
        elif not (isinstance(data, pd.DataFrame) and labels.equals(data.index)):
            columns["index"] = tuple(map(str, labels))
    elif isinstance(where, Mapping):
        columns["id"], answers = tuple(map(str, where)), where.values()
    columns["answer"] = cells = tuple(map(_cell, answers))
    return Table(tuple(columns), tuple(columns.values()), range(len(cells)), True)


def columns_in(wanted: Iterable[Wanted]) -> list[str]:
    """Those that may name a column of the data."""
    return [where for _, where in wanted if isinstance(where, str)]


def predictions_of(
    wanted: Iterable[Wanted],
    items: ItemColumns,
    kind: AnswerKind,
    corpus: SenseCorpus | None = None,
) -> list[Predictions]:
    def found_at(name: str, where: str | Path | bytes | Table) -> Sequence[Predictions]:
        if isinstance(where, str):
            if (column := column_named(items.table, where)) is not None:
                return [in_column(items, column)]
            if not os.path.exists(os.path.expanduser(where)):  # noqa: PTH110, PTH111 (Path's raise)
                names = [
                    n for n in PUBLISHED_FILES if where.lower() in (n.lower(), PUBLISHED_ANSWERS)
                ]
                if names and corpus:
                    return [published(each, corpus) for each in names]
                raise StsimError(
                    f"The predictions {where!r:.80} are neither a file nor a column. The columns "
                    f"are {items.table.listed()}."
                )
        if not isinstance(where, Table):
            name, data = name or Path(str(where)).stem, load(where)
            try:
                where = read_answers(data, kind)
            except StsimError as error:
                raise StsimError(f"{name}: {error}") from error
        return lined_up(name, where, items, kind)

    found = [(name, found_at(name, where)) for name, where in wanted]
    return [
        replace(each, name=name) if name and len(some) == 1 else each
        for name, some in found
        for each in some
    ]
