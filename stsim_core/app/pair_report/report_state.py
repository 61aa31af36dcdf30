"""What a report on pairs is showing."""

from dataclasses import dataclass
from typing import Self

from stsim_core.app.contest.contest_state import PAGE, RESULTS, ContestState
from stsim_core.app.page_state import Changes, among, parameter, several, yes
from stsim_core.evaluation import printed
from stsim_core.evaluation.graded import CORRELATIONS
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

_PERCENT = among(range(101))


@dataclass(frozen=True, kw_only=True)
class ReportState(ContestState):
    """A field that is "" by default takes the first choice that the data allows."""

    split: str = parameter("", until=("data",))
    measures: tuple[str, ...] | None = parameter(None, several(among(MEASURES)))
    senses: str = parameter(WITH_WSI, among(METHODS))  # what "with WSI" means
    view: str = parameter("")
    threshold: int = parameter(round(100 * printed.THRESHOLD), _PERCENT)
    fit: bool = parameter(False, yes)  # score the training split, for thresholds

    methods: tuple[str, ...] | None = parameter(None, several(among(METHODS)))
    soft: bool = parameter(False, yes)
    table: str = parameter("")  # of the papers'
    slow: bool = parameter(False, yes)  # with its slow rows

    correlation: str = parameter("pearson", among(CORRELATIONS))
    x: str = parameter("")  # systems, by their spelling
    y: str = parameter("")
    disagree: int = parameter(0, PAGE, until=(*RESULTS, "x", "y", "correlation"))
    measure: str = parameter("")  # plotted against graded labels

    low: int = parameter(0, _PERCENT)
    high: int = parameter(100, _PERCENT)
    label: str = parameter("any", among(("any", "1", "0")))
    browsed: int = parameter(0, PAGE, until=(*RESULTS, "x", "low", "high", "label"))

    cell: str = parameter("")  # one of these three holds a list of pairs open
    bar: str = parameter("")
    point: str = parameter("", until=("data", "split"))
    listed: int = parameter(0, PAGE, until=(*RESULTS, "threshold", "cell", "bar", "point"))


@dataclass(frozen=True, kw_only=True)
class MsrpState(ReportState):
    page = "msrp"


@dataclass(frozen=True, kw_only=True)
class YourDataState(ReportState):
    page = "your_data"

    data: str = parameter("", among(("sample", "stsb", "own")))

    @property
    def source(self) -> str:
        """The page opens on the sample. A link to a view of no named data is about one's own."""
        return self.data or ("own" if self.view else "sample")

    def changed(self, changes: Changes) -> Self:
        return super().changed({"data": self.source, **changes} if "view" in changes else changes)
