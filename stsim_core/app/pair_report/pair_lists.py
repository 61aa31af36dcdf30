"""Confusion counts, and the pairs behind any count, bar or point."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from stsim_core.app.score_links import to_compare, to_walk
from stsim_core.base.registry import Entry
from stsim_core.evaluation.figures import Labels, percent, plain
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.systems import UNNAMED, Scores, Scoring, System
from stsim_core.text.language import NOT_ENGLISH
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.tables import downloads, scrolling, table, table_row

if TYPE_CHECKING:
    import pandas as pd

# A confusion cell -> its label, whether the score reached the threshold, and its names.
CELLS = {
    "tp": (1, True, "found", "Paraphrases found"),
    "fn": (1, False, "missed", "Paraphrases missed"),
    "fp": (0, True, "accepted", "Non-paraphrases wrongly accepted"),
    "tn": (0, False, "rejected", "Non-paraphrases rejected"),
}


def confusion_table(labels: Labels, scores: Scores, threshold: float) -> Html:
    """Each count is a button that sets `cell` to the system's spelling and the cell's name."""

    counted = {s: labels.confusion(v, threshold) for s, v in labels.held_to(scores).items()}

    def named(each: System) -> tuple[str, str]:
        at = f"at {plain(each.as_given(threshold))}" * (each.scale != (0, 1))
        return each.measure_title, f"{each.senses_title} {at}".strip()

    def row(each: System) -> Html:
        counts, (measure, senses) = counted[each], named(each)
        cells = [
            action(
                f"{getattr(counts, name):,}",
                to={"cell": f"{each.spelling}|{name}"},
                aria_label=f"{getattr(counts, name):,}: {title}, {each.title}",
                cls="link",
            )
            for name, (_, _, _, title) in CELLS.items()
        ]
        title = measure, " ", tag("span.soft", senses)
        accuracy = tag("b", percent(counts.accuracy.value))
        return table_row(title, (tag("td.num", cell) for cell in [*cells, accuracy]))

    groups = [
        tag("td"),
        tag("th.good.ink", "▲ Paraphrases", colspan=2, scope="colgroup"),
        tag("th.bad.ink", "▼ Not paraphrases", colspan=2, scope="colgroup"),
        tag("td"),
    ]
    head = [tag("td"), *(short for _, _, short, _ in CELLS.values()), "Accuracy"]
    counts = table(head, map(row, scores), groups=groups, cls="rows counts")
    grid = ResultTable(
        ["Measure", *(title for *_, title in CELLS.values()), "Accuracy"],
        [
            [
                ResultCell(*named(each)),
                *(ResultCell(str(getattr(found, name))) for name in CELLS),
                ResultCell(percent(found.accuracy.value)),
            ]
            for each, found in counted.items()
        ],
    )
    label = "Counts at the threshold"
    return join(scrolling(counts, label, cls="results"), downloads(grid, label))


def about(entries: Sequence[Entry], title: str) -> Html:
    """Folded away: what each one does, and whose it is."""
    items = [
        tag("li", tag("b", each.full_title), f". {each.summary} ", tag("span.soft", each.source))
        for each in entries
    ]
    return tag("details.small", tag("summary", title), tag("ul", items))


def _links(each: System, texts: tuple[str, str], scoring: Scoring) -> list[Html]:
    """To the working behind this very score."""
    settings, corpus = scoring.settings, scoring.corpus(each)
    if scoring.named == UNNAMED and settings.idf == "pairs":
        corpus = "own"
    links = {
        "Walk through": to_walk(each, settings, texts),
        "Compare": to_compare(each, settings, texts, corpus if isinstance(corpus, str) else None),
    }
    return [action(title, to=link, cls="link") for title, link in links.items() if link]


def pair_list(
    pairs: pd.DataFrame, labels: Labels, rows: np.ndarray, scores: Scores, scoring: Scoring
) -> Html:
    """These rows. The links are to the working behind the first of their scores that has one."""
    linked = next((each for each in scores if each.measure), None)

    def value(each: System, row: int) -> Html:
        score = scores[each][row]
        shown = tag(
            "b.num", f"{score:.3f}" if each.scale == (0, 1) else plain(each.as_given(score))
        )
        if np.isnan(score):
            shown = tag("span.badge", "left out" if each.given else NOT_ENGLISH)
        texts = pairs["text1"].iat[row], pairs["text2"].iat[row]
        links = each == linked and not np.isnan(score) and _links(each, texts, scoring)
        return join(tag("span", tag("span.soft", each.title), " ", shown), links)

    def item(row: int) -> Html:
        texts = pairs["text1"].iat[row], pairs["text2"].iat[row]
        facts = tag(
            "div.chips.small",
            tag("span.soft", f"Pair {row + 1}"),
            _label(labels, row),
            (value(each, row) for each in scores),
        )
        return tag("li", tag("p.first", texts[0]), tag("p.second", texts[1]), facts)

    return tag("ul.pairs", map(item, rows.tolist()))


def _label(labels: Labels, row: int) -> Html | None:
    value = labels.values[row]
    if math.isnan(value):
        return None
    if labels.kind == "graded":
        return tag("span.badge", f"label {plain(value)}")
    return (
        tag("span.badge.good", "paraphrase") if value else tag("span.badge.bad", "not paraphrase")
    )
