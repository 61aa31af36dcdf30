"""Another system's answers, from a column or a file, lined up with the pairs or words."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from stsim_core.base.errors import StsimError
from stsim_core.corpora import pair_rows, sense_rows
from stsim_core.corpora.data_file import key_fields, open_data
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.file_limits import MAX_ROWS, too_large
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.json_rows import is_json, json_cell
from stsim_core.corpora.label_values import MISSING, cell_values
from stsim_core.corpora.stamps import stamp_columns
from stsim_core.corpora.table import BINARY_TABLES, Table, counted, listed, name_key, number, quote
from stsim_core.corpora.word_places import sample_rows

MOST_SYSTEMS = 40  # from one file
_ANSWER_NAMES = {"prediction", "predictions", "predicted", "pred", "index"}
_KNOWN_NAMES = pair_rows.KNOWN_NAMES | sense_rows.KNOWN_NAMES | _ANSWER_NAMES
_GIVEN_NAMES = {"label", "gold", "quality", "sense", "candidates"}
_FLAT_JSON = re.compile(r"\[([^\[\]{}]*)\]")
_ID_AND_LABEL = re.compile(r"(\d+),\d+")


@dataclass(frozen=True)
class AnswerKind:
    noun: str
    fits: Callable[[str], bool]  # whether a cell is one such answer
    example: str


def _is_score(cell: str) -> bool:
    return number(cell) is not None


def _begins_with_sense(cell: str) -> bool:
    return any(map(sense_rows.is_sense, re.split(r"[\s,;|]", cell[:200])[:1]))


SCORE = AnswerKind("score", _is_score, "A score is a number, or yes or no.")
SENSE = AnswerKind("sense", _begins_with_sense, "A sense is like bank.n.01 or bank%1:17:01::.")


@dataclass(frozen=True, eq=False)
class Predictions:
    name: str
    cells: Sequence[str]  # by item; empty where it gave no answer
    notes: Sequence[str] = ()


def read_answers(data: bytes, kind: AnswerKind) -> Table:
    r"""A key file, a list with an answer on each line, or any table.

    >>> read_answers(b"d1.t1 bank%1:17:01::\nd1.t2 bass.n.01", SENSE).columns
    (('d1.t1', 'd1.t2'), ('bank%1:17:01::', 'bass.n.01'))
    >>> read_answers(b"0,5\n\n0,25\n", SCORE).columns
    (('0,5', '', '0,25'),)
    """
    text = "" if data.startswith(BINARY_TABLES) else decode(data)[0]
    if text.count("\n") > 2 * MAX_ROWS:
        raise too_large("rows")
    if by_id := _json_by_id(text, kind):
        return by_id
    if flat := _FLAT_JSON.fullmatch(text.strip()):
        text = "\n".join(cell.strip() for cell in flat[1].split(","))
    lines = [line.strip() for line in text.splitlines() if not line.startswith("#")]
    if any(lines) and not is_json(text):
        first = next(filter(None, lines))
        words = first.strip('"').split() or [""]
        titled = not any(name_key(word) in MISSING or kind.fits(word) for word in words[:3])
        body = lines[lines.index(first) + 1 :] if titled else lines
        parted = titled and re.search("[,;\t|]", first)
        if not parted and (listing := _one_a_line(body, kind) or _key_file(body, kind)):
            return listing
    return open_data(data, _KNOWN_NAMES)


def _json_by_id(text: str, kind: AnswerKind) -> Table | None:
    """One object from ids to answers, as `json.dump` saves a dict. Known names mean one row."""
    with suppress(ValueError, RecursionError):
        found = json.loads(text)
        if isinstance(found, dict) and _KNOWN_NAMES.isdisjoint(map(name_key, found)):
            if len(found) > MAX_ROWS:
                raise too_large("rows")
            ids, cells = (tuple(map(json_cell, each)) for each in (found, found.values()))
            lists = all(isinstance(each, list) for each in found.values())
            if not (lists and len(ids) <= MOST_SYSTEMS) and _holds(cells, kind):  # or columns
                return Table(("id", "column 2"), (ids, cells), range(len(ids)), True)
    return None


def _one_a_line(lines: list[str], kind: AnswerKind) -> Table | None:
    """A line such as 2,0 is a number, unless every line begins with a number of its own."""
    cells, filled = tuple(line.strip('"') for line in lines), list(filter(None, lines))
    ids = {match[1] for line in filled if (match := _ID_AND_LABEL.fullmatch(line))}
    if len(ids) == len(filled) > 2 or not _holds(cells, kind):
        return None
    return Table(("column 1",), (cells,), range(len(cells)), False)


def _key_file(lines: list[str], kind: AnswerKind) -> Table | None:
    rows = [fields for line in lines if (fields := key_fields(line))]
    ids, cells = tuple(row[0] for row in rows), tuple(" ".join(row[1:]) for row in rows)
    if any(re.search("[,;|]", each) for each in ids) or not _holds(cells, kind):
        return None
    return Table(("id", "column 2"), (ids, cells), range(len(rows)), True)


def _holds(cells: Sequence[str], kind: AnswerKind) -> bool:
    sample = [cells[row] for row in sample_rows(cells) if name_key(cells[row]) not in MISSING]
    return 2 * sum(map(kind.fits, sample)) > len(sample)


def in_column(items: ItemColumns, index: int) -> Predictions:
    return Predictions(items.table.names[index], items.by_item(items.table.columns[index]))


def lined_up(name: str, answers: Table, items: ItemColumns, kind: AnswerKind) -> list[Predictions]:
    """A system for each column of answers. Rows are matched by id or text, or else in order."""
    joins = _joins(answers, items)
    keys = {index for join in joins for index in join.columns}
    found = [index for index in answer_columns(answers, kind) if index not in keys]
    if not (columns := _new_answers(answers, items, found)):
        seen = answers.listed() if len(answers.names) > 1 else listed(answers.columns[0][:3])
        raise StsimError(f"Found no {kind.noun}s in {name}, which has {seen}. {kind.example}")
    if len(columns) > MOST_SYSTEMS:
        raise StsimError(f"{name} has over {MOST_SYSTEMS} columns of {kind.noun}s.")
    notes = [f"{name}: {note}" for note in answers.notes]
    if joins:
        best = max(joins, key=lambda join: join.matches)
        source, remarks = _matched(name, best.theirs, best.ours)
        notes += [f"{name}: {best.remark}"] * bool(best.remark) + remarks
    else:
        # pandas gives a column that has no name the header 0.
        cells = answers.columns[-1]
        headed = len(cells) == len(items.table) + 1 and cells[0] == "0" and all(cells)
        notes += [f"{name}: took its first line, 0, as the column's name."] * headed
        source = list(range(1, len(answers))) if headed else _in_order(name, answers, items)
    return [
        Predictions(
            name if len(columns) == 1 else f"{name} {answers.names[index]}",
            items.by_item(["" if row is None else answers.columns[index][row] for row in source]),
            notes * (index == columns[0]),
        )
        for index in columns
    ]


def answer_columns(table: Table, kind: AnswerKind) -> list[int]:
    """Those that hold mostly scores, or senses, and are no ids."""
    skipped = stamp_columns(table)
    return [
        i
        for i, column in enumerate(table.columns)
        if i not in skipped and _holds(column, kind) and not pair_rows.is_id(table, i)
    ]


def _new_answers(answers: Table, items: ItemColumns, found: list[int]) -> list[int]:
    """Not a copy of the data's own columns, such as its right answers."""
    copied = {*map(name_key, items.table.names), *_GIVEN_NAMES} if answers.has_header else ()
    return [i for i in found if name_key(answers.names[i]) not in copied] or found[-1:]


