"""From a visitor's files of predictions to systems. Workers run this, so no Streamlit here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import Generic, TypeVar

from stsim_core.app.upload_reading import ReadAs, UploadKind, UploadRead
from stsim_core.base.errors import StsimError
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.predictions import (
    MOST_SYSTEMS,
    AnswerKind,
    Predictions,
    in_column,
    lined_up,
    read_answers,
)
from stsim_core.corpora.table import Table
from stsim_core.evaluation.predicted import apart

T = TypeVar("T")
Files = list[Table | str]  # each one's answers, or why it could not be read

_BYTES_A_CELL = 60


@dataclass
class Judged(Generic[T]):
    systems: list[T] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def kind_of_upload(kind: AnswerKind, corpus: str) -> UploadKind[Files]:
    return UploadKind(f"{kind.noun}s for {corpus or 'own'}", {}, 0.5, partial(_tables, kind))


def _tables(kind: AnswerKind, found: UploadRead[Files], files: list[bytes], _: ReadAs) -> Files:
    tables: Files = []
    for data in files:
        try:
            tables.append(table := read_answers(data, kind))
            found.size += _BYTES_A_CELL * len(table) * len(table.names)
        except StsimError as error:
            tables.append(str(error))
    return tables


def judged(
    files: Sequence[tuple[str, Table | str]],
    items: ItemColumns,
    kind: AnswerKind,
    reserved: Collection[str],
    judge: Callable[[Predictions], tuple[T, list[str]]],
) -> Judged[T]:
    """One that is of no use harms no other. None is named like one of the `reserved` entries."""
    found, answers = Judged[T](), [in_column(items, at) for at in items.predicted]
    for name, table in files:
        try:
            if isinstance(table, str):
                raise StsimError(f"Could not read {name}. {table}")
            answers += lined_up(PurePath(name).stem, table, items, kind)
        except StsimError as error:
            found.problems.append(str(error))
    if answers[MOST_SYSTEMS:]:
        found.problems.append(f"A page takes {MOST_SYSTEMS} other systems: the rest are left out.")
    taken = [e.name for e in answers if e.name.replace(":", " ").partition(" ")[0] in reserved]
    for each in apart(answers[:MOST_SYSTEMS], taken):
        try:
            system, notes = judge(each)
        except StsimError as error:
            found.problems.append(str(error))
        else:
            found.systems.append(system)
            found.notes += notes
    return found
