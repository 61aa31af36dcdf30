"""The score that the two texts' senses give."""

from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.overrides import DROP_OVERRIDES
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.measures.measure import Measure
from stsim_core.views.markup import Html, action, tag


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
