"""Results on parts of the data: by a column of its file, or by what is known of every item."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats, Ints
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.pair_rows import is_id
from stsim_core.corpora.stamps import stamp_columns
from stsim_core.corpora.table import listed, name_key, number
from stsim_core.evaluation.figures import Labels, percent, plain
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.systems import System
from stsim_core.lexicon import POS_NAMES
from stsim_core.text.words import look_up

Facets = Mapping[str, Callable[[], Sequence[str]]]  # by name: what gives each item's value

MOST_SLICES = 30
_MOST_NUMBERS = 8  # more distinct numbers are put in ranges
_ALL = "All"


def pair_facets(items: ItemColumns, labels: Labels) -> Facets:
    found = _own_columns(items)
    found.setdefault("length in words", partial(_lengths, items))
    if labels.kind == "binary":
        found.setdefault("label", partial(_yes_or_no, labels))
    return found


def _lengths(items: ItemColumns) -> list[str]:
    texts = zip(*(items.by_item(items.table.columns[at]) for at in items.identity), strict=True)
    return [str((len(a.split()) + len(b.split())) // 2) for a, b in texts]


def _yes_or_no(labels: Labels) -> list[str]:
    return [{1: "paraphrase", 0: "not paraphrase"}.get(each, "") for each in labels.values.tolist()]


def sense_facets(corpus: SenseCorpus) -> Facets:
    found, words = _own_columns(corpus.item_columns), corpus.instances
    known = {
        "word": lambda: [each.word for each in words],
        "part of speech": lambda: ["" if e.pos is None else POS_NAMES[e.pos] for e in words],
        "number of senses": lambda: [
            str(len(each.candidates or look_up(each.written).candidates)) for each in words
        ],
    }
    if words[0].id.count(".") == 3:  # as in senseval2.d000.s000.t000
        known["dataset"] = lambda: [each.id.partition(".")[0] for each in words]
    first = "word" if corpus.meanings else "part of speech"
    return found | {name: known[name] for name in (first, *known) if name not in found}


def _own_columns(items: ItemColumns) -> dict[str, Callable[[], Sequence[str]]]:
    """Those that play no other part. One with few values, such as a kind or genre, comes first."""
    table = items.table
    used = {*items.identity, items.gold, *items.predicted, *stamp_columns(table)}
    free = [i for i in range(len(table.names)) if i not in used]
    varied = {i: len({*table.columns[i][:500]}) for i in free}
    free = [i for i in free if not is_id(table, i) or 2 * varied[i] <= min(len(table), 500)]
    free.sort(key=lambda i: varied[i] > MOST_SLICES or number(table.columns[i][0]) is not None)
    return {table.names[i]: partial(items.by_item, table.columns[i]) for i in free}


def facet_named(name: str, facets: Facets) -> str:
    key = name_key("part of speech" if name == "pos" and name not in facets else name)
    if found := [each for each in facets if name_key(each) == key]:
        return name if name in facets else found[0]
    raise StsimError(f"The results cannot be sliced by {name!r}. Use {listed(list(facets))}.")


def slices_of(cells: Sequence[str]) -> dict[str, Ints]:
    """Each slice's items. Numbers may be put in ranges, and the rarest values are put together.

    >>> {name: rows.tolist() for name, rows in slices_of(["news", "", "news"]).items()}
    {'news': [0, 2], '(blank)': [1]}
    """
    counts = Counter(filter(None, cells))
    numbers = {cell: number(cell) for cell in counts}
    names = {cell: cell for cell, _ in counts.most_common(MOST_SLICES)}
    if counts and None not in numbers.values():
        values = {cell: value or 0 for cell, value in numbers.items()}
        names = {cell: cell for cell in sorted(counts, key=values.__getitem__)}
        if len(counts) > _MOST_NUMBERS:
            names = _ranges({cell: values[cell] for cell in names}, counts)
    elif len(counts) <= MOST_SLICES:
        names = {cell: cell for cell in counts}  # in the file's order
    found: dict[str, list[int]] = {name: [] for name in names.values()}
    for row, cell in enumerate(cells):
        found.setdefault(names.get(cell, "(others)" if cell else "(blank)"), []).append(row)
    return {name: np.array(rows) for name, rows in found.items()}


def _ranges(values: Mapping[str, float], counts: Counter[str]) -> dict[str, str]:
    """Five of about equal size, for values in rising order."""
    groups: dict[int, list[str]] = {}
    below = 0
    for cell in values:
        groups.setdefault(5 * below // counts.total(), []).append(cell)
        below += counts[cell]
    ends = ({plain(values[g[0]]): 0, plain(values[g[-1]]): 0} for g in groups.values())
    return {cell: " to ".join(e) for e, g in zip(ends, groups.values(), strict=True) for cell in g}


@dataclass(frozen=True, eq=False)
class Sliced:
    """Systems by slices."""

    by: str
    figure: str  # a key of TITLES
    sizes: dict[str, int]  # how many labelled items each slice has
    values: dict[System, Floats]  # by slice
    overall: dict[System, float]

    def table(self, opens: bool = False) -> ResultTable:
        """A heatmap, best first. With `opens`, a cell sets `slice` to its number and system."""
        known = np.array(list(self.values.values()))
        low, high = np.nanmin(known, initial=0.5), np.nanmax(known, initial=0.51)

        def cell(each: System, at: int, name: str) -> ResultCell:
            if math.isnan(value := self.values[each][at]):
                return ResultCell("–")
            to = {"slice": f"{at}|{each.spelling}"} if opens else None
            says = f"{percent(value)}: {each.title}, {name}"
            return ResultCell(percent(value), shade=(value - low) / (high - low), to=to, says=says)

        rows = [
            [
                ResultCell(*each.titles),
                ResultCell(percent(self.overall[each]), strong=True),
                *(cell(each, *named) for named in enumerate(self.sizes)),
            ]
            for each in sorted(self.values, key=lambda each: -np.nan_to_num(self.overall[each]))
        ]
        sizes = [sum(self.sizes.values()), *self.sizes.values()]
        last = [ResultCell("How many"), *(ResultCell(f"{size:,}") for size in sizes)]
        return ResultTable(["System", _ALL, *self.sizes], rows, [last])


def sliced(outcomes: Outcomes, by: str, slices: Mapping[str, Ints]) -> Sliced:
    """Among some items, the share that is right stands for F1."""
    judged = np.any([outcomes.judged(each) for each in outcomes.values], axis=0)
    return Sliced(
        by,
        "accuracy" if outcomes.gold is None else outcomes.figure,
        {name: int(judged[rows].sum()) for name, rows in slices.items()},
        {
            s: np.array([outcomes.among(s, rows) for rows in slices.values()])
            for s in outcomes.values
        },
        {each: outcomes.among(each, np.flatnonzero(judged)) for each in outcomes.values},
    )
