"""The chosen measures on one axis from 0 to 1, each of which opens to its working."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from math import isnan

from stsim_core.app.page_state import Changes
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.comparison import MeasureRow, Scored
from stsim_core.evaluation.systems import WITHOUT_WSI
from stsim_core.measures.measure import Measure
from stsim_core.views.choosing import menu
from stsim_core.views.markup import Html, action, join, note, shorten, tag

_EDITS_SHOWN = 4


def menu_title(measure: Measure) -> str:
    return f"Union set: {measure.title}" if measure.name in WORD_MEASURES else measure.title


def _role(scored: Scored) -> str:
    return {"": "only", WITHOUT_WSI: "plain"}.get(scored.system.method, "wsi")


def _mark(role: str, at: float | None = None) -> Html:
    return tag("span.mark", cls=role, style=at is not None and f"left:{100 * at:.1f}%")


def _track(row: MeasureRow, before: MeasureRow | None) -> Html:
    if not all(0 <= each.score <= 1 for each in row.scores):
        return tag("div.soft.small.off-axis", "on a scale of its own")
    marks = [tag("i", style=f"left:{25 * n}%") for n in range(5)]
    marks += [tag("hr"), *[_mark("threshold", row.measure.threshold)] * (not row.measure.own)]
    for now, was in zip(row.scores, before.scores if before else (), strict=False):
        if _change(now, was) and 0 <= was.score <= 1:
            low, high = sorted([now.score, was.score])
            reach = f"left:{100 * low:.1f}%;width:{100 * (high - low):.1f}%"
            marks += [tag("span.trail", cls=_role(now), style=reach), _mark("before", was.score)]
    marks += [_mark(_role(each), each.score) for each in reversed(row.scores)]
    return tag("div.track", marks, aria_hidden="true")


def _change(now: Scored, was: Scored) -> float:
    return 0 if isnan(now.score - was.score) else round(now.score - was.score, 3)


def _printed(score: float) -> str:
    """A user's own measure may be on any scale."""
    return f"{score:z,.{3 if abs(score) < 1_000 else 0}f}".replace("-", "−")


def _score(now: Scored, was: Scored | None) -> Html:
    change = _change(now, was) if was else 0
    place = now.percentile
    return tag(
        "div.score.num",
        _mark(_role(now)),
        tag("span.unseen", now.system.senses_title, " "),
        tag("b", _printed(now.score)),
        tag("span.unseen", " MSRP percentile "),
        tag("span.place.soft", "–" if place is None else f"{place:.0f}%"),
        was
        and tag(
            "span.change", f"{'▲' if change > 0 else '▼'} {_printed(abs(change))}" * bool(change)
        ),
    )


def _variants(rows: Sequence[MeasureRow], at: int) -> Html | None:
    """A menu whose every choice is the whole list of measures, with this row's variant changed."""
    measure, listed = rows[at].measure, [row.measure.spelling for row in rows]
    if not measure.variants:
        return None
    titles = {
        ",".join([*listed[:at], each.spelling, *listed[at + 1 :]]): measure.variants[each.variant]
        for each in measure.each_variant()
    }
    label = f"{measure.title}: variant"
    return menu("measures", titles, ",".join(listed), aria_label=label, data_id=f"variant {at}")


def axis(
    rows: Sequence[MeasureRow],
    before: Sequence[MeasureRow],
    opened: str,
    working: Html | None,
    by_hand: bool,
) -> Html:
    """`before` holds the same rows as they were before an edit, or nothing.

    `by_hand` says that the visitor's overrides are in use.
    """
    ticks = [tag("span", f"{n / 4:g}", style=f"left:{25 * n}%") for n in range(5)]
    head = tag(
        "div.line.head.soft",
        tag("div", "Open a measure for its working"),
        tag("div.ticks", ticks, aria_hidden="true"),
        tag("div", "Score and percentile"),
    )
    lines = []
    for at, (row, was) in enumerate(zip_longest(rows, before)):
        name, is_open = row.measure.spelling, row.measure.spelling == opened
        button = action(
            menu_title(row.measure),
            to={"open": None if is_open else name},
            cls="opener",
            aria_expanded=str(is_open).lower(),
            data_id=f"open {name}",
        )
        scores = map(_score, row.scores, was.scores if was else [None, None])
        cells = [tag("div.name", button, _variants(rows, at))]
        if row.refused:
            look = "bad ink" if row.scores[0].failed else "soft"
            cells.append(tag("div.no-score.small", row.scores[0].note, cls=look))
        else:
            cells += [_track(row, was), tag("div.scores", scores)]
        state = {"cls": "open", "data_reveal": opened} if is_open else {}
        lines.append(tag("li", tag("div.line", cells), is_open and working, **state))
    legend = _legend(rows, bool(before), by_hand)
    return tag("div.axis", legend, head, tag("ul", lines), cls="edited" * bool(before))


def _legend(rows: Sequence[MeasureRow], edited: bool, by_hand: bool) -> Html:
    titles = {
        _role(each): each.system.senses_title or "chooses no senses"
        for row in rows
        for each in row.scores
    } | {"threshold": "threshold for a paraphrase"}
    if by_hand:
        for role in {_role(row.scores[0]) for row in rows if row.measure.uses_senses}:
            titles[role] += ", and your overrides"
    if edited:
        titles["before"] = "before your edit"
    return tag("div.key.soft", (tag("span", _mark(role), title) for role, title in titles.items()))


def edit(
    before: tuple[str, str],
    now: tuple[str, str],
    rows: Sequence[MeasureRow],
    was: Sequence[MeasureRow],
    undo: Changes,
) -> Html:
    """What the last edit changed, and the score that it moved most."""
    side = int(before[0] == now[0])
    old, new = before[side].split(), now[side].split()
    changes = [
        join(
            " ",
            i < j and tag("del", shorten(" ".join(old[i:j]), 40)),
            " → " if kind == "replace" else "",
            k < m and tag("ins", shorten(" ".join(new[k:m]), 40)),
            " ·",
        )
        for kind, i, j, k, m in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]
    moves = [
        (_change(a, b), a)
        for row, earlier in zip(rows, was, strict=True)
        for a, b in zip(row.scores, earlier.scores, strict=True)
    ]
    change, most = max(moves, key=lambda move: abs(move[0]))
    moved = sum(bool(each) for each, _ in moves)
    said = (
        f"{moved} of {len(moves)} scores moved; most of all {most.system.title}, by {change:+.3f}. "
    )
    return note(
        tag("b", f"You edited Text {side + 1}:"),
        changes[:_EDITS_SHOWN],
        " … " if len(changes) > _EDITS_SHOWN else " ",
        said.replace("by -", "by −") if moved else "No score moved. ",
        action("Undo", to=undo, cls="link"),
    )
