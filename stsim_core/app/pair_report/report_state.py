"""What a report on pairs is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import (
    PageState,
    among,
    parameter,
    several,
    yes,
)
from stsim_core.evaluation import printed
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS


@dataclass(frozen=True, kw_only=True)
class ReportState(PageState):
    split: str = parameter("")
    measures: tuple[str, ...] = parameter(printed.WORD_MEASURES, several(among(MEASURES)))
    senses: str = parameter(WITH_WSI, among(METHODS))
    view: str = parameter("")
    threshold: int = parameter(50, among(range(101)))
    methods: tuple[str, ...] | None = parameter(None, several(among(METHODS)))
    soft: bool = parameter(False, yes)
    slow: bool = parameter(False, yes)
    table: str = parameter("")
    correlation: str = parameter("")
    x: str = parameter("")
    y: str = parameter("")
    measure: str = parameter("")
    label: str = parameter("")
    cell: str = parameter("")
    bar: str = parameter("")
    point: str = parameter("")
    listed: str = parameter("")
    disagree: str = parameter("")
    browsed: str = parameter("")


@dataclass(frozen=True, kw_only=True)
class MsrpState(ReportState):
    page = "msrp"


@dataclass(frozen=True, kw_only=True)
class YourDataState(ReportState):
    page = "your_data"

    data: str = parameter("own", among(("own", "sample", "stsb")))
