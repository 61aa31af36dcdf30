"""Parts of a step that both halves of the walk-through, and the handouts, use."""

from collections.abc import Iterable
from typing import Any

from stsim_core.engine.union_set import Cell, Item, Vectors
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.senses.gloss_context import GlossEvidence, Token
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.sense import marked_text, sense_label
from stsim_core.views.vectors import item_name, number

ROLES = ("first", "second")


def word_set(label: Any, chips: Iterable[Html]) -> Html:
    return tag("div.chips", tag("b", label), list(chips) or tag("span.soft", "no words"))


def item_chip(item: Item, role: str, senses: bool) -> Html:
    if not senses:
        return tag("span.chip", item.word, cls=role)
    if not item.sense:
        return tag("span.chip", tag("b", item.word), " not in WordNet", cls=role)
    label = sense_label(item.word, item.number, item.sense, item.gloss or "", 30)
    return tag("span.chip", label, cls=role)


def union_sets(trace: Vectors, sides: tuple[str, str], senses: bool) -> Html:
    def in_union(item: Item) -> Html:
        roles = [
            r for r, side in zip(ROLES, (trace.left, trace.right), strict=True) if item in side
        ]
        both = len(roles) == 2
        name = item_name(item, senses)
        return tag("span.chip", name, both and tag("b", " (both)"), cls=None if both else roles[0])

    shared = len(trace.left) + len(trace.right) - len(trace.union)
    return join(
        word_set(sides[0], (item_chip(item, "first", senses) for item in trace.left)),
        word_set(sides[1], (item_chip(item, "second", senses) for item in trace.right)),
        tag("div.result", word_set("U =", map(in_union, trace.union))),
        tag(
            "p.soft",
            f"{len(trace.left)} + {len(trace.right)} − {shared} in both = "
            f"{len(trace.union)} members, so each vector has {len(trace.union)} entries.",
        ),
    )


def marked_gloss(evidence: GlossEvidence) -> Html:
    """The gloss with its kept words strong and its dropped ones faint."""

    def mark(token: Token) -> Html:
        return tag("span.soft" if token.dropped else "b", token.text)

    return marked_text(evidence.gloss, evidence.gloss_words, mark)


def entry_reason(cell: Cell, owner: str, senses: bool) -> str:
    """Why an entry in the vector of `owner` has its value."""
    name, link = f"“{item_name(cell.item, senses)}”", cell.link
    if not cell.source or not link:
        why = link.reason if link else "there is nothing in WordNet to compare it with"
        return f"{name} is not in {owner} and is like none of its words ({why}), so it gets 0."
    measure, source = WORD_MEASURES[cell.measure], item_name(cell.source, senses)
    opening = f"{name} is not in {owner}. Its best match there is “{source}”"
    if cell.source.id == cell.item.id:
        return f"{opening}, which has the same sense, so it gets 1."
    value = f"{link.value:.3f}"
    working = value if link.working == value else f"{link.working} = {value}"
    scaled = "" if abs(link.value - cell.value) < 1e-9 else f", scaled to {number(cell.value)}"
    if scaled and cell.value == 1:
        scaled = ", clipped to 1"
    apart = f", {link.edges} edges away" if "{edges}" in measure.working else ""
    return f"{opening}{apart}: {measure.title} = {working}{scaled}."
