"""Pairs or sense data, by a corpus's name or from a file, as commands and functions read them."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING

from stsim_core.base.errors import StsimError
from stsim_core.corpora import pair_rows, sense_rows
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.label_values import class_names
from stsim_core.corpora.pair_rows import PairList
from stsim_core.corpora.pair_sets import PAIR_SETS, load_pair_list
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import Column, Source, Table, listed

if TYPE_CHECKING:
    import pandas as pd

Say = Callable[[str], object]  # takes a note for the user


@dataclass(frozen=True, kw_only=True)
class DataChoices:
    """How to read some data. Each is a flag of the commands, and is worked out unless given."""

    split: str | None = None
    text1: Column | None = None
    text2: Column | None = None
    label: Column | bool = True
    yes: str | int | Sequence[str | int] = ()
    text: Column | None = None
    word: Column | None = None
    sense: Column | None = None
    keys: Source | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str | None = None

    def table(self, source: Source, known: Collection[str]) -> Table:
        names = [*PAIR_SETS, *SENSE_SETS]
        like_a_name = isinstance(source, str) and source.replace("-", "").isalnum()
        if like_a_name and not Path(str(source)).exists():
            raise StsimError(
                f"No file or corpus is called {source!r}. The corpora are {', '.join(names)}."
            )
        return open_data(
            source, known, self.keys, header=self.header, sheet=self.sheet, encoding=self.encoding
        )

    def refuse_for(self, name: str) -> None:
        """A named corpus has its own columns and right answers, so these would do nothing."""
        for each in fields(self)[1:]:
            if (value := getattr(self, each.name)) and not isinstance(value, bool):
                raise StsimError(
                    f"--{each.name} is for a file of your own, and {name} is a named corpus."
                )


def holds_sense_data(source: Source, choices: DataChoices) -> bool:
    """Whether it is senses, and not pairs: by name, by the choices made, or by content."""
    if source in SENSE_SETS or source in PAIR_SETS:
        return source in SENSE_SETS
    if choices.text or choices.word or choices.sense:
        return True
    if not (choices.text1 or choices.text2):
        with suppress(StsimError):  # the reader of pairs will say what is wrong
            known = sense_rows.KNOWN_NAMES | pair_rows.KNOWN_NAMES
            return sense_rows.holds_senses(choices.table(source, known))
    return False


def pairs_in(
    source: Source,
    choices: DataChoices,
    say: Say,
    *,
    labelled: bool = False,
    predicted: Collection[str] = (),
    brief: bool = False,
) -> PairList:
    """Those of `predicted` that name a column are no label.

    With `labelled`, classes must be settled. With `brief`, plain choices of columns go unsaid.
    """
    if source in SENSE_SETS:
        raise StsimError(f"{source!s} holds senses. The sets of pairs are {', '.join(PAIR_SETS)}.")
    if isinstance(source, str) and source in PAIR_SETS:
        choices.refuse_for(source)
        return load_pair_list(source, choices.split)
    if choices.split:
        raise StsimError("--split is for the corpora msrp and stsb, not for a file.")
    table = choices.table(source, pair_rows.KNOWN_NAMES)
    asked = choices.text1, choices.text2, choices.label, choices.yes
    columns = pair_rows.choose_columns(table, *asked, _positions(table, predicted))
    columns = pair_rows.settled(columns)
    if not brief or (choices.label is True and pair_rows.worth_saying(table, columns)):
        say(pair_rows.took(table, columns))
    unsettled = labelled and columns.label is not None and not columns.yes
    if unsettled and (names := class_names(table.columns[columns.label or 0])):
        raise StsimError(f"Which class counts as yes: {listed(names)}? Say so with --yes.")
    pairs, notes = pair_rows.to_pair_list(table, columns)
    for note in notes:
        say(note)
    return pairs


def senses_in(
    source: Source,
    choices: DataChoices,
    say: Say,
    *,
    predicted: Collection[str] = (),
    brief: bool = False,
) -> SenseCorpus:
    """As `pairs_in`."""
    if choices.split:
        raise StsimError(f"Sense data takes no --split. Name one of: {', '.join(SENSE_SETS)}.")
    if isinstance(source, str) and source in SENSE_SETS:
        choices.refuse_for(source)
        return SENSE_SETS[source].read()
    table = choices.table(source, sense_rows.KNOWN_NAMES)
    asked = choices.text, choices.word, choices.sense
    columns = sense_rows.choose_columns(table, *asked, _positions(table, predicted))
    if columns.doubt:
        raise StsimError(f"{columns.doubt} Choose with --text, --word and --sense.")
    corpus = sense_rows.to_corpus(table, columns)
    for note in [corpus.took] * (not brief) + [*corpus.notes]:
        say(note)
    return corpus


def column_named(table: Table, name: str) -> int | None:
    """None for what is no column, and so may be a file."""
    with suppress(StsimError):
        if name in table.names or not Path(name).is_file():
            return table.position(name)
    return None


def _positions(table: Table, names: Collection[str]) -> tuple[int, ...]:
    return tuple(at for name in names if (at := column_named(table, name)) is not None)


def read_pairs(
    path: Source,
    *,
    split: str | None = None,
    text1: Column | None = None,
    text2: Column | None = None,
    label: Column | bool = True,
    yes: str | int | Sequence[str | int] = (),
    keys: Source | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    r"""Read a corpus or a file of pairs into the columns `text1`, `text2` and maybe `label`.

    A file may be CSV, TSV, xlsx, Parquet or JSON. Its columns are found by name or content, and
    the result's `attrs["columns"]` says which. Where two could be meant, an error asks. Anything
    skipped or guessed raises a warning.

    Args:
        path: "msrp", "stsb" or "sample"; or a file's path, or its bytes.
        split: Of msrp ("test", "train", "all") or stsb ("test", "dev", "train").
        text1, text2: The columns of the texts, by name or by position from 1.
        label: The column of the labels, or False to ignore them.
        yes: Where the labels are classes, the one or several that count as yes.
        keys: A second file with one label for each row, as the STS tasks have.
        header: Whether the table starts with the columns' names.
        sheet: Of a workbook.
        encoding: Of a text file, such as "cp1250".

    >>> pairs = read_pairs(b"a,b,gold\nA dog barks.,A puppy yelps.,yes")
    >>> pairs.to_dict("records")
    [{'text1': 'A dog barks.', 'text2': 'A puppy yelps.', 'label': 1}]
    >>> pairs.attrs["columns"]
    {'text1': 'a', 'text2': 'b', 'label': 'gold'}
    >>> len(read_pairs("sample"))
    100
    """
    notes: list[str] = []
    choices = DataChoices(
        split=split,
        text1=text1,
        text2=text2,
        label=label,
        yes=yes,
        keys=keys,
        header=header,
        sheet=sheet,
        encoding=encoding,
    )
    pairs = pairs_in(path, choices, notes.append, brief=True)
    frame = pairs.frame()
    if pairs.read:
        table, columns = pairs.read
        frame.attrs["columns"] = {role: table.names[i] for role, i in columns.roles.items()}
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return frame if label is not False else frame.drop(columns="label", errors="ignore")