@dataclass(frozen=True)
class _Join:
    """A way in which the answers' rows may name the data's."""

    columns: Sequence[int]  # of the answers
    theirs: Sequence[Hashable]  # by row
    ours: Sequence[Hashable]
    remark: str = ""

    @property
    def matches(self) -> int:
        return len({*self.theirs} & {*self.ours})


def _joins(answers: Table, items: ItemColumns) -> list[_Join]:
    """By both texts, by two ids as in MSRP, by one id, or else by the rows' numbers."""
    data, every = items.table, range(len(answers.names))
    if len(every) == 1:
        return []
    own = [i for i in range(len(data.names)) if pair_rows.is_id(data, i) or i == 0]
    own = [i for i in own if i not in (*items.identity, items.gold, *items.predicted)]
    ids = [i for i in every if pair_rows.is_id(answers, i)]
    if not ids and (not answers.has_header or len(every) == 2):
        ids = [i for i in every[:-1][:2] if _like_ids(answers.columns[i])]
        ids = [i for i in ids if i == 0 or len(own) > 1]

    def join(theirs: Sequence[int], ours: Sequence[int]) -> _Join:
        keys = ([t.columns[i] for i in at] for t, at in ((answers, theirs), (data, ours)))
        first, second = (list(zip(*columns, strict=True)) for columns in keys)
        return _Join(theirs, first, second)

    def most_like(at: int) -> int:
        distinct = {*data.columns[at]}
        return max(every, key=lambda i: len(distinct.intersection(answers.columns[i])))

    found = [join([i], [at]) for i in ids for at in own] + [
        join(theirs, ours)
        for theirs, ours in (
            (ids[:2], own[:2]),
            ([*map(most_like, items.identity)], items.identity),
        )
        if len({*theirs}) == len(ours) == 2
    ]
    matching = [each for each in found if each.matches]
    if ids and not any(10 * each.matches > len(answers) for each in found):
        like = data.columns[own[0]] if own else [""]  # for the message that none matches
        in_vain = _Join(ids, answers.columns[ids[0]], like)
        return _by_number(answers, ids[0], len(data)) or matching or [in_vain]
    return matching


