"""Confusion counts, and the pairs behind any count, bar or point."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.base.registry import Entry
from stsim_core.evaluation.figures import Labels, percent
from stsim_core.evaluation.printed import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, Scores, System
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.tables import scrolling

if TYPE_CHECKING:
    import pandas as pd

PAGE_SIZE = 20
# A confusion cell -> its label, whether the score reached the threshold, and its names.
CELLS = {
    "tp": (1, True, "found", "Paraphrases found"),
    "fn": (1, False, "missed", "Paraphrases missed"),
    "fp": (0, True, "accepted", "Non-paraphrases wrongly accepted"),
    "tn": (0, False, "rejected", "Non-paraphrases rejected"),
}


def confusion_table(labels: Labels, scores: Scores, threshold: float) -> Html:
    """Each count is a button that sets `cell` to the system's spelling and the cell's name."""

    def row(each: System) -> Html:
        counts = labels.confusion(scores[each], threshold)
        cells = [
            action(
                f"{getattr(counts, name):,}",
                to={"cell": f"{each.spelling}|{name}"},
                aria_label=f"{getattr(counts, name):,}: {title}, {each.title}",
                cls="link",
            )
            for name, (_, _, _, title) in CELLS.items()
        ]
        title = tag("th", each.measure_title, " ", tag("span.soft", each.senses_title), scope="row")
        accuracy = tag("b", percent(counts.accuracy.value))
        return tag("tr", title, (tag("td.num", cell) for cell in [*cells, accuracy]))

    groups = [
        tag("td", rowspan=2),
        tag("th.good.ink", "▲ Paraphrases", colspan=2, scope="colgroup"),
        tag("th.bad.ink", "▼ Not paraphrases", colspan=2, scope="colgroup"),
        tag("th", "Accuracy", rowspan=2, scope="col"),
    ]
    names = [tag("th", short, scope="col") for _, _, short, _ in CELLS.values()]
    head = tag("thead", tag("tr", groups), tag("tr", names))
    table = tag("table.rows.counts", head, tag("tbody", map(row, scores)))
    return scrolling(table, "Counts at the threshold")


def about(entries: Sequence[Entry], title: str) -> Html:
    """Folded away: what each one does, and whose it is."""
    items = [
        tag("li", tag("b", each.full_title), f". {each.summary} ", tag("span.soft", each.source))
        for each in entries
    ]
    return tag("details.small", tag("summary", title), tag("ul", items))


def pair_list(
    pairs: pd.DataFrame, labels: Labels, rows: np.ndarray, scores: Scores, page: int, name: str
) -> Html:
    """One page of these rows. Its buttons turn the page by setting the parameter `name`."""
    if not len(rows):
        return tag("p", "There are no such pairs.")
    page = min(page, (len(rows) - 1) // PAGE_SIZE)
    shown = rows[page * PAGE_SIZE : (page + 1) * PAGE_SIZE].tolist()
    last = page * PAGE_SIZE + len(shown)
    pager = tag(
        "div.chips",
        action("Previous", to={name: page - 1}, disabled=not page, data_id="previous"),
        action("Next", to={name: page + 1}, disabled=last == len(rows), data_id="next"),
        tag("span.soft", f"{page * PAGE_SIZE + 1:,} to {last:,} of {len(rows):,} pairs"),
    )
    texts = [pairs[side].iloc[shown].tolist() for side in ("text1", "text2")]
    items = [
        _pair(row, pair, _label(labels, row), scores)
        for row, *pair in zip(shown, *texts, strict=True)
    ]
    return join(len(rows) > PAGE_SIZE and pager, tag("ul.pairs", items))


def _label(labels: Labels, row: int) -> Html | None:
    value = labels.values[row]
    if math.isnan(value):
        return None
    if labels.kind == "graded":
        return tag("span.badge", f"label {value:g}")
    return (
        tag("span.badge.good", "paraphrase") if value else tag("span.badge.bad", "not paraphrase")
    )


def _pair(row: int, texts: Sequence[str], label: Html | None, scores: Scores) -> Html:
    first = next(iter(scores))
    link = {"text1": texts[0], "text2": texts[1], "senses": first.method or WITH_WSI}
    steps = link | {"step": "score"}
    steps |= {"measure": first.measure} if first.measure in WORD_MEASURES else {}
    compare = link | {"open": first.measure}
    values = [
        tag("span", tag("span.soft", each.title), " ", tag("b.num", f"{column[row]:.3f}"))
        for each, column in scores.items()
    ]
    facts = tag(
        "div.chips.small",
        tag("span.soft", f"Pair {row + 1}"),
        label,
        values,
        action("Walk through", to=steps, page="walkthrough", cls="link"),
        action("Compare", to=compare, page="compare", cls="link"),
    )
    return tag("li", tag("p.first", texts[0]), tag("p.second", texts[1]), facts)
