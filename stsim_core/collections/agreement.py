"""How well a measure sorts a collection into the groups that its labels name."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

import numpy as np

from stsim_core import neural
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Bools, Ints
from stsim_core.collections.collection_study import MOST_CLUSTERS, CollectionStudy
from stsim_core.collections.nearest_texts import NearestTexts
from stsim_core.collections.stages import Stage
from stsim_core.corpora.text_rows import TextCollection
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.measures.all_measures import MEASURES


class Agreement(NamedTuple):
    """Over the labelled rows. Those that are in no cluster count as one more."""

    nmi: float
    adjusted_rand: float
    nearest: float  # the share whose nearest other labelled text has the same label


def usual_measures() -> list[str]:
    """Those that have a matrix form and are installed, and the user's own."""
    ready = (measure for measure in MEASURES if not neural.missing(measure))
    return [measure.spelling for measure in ready if measure.matrix or measure.own]


def _label_count(study: CollectionStudy) -> int | None:
    """As many clusters as there are labels, if so many can be made."""
    return min(len(study.collection.groups[0]), int(study.usable.sum()), MOST_CLUSTERS) or None


def agreement(study: CollectionStudy, count: int | None) -> Agreement:
    def plan() -> Stage[Agreement]:
        texts = TextCollection(study.collection.texts, study.collection.labels)
        judge = partial(_judged, texts, study.neighbours(), study.usable)
        return Stage(judge, [study.clusters(count).by_row], len(texts) * 2e-5)

    return study.stage("Comparing with the labels", plan, count)


def _judged(texts: TextCollection, near: NearestTexts, usable: Bools, cluster: Ints) -> Agreement:
    from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

    label = texts.groups[1]
    rows = np.flatnonzero(label >= 0)

    def alike(row: int) -> bool:
        others = near.rows(texts, texts.place[row]) if usable[texts.place[row]] else ()
        found = (label[other] for other, _ in others if other != row and label[other] >= 0)
        return bool(next(found, -1) == label[row])

    both = label[rows], cluster[rows]
    nearest = float(np.mean([*map(alike, rows.tolist())]))
    return Agreement(normalized_mutual_info_score(*both), adjusted_rand_score(*both), nearest)


def agreement_table(
    studies: Sequence[CollectionStudy], count: int | None = None
) -> tuple[ResultTable, list[str]]:
    """A row for each system, the best measure first; and what to say of any shortlists."""
    if len(studies[0].collection.groups[0]) < 2:
        raise StsimError("This needs a column of labels, with two or more different ones in it.")
    found = [agreement(each, count or _label_count(each)) for each in studies]
    best, leading = np.max(found, axis=0), defaultdict[str, float](float)
    for each, figures in zip(studies, found, strict=True):
        leading[each.system.measure] = max(leading[each.system.measure], figures.nmi)

    def row(each: CollectionStudy, figures: Agreement) -> list[ResultCell]:
        name = ResultCell(each.system.title, "reranks a shortlist" * bool(each.shortlisting()))
        cells = (
            ResultCell(f"{100 * value:.1f}", strong=bool(value == top), shade=max(value, 0))
            for value, top in zip(figures, best, strict=True)
        )
        return [name, *cells]

    both = sorted(zip(studies, found, strict=True), key=lambda b: -leading[b[0].system.measure])
    rows = list(starmap(row, both))
    header = "Measure", "NMI", "Adjusted Rand", "Nearest has the same label"
    notes = dict.fromkeys(filter(None, (each.shortlisting() for each in studies)))
    return ResultTable(header, rows), list(notes)
