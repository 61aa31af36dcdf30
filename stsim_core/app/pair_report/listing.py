"""The pairs behind a bar, a point or a confusion cell, in a dialog that the URL holds open."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from stsim_core.app import controls, state
from stsim_core.app.board import board, show
from stsim_core.app.pair_report.pair_lists import CELLS, pair_list
from stsim_core.app.pair_report.pair_study import PairStudy, threshold
from stsim_core.evaluation.binary import predict
from stsim_core.evaluation.figures import plain
from stsim_core.evaluation.systems import System
from stsim_core.views.distributions import BINS, bin_of
from stsim_core.views.markup import note, tag
from stsim_core.views.pager import pager

Selection = tuple[str, np.ndarray, System]  # a title, the rows, and the system that chose them

PAGE_SIZE = 20
_LABELS = {"1": "Paraphrases", "0": "Non-paraphrases", "": "Pairs"}


def list_pairs(study: PairStudy, rows: np.ndarray, shown: Iterable[System], name: str) -> None:
    """`name` is the state's field for the page of the list."""
    source = study.source
    if source.pairs is None:
        needed = "The recorded scores have no texts. With the corpus, the pairs are listed here."
        show(note(needed))
    elif not len(rows):
        show(tag("p", "There are no such pairs."))
    else:
        page, buttons = pager(len(rows), getattr(state.current(), name), name, PAGE_SIZE, "pairs")
        listed = pair_list(
            source.pairs, source.labels, rows[page], study.only(shown), study.scoring
        )
        board(len(rows) > 1 and buttons, listed, key=f"list_{name}")


def open_selection(study: PairStudy) -> None:
    for name, select in _SELECTIONS.items():
        if value := getattr(state.current(), name):
            spelling, *details = value.split("|")
            each = next((s for s in study.scores if s.spelling == spelling), None)
            if each and (selection := select(study, each, details)):
                controls.dialog(
                    "Pairs", partial(_body, study, selection), _SELECTIONS, width="large"
                )
                return
            state.update({name: None})  # a mangled link, or its measure is no longer chosen


def _body(study: PairStudy, selection: Selection) -> None:
    title, rows, first = selection
    show(tag("p", tag("b", title)))
    others = study.scores if len(rows) == 1 else study.under(first.measure or first.given)
    list_pairs(study, rows, [first, *others], "listed")


def _cell(study: PairStudy, each: System, details: list[str]) -> Selection | None:
    if len(details) != 1 or details[0] not in CELLS:
        return None
    (label, reached, _, title), at = CELLS[details[0]], threshold()
    scores = study.labels.held_to(study.only([each]))[each]
    inside = (study.labels.values == label) & (predict(scores, at) == reached)
    rows = np.flatnonzero(inside & ~np.isnan(scores))
    furthest_first = rows[np.argsort(-np.abs(scores[rows] - at), kind="stable")]
    return f"{title} by {each.title} at {plain(each.as_given(at))}", furthest_first, each


def _bar(study: PairStudy, each: System, details: list[str]) -> Selection | None:
    if len(details) != 2 or details[0] not in map(str, range(BINS)) or details[1] not in _LABELS:
        return None
    k, label = int(details[0]), details[1]
    inside = bin_of(study.scores[each]) == k
    rows = np.flatnonzero(inside & (study.labels.values == int(label)) if label else inside)
    low, high = (plain(each.as_given(edge / BINS)) for edge in (k, k + 1))
    return f"{_LABELS[label]} scored {low} to {high} by {each.title}", rows, each


def _point(study: PairStudy, each: System, details: list[str]) -> Selection | None:
    if len(details) != 1 or details[0] not in map(str, range(len(study.labels.values))):
        return None
    return "The pair at this point", np.array([int(details[0])]), each


_SELECTIONS = {"cell": _cell, "bar": _bar, "point": _point}
