"""Pairs of texts from a table: which columns hold the texts, and which the labels."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.corpora.data_file import KEY_COLUMN, asked_columns
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.label_values import cell_values, class_names, is_yes_or_no, read_labels
from stsim_core.corpora.stamps import last_stamp, stamp_columns
from stsim_core.corpora.table import Column, Table, listed, name_key, number, on_lines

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
# Names of what people judged, and names that a model's output goes by as well.
_GOLD_NAMES = {"label", "labels", "gold", "goldlabel", "goldscore", "isduplicate", "isparaphrase"}
_GOLD_NAMES |= {"simlex999", "verdict", "judgement", "judgment"}
_GOLD_WORDS = re.compile("gold|human|truth|judge?ment")
_SCORE_NAMES = {"quality", "paraphrase", "class", "score", "similarity", "similarityscore", "sim"}
_SCORE_NAMES |= {"relatedness", "relatednessscore", "rating"}
KNOWN_NAMES = frozenset({"id"}.union(*TEXT_NAMES, _GOLD_NAMES, _SCORE_NAMES))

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
    yes: tuple[str, ...] = ()  # the labels that count as yes, where they are classes
    predicted: tuple[int, ...] = ()  # other systems' scores

    @property
    def roles(self) -> dict[str, int]:
        texts = {"text1": self.text1, "text2": self.text2}
        return texts if self.label is None else texts | {"label": self.label}


class PairList(list[tuple[str, str]]):
    """Pairs without pandas, whose import takes as long as scoring a corpus."""

    labels: list[float] | None = None
    read: tuple[Table, PairColumns] | None = None  # the file, if they are from one

    @property
    def item_columns(self) -> ItemColumns:
        if self.read:
            return item_columns(*self.read)
        return ItemColumns.made_of(text1=[a for a, _ in self], text2=[b for _, b in self])

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        pairs = pd.DataFrame(self, columns=["text1", "text2"])
        return pairs if self.labels is None else pairs.assign(label=self.labels)


def choose_columns(
    table: Table,
    text1: Column | None = None,
    text2: Column | None = None,
    label: Column | bool = True,
    yes: str | int | Sequence[str | int] = (),
    predicted: tuple[int, ...] = (),
) -> PairColumns:
    """The columns that were asked for, or that a download names, and the likeliest for the rest."""
    asked = {"text1": text1, "text2": text2, "label": None if isinstance(label, bool) else label}
    *given, gold = asked_columns(table, asked, "two texts")
    gold, stamp = None if label is False else gold, last_stamp(table)
    likely, doubt = _text_columns(table, taken={*given, gold, *predicted}, needed=given.count(None))
    first, second = (likely.pop(0) if index is None else index for index in given)
    if first == second:
        raise StsimError(f"Both texts are given as the column {table.listed([first])}.")
    taken = {first, second, *predicted}
    if label is True and gold is None and (rivals := _label_columns(table, taken, first)):
        gold = rivals[0]
        doubt = doubt or f"Any of {table.listed(rivals)} could be the label." * (len(rivals) > 1)
    chosen = tuple(map(str, [yes] if isinstance(yes, str | int) else yes))
    if chosen and gold is None:
        raise StsimError("A class that counts as yes needs a label column. Name it with --label.")
    if not chosen and gold is not None and stamp.get("label") == table.names[gold]:
        chosen = tuple(value for key, value in stamp.items() if key.startswith("yes"))
    return PairColumns(first, second, gold, doubt, chosen, predicted)


def settled(columns: PairColumns) -> PairColumns:
    """For commands and functions, which ask where a page would show its guess."""
    if columns.doubt:
        raise StsimError(
            f"{columns.doubt} Choose with --text1, --text2 and --label or --no-label "
            "(in Python: text1=, text2=, label=)."
        )
    return columns


def took(table: Table, columns: PairColumns) -> str:
    """Which columns were read, and which were not."""
    first, second = (table.listed([index]) for index in (columns.text1, columns.text2))
    label = "no column" if columns.label is None else table.listed([columns.label])
    used = *columns.roles.values(), *columns.predicted
    others = [i for i in range(len(table.names)) if i not in used]
    rest = f" Not used: {table.listed(others)}." if others else ""
    return f"Took {first} and {second} as the texts, and {label} as the label.{rest}"


def classes(table: Table, label: int | None) -> list[str]:
    """What may count as yes: a column's classes, or its few numbers if they may be classes."""
    cells = () if label is None else table.columns[label]
    values = cell_values(cells)
    few = len(values) <= 4 and not is_yes_or_no(values.values()) and len(cells) > len(values)
    return class_names(cells) or (sorted(values) if few else [])


