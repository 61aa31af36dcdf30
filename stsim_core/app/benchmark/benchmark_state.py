"""What the Word senses page is showing."""

from dataclasses import dataclass

from stsim_core.app.contest.contest_state import PAGE, RESULTS, ContestState
from stsim_core.app.page_state import among, parameter, several, yes
from stsim_core.app.uses.uses_state import WithUses
from stsim_core.senses.all_methods import METHODS

ANY = "*"
_FILTERS = (*RESULTS, "view", "method", "show", "right", "word", "confused")


def _system(name: str) -> str:
    return METHODS[name].spelling if name in METHODS.rows else name


@dataclass(frozen=True, kw_only=True)
class BenchmarkState(WithUses, ContestState):
    page = "benchmark"

    corpus: str = parameter("twa")
    part: str = parameter("", until=("corpus",))
    raw: bool = parameter(False, yes)
    methods: tuple[str, ...] | None = parameter(None, several(among(METHODS)))
    view: str = parameter("")
    method: str = parameter("", _system)  # or the name of predictions
    show: str = parameter("", among(("wrong", "right", "unearned", "all")))
    right: str = parameter(ANY)
    word: str = parameter(ANY, until=("corpus", "part"))
    confused: str = parameter("")  # holds the examples of one mistake open
    listed: int = parameter(0, PAGE, until=_FILTERS)
