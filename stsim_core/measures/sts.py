"""Islam and Inkpen's STS: exact matches first, then the rest by spelling and by company."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.batches import batches
from stsim_core.base.blocks import Block, Folded, Formula, Listing, adding_up
from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Floats, Ragged
from stsim_core.measures import associations, glosses
from stsim_core.measures.measure import Measure, Trace, WordGrid
from stsim_core.measures.pairs import Pairs

LETTERS = 32  # of a longer word, only this many are compared
_CELLS_AT_A_TIME = 100_000


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    spelling: float
    company: float  # second-order co-occurrence PMI
    value: float


@dataclass(frozen=True, kw_only=True)
class StsTrace(Trace):
    grid: WordGrid
    exact: int
    matches: tuple[Match, ...]  # of the other words, best first

    def blocks(self) -> list[Block]:
        grid = self.grid.block("Boxed cells are the pairs chosen. Each word is used once at most.")
        (m, n), total = self.grid.values.shape, sum(match.value for match in self.matches)
        if not m * n:
            return [grid]
        rows = [
            (f"{x.first} – {x.second}", x.spelling, x.company, value)
            for x, value in zip(
                self.matches, adding_up([x.value for x in self.matches], 3), strict=True
            )
        ]
        caption = "Company: how far two words have the same neighbours in the corpus."
        said = f"({self.exact} equal words + {{}} for the others) × ({m} + {n}) / (2 × {m} × {n})"
        scale = (m + n) / (2 * m * n)
        result = Formula.of(said, [total], lambda rest: (self.exact + rest) * scale, self.score)
        matches = Listing("Matches", ("Match", "Spelling", "Company", "Mean"), rows, caption)
        return [grid, result, *[Folded("The other words' matches", [matches])] * bool(rows)]


def spelling_table(a: Sequence[str], b: Sequence[str]) -> Floats:
    """The mean of three lengths, each squared and divided by both words' lengths.

    They are those of the longest common subsequence, prefix and substring.
    """
    table = np.zeros((len(a), len(b)))
    for some in batches([len(b)] * len(a) if b else [], most=_CELLS_AT_A_TIME):
        table[some] = _spelling(_letters(a[some]), _letters(b))
    return table


def _spelling(rows: np.ndarray, columns: np.ndarray) -> Floats:
    lengths = np.outer(np.count_nonzero(rows, axis=0), np.count_nonzero(columns, axis=0))
    # The usual two tables, a row at a time, for every pair of words at once.
    sequence, run = np.zeros((2, len(columns) + 1, *lengths.shape), np.int8)
    prefix, substring = np.zeros((2, *lengths.shape), np.int8)
    for at, letter in enumerate(rows[:, :, None], 1):
        equal = (columns[:, None, :] == letter) & (letter != 0)
        sequence[1:] = np.maximum.accumulate(np.maximum(sequence[1:], sequence[:-1] + equal))
        run[1:] = (run[:-1] + 1) * equal
        np.maximum(substring, run.max(axis=0), out=substring)
        if at < len(run):
            prefix += run[at] == at
    return (np.array([sequence[-1], prefix, substring], float) ** 2).mean(axis=0) / lengths


def _letters(words: Sequence[str]) -> np.ndarray:
    """A column of code points for each word, padded with 0."""
    return np.array([word[:LETTERS] for word in words]).view(np.uint32).reshape(len(words), -1).T


def one_to_one(table: Floats, rows: list[int], columns: list[int]) -> list[tuple[int, int]]:
    """The highest cells above 0 in turn, using up each row and column after the times given."""
    cells, chosen, most = np.flatnonzero(table), [], min(sum(rows), sum(columns))
    for cell in cells[np.argsort(-table.take(cells), kind="stable")].data:
        i, j = divmod(cell, len(columns))
        if times := min(rows[i], columns[j]):
            rows[i], columns[j] = rows[i] - times, columns[j] - times
            chosen += [(i, j)] * times
            if len(chosen) == most:
                break
    return chosen


Places = dict[str, list[int]]  # where each word stands in a text


@dataclass(frozen=True)
class _StsWorking:
    words: tuple[list[str], list[str]]
    exact: list[tuple[int, int]]
    rest: tuple[Places, Places]  # the words left over, which the tables compare
    spelling: Floats
    company: Floats

    @cached_property
    def table(self) -> Floats:
        return (self.spelling + self.company) / 2

    @cached_property
    def cells(self) -> list[tuple[int, int]]:
        return one_to_one(self.table, *([*map(len, places.values())] for places in self.rest))

    @property
    def score(self) -> float:
        m, n = map(len, self.words)
        total = len(self.exact) + sum(self.table[cell] for cell in self.cells)
        return float(total * (m + n) / (2 * m * n)) if m * n else 0.0


def _exact(a: list[str], b: list[str]) -> tuple[list[tuple[int, int]], tuple[Places, Places]]:
    """The equal words, each used once, and what is left of each text."""
    exact, first, second = [], defaultdict(list), defaultdict(list)
    for j, word in enumerate(b):
        second[word].append(j)
    for i, word in enumerate(a):
        if second.get(word):
            exact.append((i, second[word].pop(0)))
        else:
            first[word].append(i)
    return exact, (first, {word: places for word, places in second.items() if places})


def _workings(pairs: Pairs) -> Iterator[_StsWorking]:
    texts = [
        [passage.words[i].base_form or passage.words[i].form for i in passage.content]
        for passage in pairs.read(pairs.settings).passages
    ]
    both = list(zip(texts[::2], texts[1::2], strict=True))
    splits = [_exact(a, b) for a, b in both]
    rests = [list(places) for _, rest in splits for places in rest]
    for k, company in enumerate(associations.tables(associations.second_order_pmi, rests)):
        yield _StsWorking(both[k], *splits[k], spelling_table(*rests[2 * k : 2 * k + 2]), company)


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([working.score for working in _workings(pairs)])


def explain(pair: Pairs, variant: str = "") -> StsTrace:
    (w,) = _workings(pair)
    (a, b), (rows, columns) = w.words, (list(places.values()) for places in w.rest)
    values = np.zeros((len(a), len(b)))
    across = Ragged.of(columns)
    for places, row in zip(rows, w.table, strict=True):
        values[np.array(places)[:, None], across.values] = row[across.rows]
    for cell in w.exact:
        values[cell] = 1
    chosen = {(rows[i].pop(0), columns[j].pop(0)): (i, j) for i, j in w.cells}
    return StsTrace(
        score=w.score,
        corpus=glosses.TITLE,
        grid=WordGrid.of_words(a, b, values, *w.exact, *chosen),
        exact=len(w.exact),
        matches=tuple(
            Match(a[i], b[j], w.spelling[cell], w.company[cell], w.table[cell])
            for (i, j), cell in chosen.items()
        ),
    )


STS = Measure(
    name="sts",
    title="STS",
    summary="Pairs off equal words, then pairs the rest by how alike they are spelled and by the "
    "company that they keep in a corpus.",
    formula="(equal words + Σ matches) · (m + n) / 2mn, for texts of m and n words",
    source="Islam and Inkpen 2008",
    score=score,
    explain=explain,
    pace=0.5,
    threshold=0.6,
)
