"""One system against another: the difference, and the items on which they part."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from stsim_core.base.ragged import Ints
from stsim_core.evaluation.figures import interval, p_value, percent
from stsim_core.evaluation.outcomes import SIGNIFICANT, Outcomes, PairedDifference
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.system_result import difference_cells
from stsim_core.evaluation.systems import System
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, tag
from stsim_core.views.picture import picture

Differences = Mapping[System, PairedDifference]  # each system less one of them


@dataclass(frozen=True, eq=False)
class ItemGroup:
    title: str
    role: str  # its colour
    rows: Ints


def groups_of(outcomes: Outcomes, a: System, b: System) -> dict[str, ItemGroup]:
    """By the value of `ahead` that lists them."""
    said = "Only {} is right" if outcomes.gold is None else "{} ranks it better"
    groups = {
        "system": ItemGroup(said.format(a.title), "first", outcomes.wins(a, b)),
        "against": ItemGroup(said.format(b.title), "second", outcomes.wins(b, a)),
    }
    if outcomes.gold is None:
        right = outcomes.merit(a) + outcomes.merit(b)
        groups["both"] = ItemGroup("Both are right", "good", np.flatnonzero(right == 2))
        groups["neither"] = ItemGroup("Both are wrong", "bad", np.flatnonzero(right == 0))
    return groups


def verdict(outcomes: Outcomes, a: System, b: System, differences: Differences) -> Html:
    found, figure = differences[a], outcomes.title
    gap = found.estimate
    if math.isnan(gap.value):
        return tag("p", f"These items are too few or too alike to compare {figure} on.")
    side = "ahead of" if gap.value > 0 else "behind"
    size = f"is {percent(abs(gap.value))} points {side}" if gap.value else "is level with"
    facts = [f"95% interval {ends}"] if (ends := interval(gap, signed=True)) else []
    if not math.isnan(found.p):
        facts.append(_p(found.uncorrected))
        if p_value(found.p) != p_value(found.uncorrected):
            facts.append(f"{_p(found.p)} allowing for {len(differences) - 1} comparisons")
    facts += ["the mean counts each word once, however many uses it has"] * (
        outcomes.figure == "mean"
    )
    chance = "Among this many comparisons, this" if found.uncorrected < SIGNIFICANT else "This"
    sure = "Significant" if found.significant else f"{chance} could be chance"
    return tag(
        "div.verdict",
        tag(
            "p",
            tag("b.first.ink", a.title),
            f" {size} ",
            tag("b.second.ink", b.title),
            f" in {figure}.",
        ),
        tag("p.small", tag("b", sure), bool(facts) and ": ", "; ".join(facts), "."),
    )


def _p(p: float) -> str:
    return f"p = {p_value(p)}".replace("= <", "<").replace(" ", "\xa0")


def parting(groups: Mapping[str, ItemGroup], ahead: str, things: str) -> Html:
    """A bar for each group, which lists it."""
    most = max(1, *(len(each.rows) for each in groups.values()))
    bars = [
        switch(
            tag("span", each.title),
            tag("span.bar", tag("span", style=f"width:{100 * len(each.rows) / most:.1f}%")),
            tag("b.num", f"{len(each.rows):,}"),
            to={"ahead": name},
            on=name == ahead,
            cls=each.role,
        )
        for name, each in groups.items()
    ]
    caption = f"Choose a bar to read its {things}."
    return picture(tag("div.parting", bars), name="two-systems", caption=caption)


def differences_table(outcomes: Outcomes, b: System, differences: Differences) -> ResultTable:
    """Best first. A name sets `system`."""
    values = {each: outcomes.value(each) for each in differences}
    rows = [
        [
            ResultCell(*each.titles, to={"system": each.spelling, "against": b.spelling}),
            ResultCell(percent(values[each])),
            *difference_cells(None if each == b else differences[each]),
        ]
        for each in sorted(values, key=lambda each: -np.nan_to_num(values[each]))
    ]
    return ResultTable(["System", outcomes.title, "Difference", "p"], rows)