def _like_ids(cells: Sequence[str]) -> bool:
    """Names or whole numbers that mostly differ, and neither texts nor answers."""
    sample = cell_values(cells[:300])
    whole = all(value is None or {*cell}.isdisjoint(".,") for cell, value in sample.items())
    varied = 2 * len({*cells}) > len(cells)
    return whole and varied and not any(" " in cell or SENSE.fits(cell) for cell in sample)


def _by_number(answers: Table, index: int, size: int) -> list[_Join]:
    cells = answers.columns[index]
    numbers = {int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10}
    if 2 * sum(each <= size for each in numbers) <= len({*cells}):
        return []
    from_0 = 0 in numbers or (size not in numbers and answers.names[index] == "index")
    if not (from_0 or size in numbers):
        raise StsimError(
            "The predictions' row numbers may count from 0 or from 1. Include the first or the "
            "last row, with an empty answer if need be, or give each row's texts."
        )
    first = int(not from_0)
    rows = [str(row + first) for row in range(size)]
    return [_Join([index], cells, rows, f"its ids were taken as row numbers from {first}.")]


def _matched(
    name: str, theirs: Sequence[Hashable], ours: Sequence[Hashable]
) -> tuple[list[int | None], list[str]]:
    """For each of our rows, theirs. Rows that share a key are matched in order."""
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for row, key in enumerate(theirs):
        waiting[key].append(row)
    known = Counter(ours)

    def named(keys: list[Hashable]) -> str:
        return listed([key[0] if isinstance(key, tuple) else str(key) for key in keys])

    stray = [key for key in waiting if key not in known]
    if len(stray) == len(waiting):
        like = f" The data's are like {named([ours[0]])}." * bool(ours[0])
        raise StsimError(f"No id in {name} matches a row of the data: {named(stray[:3])}.{like}")
    twice = [key for key, rows in waiting.items() if 0 < known[key] < len(rows)]
    notes = [f"{name}: {counted(len(stray), 'id')} matched nothing: {named(stray)}."] * bool(stray)
    notes += [f"{name}: the first answer counts for {named(twice)}, given again."] * bool(twice)
    return [waiting[key].popleft() if waiting.get(key) else None for key in ours], notes


def _in_order(name: str, answers: Table, items: ItemColumns) -> list[int | None]:
    """An empty line is a row left out, if the count allows it."""
    size, every = len(items.table), range(len(answers))
    filled = [row for row in every if any(column[row] for column in answers.columns)]
    padded = every[:size] if filled[-1] < size else every
    for rows in (filled, padded):
        if len(rows) == size:
            return list(rows)
        if len(rows) == len(items.rows):
            return list(map(dict(zip(items.rows, rows, strict=True)).get, range(size)))
    raise StsimError(
        f"{name} has {counted(len(filled), 'answer')}, from {quote(answers.columns[-1][filled[0]])}"
        f", and the data has {counted(size, 'row')}. Give it a line for each row, empty where it "
        "has no answer, or an id on each line."
    )
