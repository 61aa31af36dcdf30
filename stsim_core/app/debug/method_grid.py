"""The words-by-methods grid."""

from collections.abc import Sequence

from stsim_core.app.debug.word_actions import choice_id, doubt_badge, picking, score_text
from stsim_core.debugging.focus import DebugFocus, DebugText
from stsim_core.debugging.survey import SurveyRow
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.method import SenseMethod
from stsim_core.views.markup import Html, action, join, shorten, tag
from stsim_core.views.sense import sense_text
from stsim_core.views.tables import table

ROWS = 40  # on a page
_WORKING = tag("td.soft", "working…")


def method_grid(sides: Sequence[DebugText], focus: DebugFocus, columns: Sequence[str]) -> Html:
    """Those `columns` that the sides have not been asked yet are shown as on their way."""
    rows = [(side, row) for side in sides for row in side.rows.values()]
    here = focus.side.number, focus.word.start
    at = sum((side.number, row.start) < here for side, row in rows)
    first = max(min(at, len(rows) - 1), 0) // ROWS * ROWS
    methods = [METHODS[spelling] for spelling in columns]
    heads = [
        tag("th", m.full_title, scope="col", cls="own" if m.spelling == focus.side.method else None)
        for m in methods
    ]
    body = [
        tag(
            "tr",
            tag("th", _written(side, row), tag("small", f"Text {side.number}"), scope="row"),
            (_cell(side, row, method) for method in methods),
            cls="picked" if (side.number, row.start) == here else None,
        )
        for side, row in rows[first : first + ROWS]
    ]
    unforced = ", without your overrides" * any(side.overrides for side in sides)
    turns = [
        action(label, to=picking(rows[k][0].number, rows[k][1].start), data_id=label)
        for label, k in (("Earlier words", first - ROWS), ("Later words", first + ROWS))
        if 0 <= k < len(rows)
    ]
    return join(
        tag(
            "p.small",
            f"Each method's own choice{unforced}. "
            f"≠ marks one that differs from {focus.word.method.full_title}'s. "
            "Pick a cell to see why that method chose it.",
        ),
        tag(
            "div.scroll.by-method",
            table(["Word", *heads], body, cls="rows methods"),
            data_keep=f"grid {here}",  # a newly picked word's row is scrolled into view
        ),
        bool(turns) and tag("div.chips", turns),
    )


def _written(side: DebugText, row: SurveyRow) -> str:
    return side.question.text[row.start : row.end]


def _cell(side: DebugText, row: SurveyRow, method: SenseMethod) -> Html:
    verdict = row.verdicts.get(method.spelling)
    if verdict is None:
        return _WORKING
    if not row.sense(method.spelling):
        whole = side.question.text[verdict.start : verdict.end]
        joined = f"part of “{whole}”" if verdict.end >= row.end else "read as separate words"
        same_span = (verdict.start, verdict.end) == (row.start, row.end)
        return tag("td.soft", verdict.reason if same_span else joined)
    differs = verdict.sense != row.sense(side.method)
    name = verdict.sense or ""
    button = action(
        tag("span.name", differs and "≠ ", tag("b", verdict.number), f" {name}"),
        tag("span.gloss", shorten(verdict.gloss, 40)),
        method.probabilities and tag("span.badge.plain", score_text(verdict.score, method)),
        doubt_badge(verdict),
        to=picking(side.number, row.start) | {"method": method.spelling, "view": None},
        data_id=choice_id(side.number, row.start, method.spelling),
        title=sense_text(_written(side, row), verdict.number, name, verdict.gloss, 200),
    )
    return tag("td", button, cls="differs" if differs else None)
