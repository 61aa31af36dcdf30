"""Parts of a step that both halves of the walk-through, and the handouts, use."""

from collections.abc import Iterable
from typing import Any

from stsim_core.engine.union_set import Item, Vectors
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.sense import named_sense
from stsim_core.views.vectors import item_names

ROLES = ("first", "second")


def word_set(label: Any, chips: Iterable[Html]) -> Html:
    return tag("div.chips", tag("b", label), list(chips) or tag("span.soft", "no words"))


def item_chip(item: Item, role: str, senses: bool = False) -> Html:
    if not senses:
        return tag("span.chip", item.word, cls=role)
    if not item.sense:
        return tag("span.chip", tag("b", item.word), " not in WordNet", cls=role)
    return tag("span.chip", named_sense(item.word, item.id), cls=role)


def union_sets(trace: Vectors, sides: tuple[str, str], senses: bool) -> Html:
    def in_union(item: Item) -> Html:
        roles = [
            r for r, side in zip(ROLES, (trace.left, trace.right), strict=True) if item in side
        ]
        both = len(roles) == 2
        return tag(
            "span.chip", names[item], both and tag("b", " (both)"), cls=None if both else roles[0]
        )

    names = item_names(trace)
    shared = len(trace.left) + len(trace.right) - len(trace.union)
    return join(
        word_set(sides[0], (item_chip(item, "first", senses) for item in trace.left)),
        word_set(sides[1], (item_chip(item, "second", senses) for item in trace.right)),
        tag("div.result", word_set("U =", map(in_union, trace.union))),
        tag(
            "p.soft",
            f"{len(trace.left)} + {len(trace.right)} − {shared} in both = "
            f"{len(trace.union)} members, so each vector has {len(trace.union)} entries. ",
            starred(trace),
        ),
    )


def starred(trace: Vectors) -> Html | None:
    twice = len({item.word for item in trace.union}) < len(trace.union)
    return tag("span.soft", "A star marks the same word in another sense.") if twice else None
