"""What the Compare page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import (
    PageState,
    among,
    parameter,
    several,
)
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS


@dataclass(frozen=True, kw_only=True)
class CompareState(PageState):
    page = "compare"

    measures: tuple[str, ...] | None = parameter(None, several(among(MEASURES)), sticky=True)
    senses: str = parameter(WITH_WSI, among(METHODS))
    corpus: str = parameter("built-in")
    open: str = parameter("", among(MEASURES))  # the measure whose working is shown ...
    working: str = parameter("with", among(("with", "without")))  # ... with or without WSI
