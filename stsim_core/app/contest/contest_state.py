"""What the views that set systems side by side are showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, among, parameter, yes
from stsim_core.base.settings import OPTIONS
from stsim_core.evaluation.figures import TITLES

PAGE = among(range(10_000))
# A change in these gives other items, or other results on them.
DATA = ("data", "corpus", "split", "part")
RESULTS = (*DATA, "measures", "methods", "senses", "raw", "papers", *OPTIONS)


@dataclass(frozen=True, kw_only=True)
class ContestState(PageState):
    """Systems go by their spelling."""

    papers: bool = parameter(False, yes)  # with the papers' figures and systems
    sort: str = parameter("", until=("view", "by"))  # as `ResultTable.sorted_by` takes it
    figure: str = parameter("", among(TITLES))

    by: str = parameter("")
    slice: str = parameter("", until=(*DATA, "by"))  # holds its list open: "number|system"
    in_slice: int = parameter(0, PAGE, until=(*RESULTS, "slice"))

    system: str = parameter("")
    against: str = parameter("")
    ahead: str = parameter("system", among(("system", "against", "both", "neither")))
    parted: int = parameter(0, PAGE, until=(*RESULTS, "system", "against", "ahead", "figure"))
