"""What a report on pairs is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, among, parameter, several, yes
from stsim_core.base.settings import OPTIONS
from stsim_core.evaluation import printed
from stsim_core.evaluation.graded import CORRELATIONS
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

_SCORES = ("data", "split", "measures", "senses", *OPTIONS)  # a change in these reorders any list
_PERCENT, _PAGE = among(range(101)), among(range(10_000))


@dataclass(frozen=True, kw_only=True)
class ReportState(PageState):
    """A field that is "" by default takes the first choice that the data allows."""

    split: str = parameter("", until=("data",))
    measures: tuple[str, ...] = parameter(printed.WORD_MEASURES, several(among(MEASURES)))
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
    disagree: int = parameter(0, _PAGE, until=(*_SCORES, "x", "y"))
    measure: str = parameter("", among(MEASURES))  # plotted against graded labels

    low: int = parameter(0, _PERCENT)
    high: int = parameter(100, _PERCENT)
    label: str = parameter("any", among(("any", "1", "0")))
    browsed: int = parameter(0, _PAGE, until=(*_SCORES, "x", "low", "high", "label"))

    cell: str = parameter("")  # one of these three holds a list of pairs open
    bar: str = parameter("")
    point: str = parameter("", until=("data", "split"))
    listed: int = parameter(0, _PAGE, until=(*_SCORES, "threshold", "cell", "bar", "point"))


@dataclass(frozen=True, kw_only=True)
class MsrpState(ReportState):
    page = "msrp"


@dataclass(frozen=True, kw_only=True)
class YourDataState(ReportState):
    page = "your_data"

    data: str = parameter("own", among(("own", "sample", "stsb")))
