"""Pairs of texts from a table: which columns hold them, and what the labels mean."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.corpora.table import (
    Column,
    Source,
    Table,
    name_key,
    number,
    on_lines,
    quote,
    read_table,
)

if TYPE_CHECKING:
    import pandas as pd

_NOUNS = ("text", "sentence", "sent", "string", "question", "phrase", "word", "s", "t", "q")
_ORDERS = (("1", "2"), ("a", "b"), ("one", "two"), ("first", "second"), ("left", "right"))
TEXT_NAMES = [
    *((noun + one, noun + two) for noun in _NOUNS for one, two in _ORDERS),
    *((one + noun, two + noun) for noun in _NOUNS[:7] for one, two in _ORDERS),
    *_ORDERS[1:],
    ("premise", "hypothesis"),
    ("source", "target"),
    ("reference", "candidate"),
    ("original", "paraphrase"),
    ("text", "paraphrase"),
]
LABEL_NAMES = ["label", "labels", "gold", "goldlabel", "quality", "isduplicate", "isparaphrase"]
LABEL_NAMES += ["paraphrase", "class", "score", "goldscore", "similarity", "similarityscore"]
LABEL_NAMES += ["relatedness", "relatednessscore", "rating", "sim"]
KNOWN_NAMES = frozenset({name for pair in TEXT_NAMES for name in pair} | {*LABEL_NAMES, "id"})

_MISSING = {"", "na", "nan", "null", "none", "div0", "value", "ref", "num", "name"}
_ID_NAMES = {"id", "qid", "pairid", "idx", "index", "no", "nr", "row", "unnamed", "timestamp"}
_WORD = re.compile(r"[^\W\d_]\S*")
_SAMPLE_ROWS = 300


@dataclass(frozen=True)
class PairColumns:
    """Indices into a table's columns."""

    text1: int
    text2: int
    label: int | None
    doubt: str = ""  # why this is only a guess, if it is