def rows_of(table: Table, columns: PairColumns) -> list[int]:
    """The rows that hold a pair."""
    texts = zip(table.columns[columns.text1], table.columns[columns.text2], strict=True)
    return [row for row, pair in enumerate(texts) if any(pair)]


def item_columns(table: Table, columns: PairColumns) -> ItemColumns:
    texts = columns.text1, columns.text2
    return ItemColumns(table, rows_of(table, columns), texts, columns.label, columns.predicted)


def to_pairs(table: Table, columns: PairColumns) -> tuple[pd.DataFrame, list[str]]:
    """`to_pair_list` as a DataFrame."""
    pairs, notes = to_pair_list(table, columns)
    return pairs.frame(), notes


def to_pair_list(table: Table, columns: PairColumns) -> tuple[PairList, list[str]]:
    """The pairs, and a note on every row that was skipped or is incomplete."""
    for index in (columns.text1, columns.text2):
        if not any(table.columns[index]):
            raise StsimError(f"The column {table.listed([index])} holds no text.")
        longest = max(table.columns[index], key=len)
        check_text(longest, f"A text on line {table.lines[table.columns[index].index(longest)]}")
    rows, notes = rows_of(table, columns), list(table.notes)
    lines = [table.lines[row] for row in rows]
    data = {role: [table.columns[i][row] for row in rows] for role, i in columns.roles.items()}
    if skipped := sorted({*table.lines} - {*lines}):
        notes.append(f"Skipped {on_lines(skipped)}: both texts are empty.")
    pairs, cells = PairList(zip(data["text1"], data["text2"], strict=True)), data.get("label")
    pairs.read = table, columns
    if half := [line for line, pair in zip(lines, pairs, strict=True) if not all(pair)]:
        notes.append(f"One text is empty on {on_lines(half)}; such a pair scores 0.")
    if cells and not columns.yes and (names := class_names(cells)):
        notes.append(
            f"The labels are classes: {listed(names)}. To evaluate, say which counts as yes "
            "(--yes in a command, yes= in Python)."
        )
    elif cells:
        pairs.labels, remarks = read_labels(cells, lines, columns.yes)
        notes += remarks
    return pairs, notes


def worth_saying(table: Table, columns: PairColumns) -> bool:
    """Whether the label was told by content alone, or something like a label was passed over."""
    if stamp_columns(table) or KEY_COLUMN in table.names:
        return False
    used = *columns.roles.values(), *columns.predicted
    others = [i for i in range(len(table.names)) if i not in used and not is_id(table, i)]
    if columns.label is None:
        return bool(others)
    if table.has_header and (key := name_key(table.names[columns.label])) not in _GOLD_NAMES:
        return bool(others) or key not in _SCORE_NAMES
    return any(_could_be_labels(table, i, columns.text1) for i in others)


def named_texts(table: Table) -> list[tuple[int, int]]:
    """The columns that are named as two texts, such as sentence1 and sentence2."""
    keys = {name_key(name): i for i, name in reversed(list(enumerate(table.names)))}
    return [(keys[one], keys[two]) for one, two in TEXT_NAMES if one in keys and two in keys]


def _text_columns(table: Table, taken: set[int | None], needed: int) -> tuple[list[int], str]:
    if not needed:
        return [], ""
    for both in named_texts(table):
        named = [i for i in both if i not in taken]
        if len(named) == needed and not any(_numeric(table.columns[i]) for i in named):
            return named, ""

    free = [i for i in range(len(table.names)) if i not in taken]
    if len(free) < needed:
        raise StsimError(f"Two columns of text are needed besides the label: {table.listed()}.")
    words = {i: median_words(table.columns[i]) for i in free if not is_id(table, i)}
    sentences = [i for i in words if words[i] > 1]
    texts = sentences if len(sentences) >= needed else [i for i in words if words[i]]
    if len(texts) == needed:
        return texts, ""
    guess = sorted(sorted(free, key=lambda i: -words.get(i, 0))[:needed])
    if len(texts) < needed:
        return guess, f"Did not find two columns of text among {table.listed()}."
    return guess, f"Any two of {table.listed(texts)} could be the texts."


