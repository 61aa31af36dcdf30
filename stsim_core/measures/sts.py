"""Islam and Inkpen's STS: exact matches first, then the rest by spelling and by company."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from stsim_core.base.blocks import Beside, Block, Formula, Listing
from stsim_core.base.ragged import Floats
from stsim_core.measures import associations, glosses
from stsim_core.measures.measure import Measure, Trace, WeightedWords, WordGrid
from stsim_core.measures.pairs import Pairs

LETTERS = 32  # of a longer word, only this many are compared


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
        rows = [(f"{x.first} – {x.second}", x.spelling, x.company, x.value) for x in self.matches]
        caption = "Company: how far two words have the same neighbours in the corpus (SOC-PMI)."
        return [
            Beside(
                grid, Listing("Matches", ("Match", "Spelling", "Company", "Mean"), rows, caption)
            ),
            Formula(f"({self.exact} + {total:.3f}) × ({m} + {n}) / (2 × {m} × {n})", self.score),
        ]


def spelling_table(a: Sequence[str], b: Sequence[str]) -> Floats:
    """The mean of three lengths, each squared and divided by both words' lengths.

    They are those of the longest common subsequence, prefix and substring.
    """
    if not a or not b:
        return np.zeros((len(a), len(b)))
    rows, columns = _letters(a), _letters(b)
    lengths = np.outer(np.count_nonzero(rows, axis=0), np.count_nonzero(columns, axis=0))
    # The usual two tables, a row at a time, for every pair of words at once.
    sequence, run = np.zeros((2, len(columns) + 1, len(a), len(b)), np.int8)
    prefix, substring = np.zeros((2, len(a), len(b)), np.int8)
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


def one_to_one(table: Floats) -> list[tuple[int, int]]:
    """The highest cell, then the highest in another row and column, and so on while above 0."""
    column_of: dict[int, int] = {}
    taken = set()
    for cell in np.argsort(-table, axis=None, kind="stable")[: np.count_nonzero(table)].tolist():
        row, column = divmod(cell, table.shape[1])
        if row not in column_of and column not in taken:
            column_of[row] = column
            taken.add(column)
    return list(column_of.items())


@dataclass(frozen=True)
class _StsWorking:
    words: tuple[list[str], list[str]]
    exact: list[tuple[int, int]]
    rest: tuple[list[int], list[int]]  # the words left over, which the tables compare
    spelling: Floats
    company: Floats

    @property
    def table(self) -> Floats:
        return (self.spelling + self.company) / 2

    @property
    def score(self) -> float:
        m, n, table = len(self.words[0]), len(self.words[1]), self.table
        total = len(self.exact) + sum(table[cell] for cell in one_to_one(table))
        return float(total * (m + n) / (2 * m * n)) if m * n else 0.0


def _exact(a: list[str], b: list[str]) -> tuple[list[tuple[int, int]], tuple[list[int], list[int]]]:
    """The equal words, each used once, and what is left of each text."""
    exact, free = [], dict(enumerate(b))
    for i, word in enumerate(a):
        if (j := next((j for j, other in free.items() if other == word), None)) is not None:
            exact.append((i, j))
            del free[j]
    unmatched = sorted(set(range(len(a))) - {i for i, _ in exact})
    return exact, (unmatched, list(free))


def _workings(pairs: Pairs) -> Iterator[_StsWorking]:
    texts = [
        [passage.words[i].base_form or passage.words[i].form for i in passage.content]
        for passage in pairs.read(pairs.settings).passages
    ]
    both = list(zip(texts[::2], texts[1::2], strict=True))
    splits = [_exact(a, b) for a, b in both]
    rests = [
        [words[i] for i in rest]
        for pair, (_, each) in zip(both, splits, strict=True)
        for words, rest in zip(pair, each, strict=True)
    ]
    for k, company in enumerate(associations.tables(associations.second_order_pmi, rests)):
        yield _StsWorking(both[k], *splits[k], spelling_table(*rests[2 * k : 2 * k + 2]), company)


def score(pairs: Pairs, variant: str = "") -> Floats:
    return np.array([working.score for working in _workings(pairs)])


def explain(pair: Pairs, variant: str = "") -> StsTrace:
    (w,) = _workings(pair)
    (a, b), (rows, columns), cells = w.words, w.rest, one_to_one(w.table)
    values = np.zeros((len(a), len(b)))
    values[np.ix_(rows, columns)] = w.table
    for cell in w.exact:
        values[cell] = 1
    chosen = frozenset([*w.exact, *((rows[i], columns[j]) for i, j in cells)])
    return StsTrace(
        score=w.score,
        corpus=glosses.TITLE,
        grid=WordGrid(WeightedWords.of(a), WeightedWords.of(b), values, chosen),
        exact=len(w.exact),
        matches=tuple(
            Match(a[rows[i]], b[columns[j]], w.spelling[i, j], w.company[i, j], w.table[i, j])
            for i, j in cells
        ),
    )


STS = Measure(
    name="sts",
    title="STS",
    family="Compared systems",
    summary="Pairs off equal words, then pairs the rest by how alike they are spelled and by the "
    "company that they keep in a corpus.",
    formula="(equal words + Σ matches) · (m + n) / 2mn, for texts of m and n words",
    source="Islam and Inkpen 2008",
    score=score,
    explain=explain,
    threshold=0.6,
)
