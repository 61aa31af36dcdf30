"""The vector and cosine steps, which are the same in both parts."""

from collections.abc import Sequence
from math import hypot
from typing import Any

from stsim_core.app.walkthrough import printed_example
from stsim_core.app.walkthrough.family import Scene
from stsim_core.engine.union_set import Cell, Vectors
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.tables import scrolling
from stsim_core.views.vectors import (
    BLANK,
    Place,
    cosine_formula,
    cosine_sums,
    item_names,
    number,
    vector_table,
)

_CLICK = "Click a value for its path through WordNet, or why it is 0."
UNKNOWN_COSINE = tag("p.formula", f"cosine = V1·V2 / (|V1| × |V2|) = {BLANK}")


def _matches(trace: Vectors) -> dict[Place, Cell]:
    """The entries that are not simply a side's own words."""
    vectors = enumerate((trace.v1, trace.v2))
    return {(v, u): c for v, cells in vectors for u, c in enumerate(cells) if not c.member}


def _worked(trace: Vectors) -> Place | None:
    """The entry that is most worth explaining: the highest below 1."""
    cells = _matches(trace)
    return max(cells, key=lambda place: cells[place].value % 1, default=None)


def _reason(
    trace: Vectors, place: Place, sides: tuple[str, str], senses: bool, hiding: bool = False
) -> str:
    """Why an entry has its value; when `hiding`, only what it takes to work that out."""
    cell, names = _matches(trace)[place], item_names(trace)
    owner, link = ("" if senses else "the ") + sides[place[0]], cell.link
    opening, measure = f"“{names[cell.item]}” is not in {owner}.", WORD_MEASURES[cell.measure]
    if not cell.source or not link:
        why = link.reason if link else "there is nothing in WordNet to compare it with"
        ending = "." if hiding else ", so it gets 0."
        return f"{opening} It is like none of the words there ({why}){ending}"
    opening += f" Its best match there is “{names[cell.source]}”"
    if cell.source.id == cell.item.id:
        return f"{opening}, which has the same sense" + ("." if hiding else ", so it gets 1.")
    opening += f", {link.edges} edges away" if "{edges}" in measure.working else ""
    value, is_scaled = f"{link.value:.3f}", abs(link.value - cell.value) > 1e-9
    if hiding and (is_scaled or link.working != value):
        then = ", which is then brought into the range 0 to 1" * is_scaled
        return f"{opening}: {measure.title} = {link.working}{then}."
    if hiding:
        return f"{opening}, under {measure.title}."
    working = value if link.working == value else f"{link.working} = {value}"
    scaled = ", clipped to 1" if cell.value == 1 else f", scaled to {number(cell.value)}"
    return f"{opening}: {measure.title} = {working}{scaled * is_scaled}."


def ask_entry(trace: Vectors, sides: tuple[str, str], senses: bool) -> StepQuestion | None:
    if (place := _worked(trace)) is None:
        return None
    cell = _matches(trace)[place]
    prompt = f"What does “{item_names(trace)[cell.item]}” get in V{place[0] + 1}?"
    # The formula's own numbers are rounded too, so the third decimal cannot always be had.
    exact = "{edges}" in WORD_MEASURES[cell.measure].working
    why = _reason(trace, place, sides, senses)
    return StepQuestion(prompt, "number", cell.value, decimals=3 if exact else 2, why=why)


def vectors_view(
    scene: Scene, trace: Vectors, sides: tuple[str, str], senses: bool, is_printed: bool
) -> Html:
    place, cells = _worked(trace), _matches(trace)
    # A best match is often mutual, so the same value stands in the other vector too.
    asked = number(cells[place].value) if place and scene.hiding else None
    hidden = [at for at, cell in cells.items() if number(cell.value) == asked]
    printed = printed_example.entries(trace, senses) if is_printed and not hidden else None
    entries = vector_table(trace, sides, senses=senses, hidden=hidden, printed=printed)
    if place is None:
        same = trace.union and tag("p", "Both sides have the same members, so every entry is 1.")
        return join(entries, same or None)
    lead = tag("b", "To work it out: " if scene.hiding else "For example: ")
    said = tag("p.small.worked", lead, _reason(trace, place, sides, senses, scene.hiding))
    return join(
        scrolling(entries, "V1 and V2"),
        (scene.hiding or not scene.guessing) and said,
        tag("p.small.soft", _CLICK, " ", printed_example.TRUNCATES if printed else None),
    )


def ask_cosine(trace: Vectors) -> StepQuestion:
    return cosine_question([c.value for c in trace.v1], [c.value for c in trace.v2], trace.cosine)


def cosine_question(v1: Sequence[float], v2: Sequence[float], cosine: float) -> StepQuestion:
    a, b = ([round(value, 3) for value in vector] for vector in (v1, v2))
    by_hand = sum(x * y for x, y in zip(a, b, strict=True)) / (hypot(*a) * hypot(*b) or 1)
    why = "Multiply the entries pair by pair, add up, and divide by the two lengths."
    prompt = "What is the cosine of V1 and V2?"
    return StepQuestion(prompt, "number", cosine, by_hand=by_hand, why=why)


def cosine_view(scene: Scene, trace: Vectors, remark: Any = None) -> Html:
    """The sums stay hidden with the answer: the student has the table to work from."""
    if scene.hiding:
        return UNKNOWN_COSINE
    return join(
        tag("div.beside-paper", cosine_formula(trace), remark and tag("span.small.soft", remark)),
        cosine_sums(trace) if trace.left and trace.right else None,
    )
