"""What the Collections page is showing."""

from dataclasses import dataclass
from math import isfinite
from typing import Self

from stsim_core.app.page_state import Changes, PageState, among, parameter, several, yes
from stsim_core.collections.collection_study import MOST_CLUSTERS, THRESHOLD
from stsim_core.corpora.file_limits import MAX_ROWS
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

_ROW = among(range(MAX_ROWS))
_DATA = "data", "split"
_SORTING = *_DATA, "measure", "senses", "clusters"


def _finite(word: str) -> float:
    if not isfinite(float(word)):
        raise ValueError
    return float(word)


@dataclass(frozen=True, kw_only=True)
class CollectionState(PageState):
    page = "collection"

    data: str = parameter("sample", among(("sample", "own", "banking77")))
    split: str = parameter("", until=("data",))
    view: str = parameter("")
    measure: str = parameter("", among(MEASURES))  # by default the best that is installed
    senses: str = parameter(WITH_WSI, among(METHODS))

    clusters: int | None = parameter(None, among(range(1, MOST_CLUSTERS + 1)), until=_DATA)
    colour: str = parameter("cluster", among(("cluster", "label")))
    # What the last switch was from, and whether to work that out if it is not to hand.
    old_measure: str = parameter("", among(MEASURES), until=_DATA)
    old_senses: str = parameter("", among(METHODS), until=_DATA)
    redo: bool = parameter(False, yes, until=_SORTING)
    group: str = parameter("", until=(*_SORTING, "colour"))  # a number, "moved" or "marked"
    picked: int | None = parameter(None, _ROW, until=(*_DATA, "group"))
    pinned: int | None = parameter(None, _ROW, until=_DATA)  # to be compared with the picked text
    listed: int = parameter(0, _ROW, until=(*_SORTING, "colour", "group", "view", "threshold"))

    query: str = parameter("")
    searched: tuple[str, ...] | None = parameter(None, several(among(MEASURES)))
    threshold: float = parameter(THRESHOLD, _finite)
    judged: tuple[str, ...] | None = parameter(None, several(among(MEASURES)))
    sort: str = parameter("")

    def changed(self, changes: Changes) -> Self:
        new = super().changed(changes)
        if (new.measure, new.senses) == (self.measure, self.senses) or "page" in changes:
            return new
        return new.changed({"old_measure": self.measure or None, "old_senses": self.senses})
