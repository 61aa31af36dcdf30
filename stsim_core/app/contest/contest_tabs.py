"""The views Slices and Compare two."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
import streamlit as st

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.contest.contest_state import ContestState
from stsim_core.app.page_parts import bare_menu, fine_print, result_table
from stsim_core.app.upload_reading import digest
from stsim_core.app.waiting import progress_bar
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Ints
from stsim_core.evaluation.figures import TITLES
from stsim_core.evaluation.jobs import summary
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.slices import Facets, Sliced, sliced, slices_of
from stsim_core.evaluation.systems import System
from stsim_core.views.markup import tag
from stsim_core.views.picture import picture
from stsim_core.views.tables import downloads, drawn_table
from stsim_core.views.two_systems import differences_table, groups_of, parting, verdict

T = TypeVar("T")

_SECONDS_A_VALUE, _SECONDS_AN_ITEM = 5e-7, 5e-6


@dataclass(frozen=True, eq=False)
class Contest:
    """Some systems on some pairs or words."""

    data: Hashable  # stands for these very items
    things: str  # what they are
    figures: Sequence[str]  # by which the systems can be compared
    outcomes: Callable[[str], Outcomes]
    facets: Callable[[], Facets]
    # Draws some items with these systems' answers. The string is the state's field for its page.
    list_items: Callable[[Ints, Sequence[System], str], None]

    def chosen_outcomes(self) -> Outcomes:
        """Draws the menu of figures, if there are several."""
        titles = {name: TITLES[name] for name in self.figures}
        return self.outcomes(controls.tabs("Figure", "figure", titles) if titles else "")


def summed_up(view: Callable[..., T], outcomes: Outcomes, *arguments: Hashable) -> T:
    """`view(outcomes, *arguments)`, worked out once, and for many items in a worker."""
    return _kept((view, _name(outcomes), arguments), partial(view, outcomes, *arguments), outcomes)


def _name(outcomes: Outcomes) -> Hashable:
    columns = [*outcomes.values.values(), *[outcomes.gold] * (outcomes.gold is not None)]
    return outcomes.figure, *outcomes.values, digest(*(np.array(c).tobytes() for c in columns))


def _kept(name: Hashable, task: Callable[[], T], outcomes: Outcomes, pace: float = 0) -> T:
    items = len(next(iter(outcomes.values.values())))
    seconds = items * (pace + _SECONDS_A_VALUE * len(outcomes.values))
    with progress_bar() as waiting:
        return summary(name, task, seconds, waiting)


def slices_view(contest: Contest) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        by = bare_menu("Slice by", "by", {name: f"By {name}" for name in contest.facets()})
        outcomes = contest.chosen_outcomes()
        said = st.container()
    name, task = (contest.data, _name(outcomes), by), partial(_sliced, outcomes, contest.facets, by)
    slices, found = _kept(name, task, outcomes, _SECONDS_AN_ITEM)
    with said:
        what = (
            f"Percent of {contest.things} right" if outcomes.gold is None else TITLES[found.figure]
        )
        fine_print(
            f"{what}: blue is high, and orange low. Choose a cell to read its {contest.things}."
        )
    sort, label = state.of(ContestState).sort, f"{TITLES[found.figure]} by slice"
    grid = found.table(opens=True).sorted_by(sort)
    heatmap = drawn_table(grid, label, sort, "slices")
    board(picture(heatmap, name="slices", caption=downloads(grid, label)), key="slices")
    _open_slice(contest, outcomes, by, slices)


def _sliced(
    outcomes: Outcomes, facets: Callable[[], Facets], by: str
) -> tuple[dict[str, Ints], Sliced]:
    slices = slices_of(facets()[by]())
    return slices, sliced(outcomes, by, slices)


def _open_slice(contest: Contest, outcomes: Outcomes, by: str, slices: Mapping[str, Ints]) -> None:
    cells = {f"{at}|{s.spelling}": (s, n) for s in outcomes.values for at, n in enumerate(slices)}
    if (asked := state.of(ContestState).slice) not in cells:
        if asked:  # a mangled link, or its system is no longer chosen
            state.update({"slice": None})
        return
    each, name = cells[asked]
    rows = slices[name][np.argsort(outcomes.merit(each)[slices[name]], kind="stable")]

    def body() -> None:
        show(tag("p", tag("b", f"{by}: {name}"), f". The worst for {each.title} come first."))
        contest.list_items(rows, [each], "in_slice")

    controls.dialog(contest.things.capitalize(), body, ["slice"], width="large")


def two_view(contest: Contest) -> None:
    now = state.of(ContestState)
    with st.container(horizontal=True, vertical_alignment="center"):
        menus = st.container(horizontal=True, vertical_alignment="center", width="content")
        outcomes = contest.chosen_outcomes()
    if len(outcomes.values) < 2:
        raise StsimError("Choose a second system under Systems, to compare the two.")
    by_spelling = {each.spelling: each for each in outcomes.values}
    titles = {spelling: each.title for spelling, each in by_spelling.items()}
    # A visitor's own system is the likeliest to be asked about.
    order = sorted(by_spelling, key=lambda s: not (by_spelling[s].given or by_spelling[s].own))
    order.sort(key=lambda spelling: spelling == now.against)
    ours = [spelling for spelling in by_spelling if spelling != (now.system or order[0])]
    with menus:
        a = by_spelling[bare_menu("System", "system", titles, order[0])]
        rivals = {spelling: f"against {title}" for spelling, title in titles.items()}
        b = by_spelling[bare_menu("Against", "against", rivals, ours[0])]
    if a == b:
        raise StsimError("Choose two different systems.")
    differences = summed_up(Outcomes.against, outcomes, b)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        groups = groups_of(outcomes, a, b)
        ahead = now.ahead if now.ahead in groups else "system"
        board(
            verdict(outcomes, a, b, differences), parting(groups, ahead, contest.things), key="two"
        )
        contest.list_items(groups[ahead].rows, list(dict.fromkeys([a, b])), "parted")
    with right:
        result_table(differences_table(outcomes, b, differences), "Differences")
        fine_print(
            f"Each system less {b.title}, in points, with 95% intervals. p is the chance of so "
            "large a difference between equals, with Holm's correction for this many comparisons."
        )
