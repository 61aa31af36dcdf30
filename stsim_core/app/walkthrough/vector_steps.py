"""The vector and cosine steps, which are the same in both parts."""

from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.pieces import entry_reason
from stsim_core.engine.union_set import Vectors
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.questions import worked_entry
from stsim_core.views.vectors import BLANK, cosine_formula, cosine_sums, item_name, vector_table

_CLICK = "Click a value for its path through WordNet, or why it is 0."
TRUNCATES = "The paper cuts decimals off where we round: it prints 0.0769 as 0.076."


def vectors_view(
    trace: Vectors,
    sides: tuple[str, str],
    guess: Guess,
    senses: bool,
    printed: dict[str, tuple[float, float]] | None,
) -> Html:
    entry = worked_entry(trace)
    if entry is None:
        same = trace.union and tag("p", "Both sides have the same members, so every entry is 1.")
        return join(vector_table(trace, sides, senses=senses), same or None)
    v = entry.place[0]
    owner = sides[v] if senses else f"the {sides[v]}"
    why = entry_reason(entry.cell, owner, senses)
    question = f"What does “{item_name(entry.cell.item, senses)}” get in V{v + 1}?"
    hidden = [entry.place] if guess.hiding else []
    return join(
        guess.about(question, entry.cell.value, why),
        vector_table(trace, sides, senses=senses, hidden=hidden, printed=printed),
        not guess.on and tag("p.small.worked", tag("b", "For example: "), why),
        tag("p.small.soft", _CLICK, " ", TRUNCATES if printed else None),
    )


def cosine_view(trace: Vectors, guess: Guess) -> Html:
    """The sums stay hidden with the answer: the student has the table to work from."""
    why = "Multiply the entries pair by pair, add up, and divide by the two lengths."
    if guess.hiding:
        return join(
            guess.about("What is the cosine of V1 and V2?", trace.cosine),
            tag("p.formula", f"cosine = V1·V2 / (|V1| × |V2|) = {BLANK}"),
        )
    return join(
        guess.about("", trace.cosine, why),
        cosine_formula(trace),
        cosine_sums(trace) if trace.left and trace.right else None,
    )
