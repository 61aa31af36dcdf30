"""The tasks on paper that both parts share: fill in V1 and V2, and work out their cosine."""

from typing import Any

from stsim_core.app.walkthrough.pieces import starred
from stsim_core.app.walkthrough.sheet_parts import BLANK
from stsim_core.base.settings import Settings
from stsim_core.engine.union_set import Vectors
from stsim_core.engine.word_measures import WORD_MEASURES, similarity_table
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.tables import table, table_row
from stsim_core.views.vectors import cosine_formula, cosine_sums, item_names, number, vector_table

_COLUMNS = 8  # of word-to-word values, across an A4 page


def vector_tasks(
    trace: Vectors, sides: tuple[str, str], measure: str, settings: Settings, solved: bool
) -> Html:
    """They name words and never senses, which may be another task's answer."""
    blanks = [] if solved else [(v, u) for v in (0, 1) for u in range(len(trace.union))]
    sums: Any = ("V1·V2 = ", BLANK, " |V1| = ", BLANK, " |V2| = ", BLANK)
    return join(
        tag("h3", f"Word-to-word values ({WORD_MEASURES[measure].title}, at most 1)"),
        _given_values(trace, measure, settings),
        starred(trace),
        tag(
            "h3", "a. Fill in V1 and V2: 1 for a side's own words, or else its highest value above."
        ),
        vector_table(trace, sides, senses=False, hidden=blanks, style="sheet"),
        tag("h3", "b. Work out the cosine. It is 0 if either side has no words."),
        (cosine_sums(trace), cosine_formula(trace))
        if solved
        else tag("p.answer", sums, tag("br"), "cosine = V1·V2 / (|V1| × |V2|) = ", BLANK),
    )


def _given_values(trace: Vectors, measure: str, settings: Settings) -> Html:
    left, right = ([item.id for item in side] for side in (trace.left, trace.right))
    values = similarity_table(left, right, measure, settings, entries=True)
    names = item_names(trace)

    def band(first: int) -> Html:
        columns = list(enumerate(trace.right))[first : first + _COLUMNS]
        heads = [tag("th.second.ink", names[item], scope="col") for _, item in columns]
        rows = (
            table_row(
                names[a],
                (tag("td", number(1 if a == b else values[i, j])) for j, b in columns),
                cls="first ink",
            )
            for i, a in enumerate(trace.left)
        )
        return table([tag("td"), *heads], rows, cls="given")

    return join(map(band, range(0, len(right), _COLUMNS)))
