"""Lists of a collection's texts: a search's results, a text's neighbours, groups of duplicates."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from stsim_core.app.score_links import to_compare
from stsim_core.base.ragged import Ints
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.corpora.table import counted
from stsim_core.views.markup import Html, action, join, note, shorten, tag
from stsim_core.views.pager import pager

FOUND = 10  # texts for a query
_GROUPS_AT_A_TIME, _OF_A_GROUP = 10, 8


def score_link(study: CollectionStudy, first: str, row: int, score: float) -> Html:
    """A score that opens its working in Compare."""
    second = study.collection.texts[row]
    to = to_compare(study.system, study.settings, (first, second))
    said = f"{score:.3f}: open in Compare with {shorten(second, 40)}"
    return action(f"{score:.3f}", to=to, cls="link num", aria_label=said)


def text_list(
    study: CollectionStudy,
    rows: Iterable[int],
    before: Callable[[int], Any] = lambda row: None,
    after: Callable[[int], Any] = lambda row: None,
) -> Html:
    """Each text is a button that picks it on the map."""
    texts, marks = study.collection.texts, study.marks()

    def item(row: int) -> Html:
        text = shorten(texts[row], 300) or f"Row {row + 1:,}"
        button = action(text, to={"picked": row, "view": None}, cls="text")
        mark = marks[row] and [" ", tag("span.badge", marks[row])]
        return tag("li", before(row), tag("span", button, mark, after(row)))

    return tag("ul.texts", map(item, rows))


def scored_list(
    study: CollectionStudy,
    first: str,
    found: Iterable[tuple[int, float]],
    before: Callable[[int], Any] = lambda row: None,
    after: Callable[[int], Any] = lambda row: None,
) -> Html:
    links = {row: score_link(study, first, row, score) for row, score in found}
    return text_list(study, links, lambda row: (links[row], before(row)), after)


def alike(study: CollectionStudy, found: Iterable[tuple[int, float]], most: int) -> list[Any]:
    """The first few, without those that have nothing in common. A plug-in's 0 may mean anything."""
    return [each for each in islice(found, most) if each[1] or study.scorer.measure.own]


def search_results(studies: Sequence[CollectionStudy], query: str) -> Html:
    """A list for each measure, side by side."""
    lists = [
        alike(study, study.neighbours(FOUND, (query,)).rows(study.collection, 0), FOUND)
        for study in studies
    ]
    listed = np.bincount([row for found in lists for row, _ in found] or [0])

    def alone(row: int) -> Any:
        return (
            len(studies) > 1 and listed[row] == 1 and [" ", tag("span.badge.second", "only here")]
        )

    def column(study: CollectionStudy, found: list[tuple[int, float]]) -> Html:
        why = study.unscorable(query) or "No text has anything in common with yours."
        body = scored_list(study, query, found, after=alone) if found else tag("p.soft", why)
        shortlist = study.shortlisting(1, FOUND)
        return tag("section", tag("h2", study.system.title), shortlist and note(shortlist), body)

    return tag("div.side-by-side", map(column, studies, lists))


def duplicate_list(study: CollectionStudy, groups: Ints, page: int) -> Html:
    """Each group's first text, and the others with their scores against it."""
    if not (count := int(groups.max()) + 1):
        return tag("p", "No two texts are this alike. Lower the threshold to find some.")
    shown, buttons = pager(count, page, "listed", _GROUPS_AT_A_TIME, "groups")
    members = [np.flatnonzero(groups == number).tolist() for number in range(count)[shown]]
    pairs = tuple((rows[0], row) for rows in members for row in rows[1:_OF_A_GROUP])
    scores = dict(zip((row for _, row in pairs), study.scores(pairs).tolist(), strict=True))

    def group(rows: list[int]) -> Html:
        def score(row: int) -> Html:
            first = study.collection.texts[rows[0]]
            if row == rows[0]:
                return tag("span.num.soft", "first")
            return score_link(study, first, row, scores[row])

        more = len(rows) - _OF_A_GROUP
        rest = more > 0 and tag("p.soft.small", f"and {more:,} more, which the download has")
        return tag("section.card", text_list(study, rows[:_OF_A_GROUP], score), rest)

    found = f"{counted(int((groups >= 0).sum()), 'text')} in {counted(count, 'group')}."
    how = (
        " A text joins a group if it reaches the threshold with any text there. Each score is "
        "with the group's first text."
    )
    said = tag("p", tag("b", found), tag("span.soft.small", how))
    return join(said, tag("div.side-by-side", map(group, members)), buttons)
