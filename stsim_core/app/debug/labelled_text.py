"""A text with each word labelled by its sense, and the score that those senses give."""

from typing import Any

from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.debug.word_actions import doubt_badge, picking
from stsim_core.app.overrides import DROP_OVERRIDES
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.debugging.focus import DebugText
from stsim_core.debugging.question import NEAR_TIE
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.measures.measure import Measure
from stsim_core.senses.result import WordResult
from stsim_core.text.passage import Reason
from stsim_core.views.markup import Html, action, join, shorten, tag
from stsim_core.views.sense import marked_text, sense_text

_SHORT = {
    Reason.STOP_WORD: "stop",
    Reason.CONTRACTION: "n't",
    Reason.SWITCHED_OFF: "off",
    Reason.NOT_ASKED: "context",
}


def labelled_text(side: DebugText, picked: int | None) -> Html:
    def mark(word: WordResult) -> Html:
        here = word.position == picked
        look: dict[str, Any] = {
            "aria_pressed": str(here).lower(),
            "to": picking(side.number, word.start),
        }
        written = tag("span.written", word.text)
        if word.reason:
            why = tag("span.under", _SHORT.get(word.reason, word.reason))
            return action(written, why, cls="word" + " picked" * here, title=word.reason, **look)
        sense = side.overrides.get(word.position, word.sense)
        shown = next(c for c in word.candidates if c.sense == sense)
        return action(
            tag("span.top", written, " ", _flags(side, word)),
            tag("span.under", f"{shown.number} · {shown.sense}"),
            tag("span.under.gloss", shorten(shown.gloss, 40)),
            cls="word tagged" + " picked" * here,
            title=sense_text(word.form, shown.number, shown.sense, shown.gloss, 200),
            **look,
        )

    result = side.result
    return tag(
        "div.labelled",
        tag("b.ink.small", f"Text {side.number}"),
        tag(
            "div.scroll",
            tag("div.line", marked_text(result.text, result.words, mark)),
            result.problem and tag("p.small", result.problem),
            data_keep=f"text{side.number}",
        ),
        cls=("first", "second")[side.number - 1],
    )


def _flags(side: DebugText, word: WordResult) -> Html:
    if word.position in side.overrides:
        return tag("span.badge.good", "override")
    others = len(side.rows[word.start, word.end].dissenters(side.method))
    dissent = tag(
        "span.badge.plain",
        tag("span", f"≠{others}", aria_hidden="true"),
        tag("span.unseen", f"{others} other methods disagree"),
    )
    return join(doubt_badge(side.answer.verdicts[word.position]), bool(others) and dissent)


def legend() -> Html:
    return tag(
        "p.legend.soft",
        "Pick a word. Its senses are numbered from 0 · ",
        tag("span.badge.plain", "≠3"),
        " three other methods disagree · ",
        tag("span.badge.second", "near tie"),
        f" won by under {NEAR_TIE:.0%} · ",
        tag("span.badge.second", "tie"),
        " the earliest of equals · ",
        tag("span.badge.second", "fallback"),
        " no evidence, so the first sense · stop: on the stop list",
    )


def similarity_line(
    measure: Measure, method: str, own: float, moved: float | None, remark: str
) -> Html:
    """The pair's score; `moved` is what the overrides make of it."""
    if measure.name in WORD_MEASURES:
        to = WalkState.opening(step="score", measure=measure.name, senses=method)
    else:
        to = CompareState.opening(open=measure.spelling, senses=method)
    working = action("See the working", to=to, cls="link small")
    undo = action("Undo all", to=DROP_OVERRIDES, cls="link small")
    before = moved is not None and f"{own:.3f} → "
    return tag(
        "p.similarity",
        tag(
            "span",
            f"Similarity ({measure.full_title}) ",
            before,
            tag("b.num", f"{own if moved is None else moved:.3f}"),
            before and tag("span.small", " with overrides"),
            role="status",
        ),
        remark and tag("span.small.soft", remark),
        before and undo,
        working,
    )