def read_pairs(
    path: Source,
    *,
    text1: Column | None = None,
    text2: Column | None = None,
    label: Column | bool = True,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or JSON Lines file into columns `text1`, `text2` and maybe `label`.

    Columns are found by name or content. Where that is ambiguous, give their names or positions
    (from 1); `label=False` ignores labels. Anything skipped or guessed raises a warning.
    """
    table = read_table(path, KNOWN_NAMES, header=header, sheet=sheet, encoding=encoding)
    columns = choose_columns(table, text1, text2, label)
    if columns.doubt:
        raise StsimError(
            f"{columns.doubt} Choose with --text1, --text2 and --label or --no-label "
            "(in Python: text1=, text2=, label=)."
        )
    pairs, notes = to_pairs(table, columns)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return pairs


def choose_columns(
    table: Table,
    text1: Column | None = None,
    text2: Column | None = None,
    label: Column | bool = True,
) -> PairColumns:
    """The columns that were asked for, and the likeliest for the rest."""
    if len(table.names) < 2:
        raise StsimError(
            "Found only one column. Put two texts in each row, with a tab, comma or semicolon "
            "between them."
        )
    given = [None if text is None else table.position(text) for text in (text1, text2)]
    gold = None if isinstance(label, bool) else table.position(label)
    likely, doubt = _text_columns(table, taken={*given, gold}, needed=given.count(None))
    first, second = (likely.pop(0) if index is None else index for index in given)
    if first == second:
        raise StsimError(f"Both texts are given as the column {table.listed([first])}.")
    if label is True:
        gold, label_doubt = _label_column(table, taken={first, second})
        doubt = doubt or label_doubt
    return PairColumns(first, second, gold, doubt)


def to_pairs(table: Table, columns: PairColumns) -> tuple[pd.DataFrame, list[str]]:
    """The pairs, and a note on every row that was skipped or is incomplete."""
    import pandas as pd

    first, second = table.columns[columns.text1], table.columns[columns.text2]
    for index in (columns.text1, columns.text2):
        if not any(table.columns[index]):
            raise StsimError(f"The column {table.listed([index])} holds no text.")
        longest = max(table.columns[index], key=len)
        check_text(longest, f"A text on line {table.lines[table.columns[index].index(longest)]}")
    notes = list(table.notes)
    kept = [i for i in range(len(table)) if first[i] or second[i]]
    if skipped := [line for i, line in enumerate(table.lines) if not (first[i] or second[i])]:
        notes.append(f"Skipped {on_lines(skipped)}: both texts are empty.")
    if half := [table.lines[i] for i in kept if not (first[i] and second[i])]:
        notes.append(f"One text is empty on {on_lines(half)}; such a pair scores 0.")
    data: dict[str, Sequence[object]] = {
        "text1": [first[i] for i in kept],
        "text2": [second[i] for i in kept],
    }
    if columns.label is not None:
        cells, lines = (
            [table.columns[columns.label][i] for i in kept],
            [table.lines[i] for i in kept],
        )
        data["label"] = labels = _labels(cells, lines)
        if name_key(table.names[columns.label]) not in LABEL_NAMES and table.has_header:
            notes.append(f"Took the column {table.listed([columns.label])} as the label.")
        notes += _why_graded(labels, lines)
        if missing := [line for line, value in zip(lines, labels, strict=True) if value != value]:
            notes.append(f"No label on {on_lines(missing)}; such a pair is scored, not evaluated.")
    return pd.DataFrame(data), notes


def _labels(cells: list[str], lines: list[int]) -> list[float]:
    """0 and 1 for yes-or-no labels, the numbers for graded ones, NaN where there is none."""
    values: dict[str, float] = {}
    for cell in dict.fromkeys(cells):
        if (value := number(cell)) is not None:
            values[cell] = value
        elif name_key(cell) not in _MISSING:
            raise StsimError(
                f"Line {lines[cells.index(cell)]} has the label {quote(cell)}. Labels are numbers, "
                "yes/no or true/false: correct it, or choose no label column."
            )
    words = [cell for cell in values if name_key(cell).isalpha()]
    if words and (odd := [cell for cell, value in values.items() if value not in (0, 1)]):
        raise StsimError(
            f"Line {lines[cells.index(odd[0])]} has the label {quote(odd[0])}, but line "
            f"{lines[cells.index(words[0])]} has {quote(words[0])}. Use yes and no, or ratings."
        )
    if set(values.values()) == {-1}:  # how published test splits hide their labels
        values = {}
    if set(values.values()) <= {0, 1} or set(values.values()) == {-1, 1}:
        values = {cell: int(value == 1) for cell, value in values.items()}
    return [values.get(cell, float("nan")) for cell in cells]


def _why_graded(labels: list[float], lines: list[int]) -> list[str]:
    """A note on labels that are read as ratings, but look as if yes or no was meant."""
    counts = Counter(label for label in labels if label == label)
    odd = [line for line, x in zip(lines, labels, strict=True) if x == x and x not in (0, 1)]
    if odd and counts[0] + counts[1] >= 3 * len(odd):
        return [f"The labels are read as ratings, as they are not 0 or 1 on {on_lines(odd)}."]
    if odd and len(counts) == 2 and counts.total() > 2:
        low, high = sorted(counts)
        return [f"The labels {low:g} and {high:g} are read as ratings. For yes or no, use 1 and 0."]
    return []


def _text_columns(table: Table, taken: set[int | None], needed: int) -> tuple[list[int], str]:
    if not needed:
        return [], ""
    keys = {name_key(name): i for i, name in reversed(list(enumerate(table.names)))}
    for one, two in TEXT_NAMES:
        if one in keys and two in keys:
            named = [i for i in (keys[one], keys[two]) if i not in taken]
            if len(named) == needed and not any(_numeric(table.columns[i]) for i in named):
                return named, ""

    free = [i for i in range(len(table.names)) if i not in taken]
    if len(free) < needed:
        raise StsimError(f"Two columns of text are needed besides the label: {table.listed()}.")
    words = {i: _median_words(table.columns[i]) for i in free if not _is_id(table, i)}
    sentences = [i for i in words if words[i] > 1]
    texts = sentences if len(sentences) >= needed else [i for i in words if words[i]]
    if len(texts) == needed:
        return texts, ""
    guess = sorted(sorted(free, key=lambda i: -words.get(i, 0))[:needed])
    if len(texts) < needed:
        return guess, f"Did not find two columns of text among {table.listed()}."
    return guess, f"Any two of {table.listed(texts)} could be the texts."


def _label_column(table: Table, taken: set[int]) -> tuple[int | None, str]:
    free = [i for i in range(len(table.names)) if i not in taken and any(table.columns[i])]
    numeric = [i for i in free if _numeric(table.columns[i])]
    for candidates in (numeric, free):
        keys = {name_key(table.names[i]): i for i in reversed(candidates)}
        if named := [keys[key] for key in LABEL_NAMES if key in keys]:
            return named[0], ""
    if table.downloaded:
        return None, ""
    likely = [i for i in numeric if not (_is_id(table, i) or _counts(table.columns[i]))]
    # A few rising numbers after the texts are more likely ratings than row numbers.
    if not likely and len(table) <= 5 and not table.has_header:
        likely = [i for i in numeric if i > max(taken)]
    doubt = f"Any of {table.listed(likely)} could be the label." if len(likely) > 1 else ""
    return (likely[0] if likely else None), doubt


def _sample(column: Sequence[str]) -> Sequence[str]:
    return column[:: len(column) // _SAMPLE_ROWS + 1]


def _numeric(column: Sequence[str]) -> bool:
    cells = [cell for cell in _sample(column) if name_key(cell) not in _MISSING]
    return sum(number(cell) is not None for cell in cells) > len(cells) / 2


def _median_words(column: Sequence[str]) -> int:
    """0 for a column of numbers or dates, or one that is mostly empty."""
    counts = sorted(len(_WORD.findall(cell)) for cell in _sample(column))
    return 0 if _numeric(column) else counts[len(counts) // 2]


def _is_id(table: Table, index: int) -> bool:
    """Whether its name marks a column as ids. pandas and R leave their row numbers unnamed."""
    name = table.names[index]
    if table.has_header and index == 0 and name in ("column 1", "X"):
        return _numeric(table.columns[0])
    last = re.split(r"[ _-]", name.casefold())[-1]
    key = name_key(name).strip("0123456789")
    return last in ("id", "idx", "index") or key in _ID_NAMES or not (key or name.isdecimal())


def _counts(column: Sequence[str]) -> bool:
    """Whether a column holds row numbers, ids or years, which are no labels."""
    cells = [cell for cell in column if number(cell) is not None]
    if not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    values = [int(cell) for cell in cells]
    padded = any(len(cell) > 1 and cell.startswith("0") for cell in cells)
    rising = len(values) > 1 and all(b == a + 1 for a, b in pairwise(values))
    return padded or max(values) > 100 or (rising and max(values) > 1)
