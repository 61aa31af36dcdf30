"""What the cells of a label column mean: yes or no, a rating, or a class."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from stsim_core.base.errors import StsimError
from stsim_core.corpora.table import listed, name_key, number, on_lines, quote

_TICKS, _CROSSES = set("+✓✔✅☑√👍○◯〇⭕"), set("✗✘❌✕✖×❎☐👎")
_DASHES = set("-−–—")
MISSING = {"", "na", "nan", "null", "none"}
_GROUPED = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def cell_values(cells: Iterable[str]) -> dict[str, float | None]:
    """Each distinct label's number, or None for a class. Blanks, "n/a" and the like are left out.

    A dash is a no beside ticks or plus signs, and a blank elsewhere, as in SNLI.
    """
    marks = {cell: cell.strip("'\ufe0f") for cell in cells}
    ticked = not _TICKS.isdisjoint(marks.values())
    noes = _CROSSES | _DASHES | {"x", "X"} if ticked else _CROSSES
    values: dict[str, float | None] = {}
    for cell, mark in marks.items():
        key = name_key(cell)
        if mark in _TICKS or mark in noes:
            values[cell] = float(mark in _TICKS)
        elif key not in MISSING or not (key or set(mark) <= _DASHES | set("?.")):
            values[cell] = number(cell)
    return values


def is_yes_or_no(values: Collection[float | None]) -> bool:
    return set(values) <= {0, 1} or set(values) == {-1, 1}


def class_names(cells: Sequence[str]) -> list[str]:
    """The labels, commonest first, if they are classes: words that say neither yes nor no."""
    values = cell_values(cells)
    counts = Counter(cell for cell in cells if cell in values)
    numerals = sum(counts[c] for c, value in values.items() if value is not None and _numeral(c))
    only_ticks = len(values) == 1 and not name_key(*values) and counts.total() < len(cells)
    if only_ticks or (None in values.values() and 2 * numerals < counts.total()):
        return [cell for cell, _ in counts.most_common()]
    return []


def read_labels(
    cells: Sequence[str], lines: Sequence[int], yes: Collection[str] = ()
) -> tuple[list[float], list[str]]:
    """1 and 0, or ratings, with NaN where there is none; and notes on what may be a mistake."""
    values, notes = _by_class(cells, yes) if yes else (_numbers(cells, lines), [])
    labels = [values.get(cell, float("nan")) for cell in cells]
    counts = Counter(label for label in labels if label == label)
    odd = [line for line, x in zip(lines, labels, strict=True) if x == x and x not in (0, 1)]
    if odd and counts[0] + counts[1] >= 3 * len(odd):
        notes.append(f"The labels are read as ratings, as they are not 0 or 1 on {on_lines(odd)}.")
    elif odd and counts.total() > 2 and (len(counts) == 2 or set(counts) <= {-1, 0, 1, 2}):
        notes.append(
            f"The labels {', '.join(f'{x:g}' for x in sorted(counts))} are read as ratings. If "
            "they are classes, say which counts as yes, or use 1 and 0."
        )
    if missing := [line for line, label in zip(lines, labels, strict=True) if label != label]:
        notes.append(f"No label on {on_lines(missing)}; such a pair is scored, not evaluated.")
    return labels, notes


def _by_class(cells: Sequence[str], yes: Collection[str]) -> tuple[dict[str, float], list[str]]:
    def same(cell: str) -> object:
        return number(cell) if _numeral(cell) and number(cell) is not None else cell.casefold()

    known = list(cell_values(cells))
    for each in yes:
        if same(each) not in map(same, known):
            raise StsimError(f"No pair has the label {quote(each)}. There are {listed(known)}.")
    known += [""] * (len(known) == 1 and "" in cells)  # a column with a mark or nothing
    values: dict[str, float] = {cell: int(same(cell) in map(same, yes)) for cell in known}
    noes = listed([cell for cell in known if not values[cell]]) or "nothing"
    return values, [f"Counted {listed(list(yes))} as yes, and {noes} as no."]


def _numbers(cells: Sequence[str], lines: Sequence[int]) -> dict[str, float]:
    def has(cell: str) -> str:
        return f"{lines[cells.index(cell)]} has the label {quote(cell)}"

    values: dict[str, float] = {}
    for cell, value in cell_values(cells).items():
        if value is None:
            raise StsimError(
                f"Line {has(cell)}. Labels are numbers, yes/no or true/false: correct it, or "
                "choose no label column."
            )
        values[cell] = value
    if set(values.values()) == {-1}:  # how published test splits hide their labels
        return {}
    if is_yes_or_no(values.values()):
        return {cell: int(value == 1) for cell, value in values.items()}
    if word := next((cell for cell in values if not _numeral(cell)), None):
        odd = next(cell for cell, value in values.items() if value not in (0, 1))
        raise StsimError(f"Line {has(odd)}, but line {has(word)}. Use yes and no, or ratings.")
    parted = [cell for cell in values if re.search("[.,]", cell)]
    large = any(value > 100 for cell, value in values.items() if cell not in parted)
    if large and parted and all(map(_GROUPED.fullmatch, parted)):
        raise StsimError(
            f"Line {has(parted[0])}, which may be thousands or a fraction. Save the numbers "
            "without a separator for thousands."
        )
    return values


def _numeral(cell: str) -> bool:
    return any(map(str.isdecimal, cell))