def _label_columns(table: Table, taken: set[int], first_text: int) -> list[int]:
    """The columns that could be the label, the likeliest first."""
    keys = {i: name_key(name) for i, name in enumerate(table.names) if i not in taken}
    keys = {i: key for i, key in keys.items() if not is_id(table, i)}
    short = {i: key for i, key in keys.items() if median_words(table.columns[i]) < 4}
    judged = [i for i, key in short.items() if key in _GOLD_NAMES or _GOLD_WORDS.search(key)]
    named = [i for i, key in short.items() if key in _SCORE_NAMES and any(table.columns[i])]
    if gold := [i for i in judged if any(table.columns[i])]:  # SICK has ratings beside its classes
        return gold + named * any(class_names(table.columns[i]) for i in gold)
    results_end = max(stamp_columns(table), default=-1)
    likely = [i for i in keys if i > results_end and _could_be_labels(table, i, first_text)]
    # A few rising numbers after the texts are more likely ratings than row numbers.
    if not likely and len(table) <= 5 and not table.has_header:
        likely = [i for i in keys if i > max(taken) and _numeric(table.columns[i])]
    binary = [i for i in keys if is_yes_or_no(cell_values(_sample(table.columns[i])).values())]
    found = sorted({*named, *likely}, key=lambda i: (i not in binary, i not in named))
    # Where the judgements are all missing, a model's scores do not just take their place.
    return found + judged * bool(found)


def _could_be_labels(table: Table, index: int, first_text: int) -> bool:
    """Numbers, or a few classes with a yes or no among them, but not row numbers or years."""
    column = table.columns[index]
    if not _numeric(column):
        labels = cell_values(_sample(column))
        return len(labels) <= 5 and any(labels[c] is not None and c[2:].isalpha() for c in labels)
    cells = [cell for cell in column if cell[:1].isdecimal() and number(cell) is not None]
    if not (cells and all(cell.isdecimal() and len(cell) < 20 for cell in cells)):
        return True
    values = [int(cell) for cell in cells]
    padded = any(len(cell) > 1 and cell.startswith("0") for cell in cells)
    counts = max(values) > 1 and {b - a for a, b in pairwise(values)} == {1}
    years = min(values) >= 1900 and max(values) <= 2100
    return not (padded or counts or years or (index < first_text and max(values) > 1000))


def _sample(column: Sequence[str]) -> Sequence[str]:
    return column[:: len(column) // _SAMPLE_ROWS + 1]


def _numeric(column: Sequence[str]) -> bool:
    values = cell_values(_sample(column))
    known = [values[cell] is not None for cell in _sample(column) if cell in values]
    return sum(known) > len(known) / 2


def median_words(column: Sequence[str]) -> int:
    """0 for a column of numbers or dates, or one that is mostly empty."""
    counts = sorted(len(_WORD.findall(cell)) for cell in _sample(column))
    return 0 if _numeric(column) else counts[len(counts) // 2]


def is_id(table: Table, index: int) -> bool:
    """Whether its name marks a column as ids. pandas and R leave their row numbers unnamed."""
    name, cells = table.names[index], _sample(table.columns[index])
    if table.has_header and index == 0 and name in ("column 1", "X"):
        return _numeric(cells)
    last = re.split(r"[ _-]", name.casefold())[-1]
    key = name_key(name).strip("0123456789")
    if last == "index":  # a "similarity index" is none
        return not any(value % 1 for value in cell_values(cells).values() if value)
    if key == "no" and len(cells) > 2:  # short for "number", unless it is a yes or a no
        return not is_yes_or_no(cell_values(cells).values())
    return last in ("id", "idx") or key in _ID_NAMES or (not key and name[0] in "#№")
