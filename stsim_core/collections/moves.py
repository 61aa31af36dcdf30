"""Which texts change cluster from one measure or sense method to another."""

from functools import partial
from typing import NamedTuple

import numpy as np

from stsim_core.base.ragged import Floats, Ints
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.collections.stages import Stage


class Moves(NamedTuple):
    """Clusters are paired off, old with new, so that as few texts as possible have moved."""

    successor: Ints  # by new cluster: the old one's number, or else a number past those
    rows: Ints  # that moved
    places: Floats  # the new map, turned to lie as the old one did


def moves(before: CollectionStudy, now: CollectionStudy, count: int | None) -> Moves:
    def plan() -> Stage[Moves]:
        maps = before.places()[0], now.places()[0]
        find = partial(_moves, *maps, before.clusters(count).by_row)
        return Stage(find, [now.clusters(count).by_row], 0.05)

    return now.stage("Finding what moved", plan, before.system, count)


def _moves(old_map: Floats, new_map: Floats, old: Ints, new: Ints) -> Moves:
    from scipy.linalg import orthogonal_procrustes
    from scipy.optimize import linear_sum_assignment

    both = (old >= 0) & (new >= 0)
    shared = np.zeros((new.max() + 1, max(old.max(), new.max()) + 1))
    np.add.at(shared, (new[both], old[both]), 1)
    successor = linear_sum_assignment(shared, maximize=True)[1]
    drawn = ~np.isnan(old_map + new_map).any(axis=1)
    turn = orthogonal_procrustes(new_map[drawn], old_map[drawn])[0]
    return Moves(successor, np.flatnonzero(both)[successor[new[both]] != old[both]], new_map @ turn)
