"""Who agrees with whom: for each word, the methods gathered around the senses that they chose."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from stsim_core.app.debug.word_actions import choice_id, picking
from stsim_core.debugging.focus import DebugFocus, DebugText
from stsim_core.debugging.survey import SurveyRow
from stsim_core.lexicon import wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.words import look_up
from stsim_core.views.amounts import score_text
from stsim_core.views.markup import Html, action, join, shorten, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import named_sense

ROWS = 20  # on a page


def agreement(
    sides: Sequence[DebugText], focus: DebugFocus, columns: Sequence[str], others: Mapping[str, str]
) -> Html:
    """Those `columns` that have not answered yet are said to be on their way."""
    here = focus.side.number, focus.word.start
    rows = [(side, row) for side in sides for row in side.rows.values()]
    at = sum((side.number, row.start) < here for side, row in rows)
    first = max(min(at, len(rows) - 1), 0) // ROWS * ROWS
    drawn = [
        _row(side, row, columns, others if picked else {}, picked)
        for side, row in rows[first : first + ROWS]
        for picked in [(side.number, row.start) == here]
    ]
    turns = [
        action(label, to=picking(rows[k][0].number, rows[k][1].start), data_id=label)
        for label, k in (("Earlier words", first - ROWS), ("Later words", first + ROWS))
        if 0 <= k < len(rows)
    ]
    awaited = len({*columns} - {*focus.side.others, focus.side.method})
    caption = (
        "Methods in one box chose the same sense",
        ", before your overrides" * any(side.overrides for side in sides),
        ". A dashed one had no evidence, or a tie. Press one to see why it chose so.",
        bool(awaited) and f" Still working: {awaited} more.",
    )
    boxes = tag("div.scroll", drawn, data_keep=f"grid {here} {awaited}")  # shows the picked row
    return join(
        picture(boxes, name="who-agrees", caption=caption, cls="methods"),
        bool(turns) and tag("div.chips", turns),
    )


def _row(
    side: DebugText, row: SurveyRow, columns: Sequence[str], others: Mapping[str, str], picked: bool
) -> Html:
    text = side.question.text
    written = text[row.start : row.end]
    camps: dict[str | None, list[Html]] = defaultdict(list)
    for method in (METHODS[spelling] for spelling in columns if spelling in row.verdicts):
        verdict, sense = row.verdicts[method.spelling], row.sense(method.spelling)
        whole = f"it reads “{text[verdict.start : verdict.end]}”"
        said = score_text(verdict.score, method) if sense else verdict.reason or whole
        camps[sense].append(
            action(
                method.title,
                to=picking(side.number, row.start) | {"method": method.spelling, "view": None},
                cls="unsure" if verdict.doubt in ("fallback", "tie") else None,
                aria_current=method.spelling == side.method and "true",
                title=f"{method.full_title}: {said} {verdict.doubt or ''}".strip(),
                data_id=choice_id(side.number, row.start, method.spelling),
            )
        )
    word = look_up(written.replace(" ", "_"))
    known = {*camps, *(wordnet().names[sense] for sense in word.candidates)}
    for system, given in others.items():
        camps[given if given in known else None].append(tag("span.chip", shorten(system, 24)))
    ranked = sorted(camps, key=lambda sense: (sense is None, -len(camps[sense])))
    boxes = [
        tag(
            "div.camp",
            tag("div", named_sense(word.form, sense) if sense else "No sense for this word"),
            tag("div.chips", camps[sense]),
            style=f"flex-grow:{len(camps[sense])}",
            cls="plain" if sense is None else "first" if sense == ranked[0] else "second",
        )
        for sense in ranked
    ]
    name = tag("div.name", tag("b", written), tag("small.soft", f"Text {side.number}"))
    return tag("div.camps", name, tag("div", boxes), cls="picked" if picked else None)
