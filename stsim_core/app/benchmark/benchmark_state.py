"""What the Sense benchmark is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import among, parameter, several, yes
from stsim_core.app.uses.uses_state import WithUses
from stsim_core.base.settings import OPTIONS
from stsim_core.senses.all_methods import METHODS

_FILTERS = ("corpus", "part", "raw", "methods", "method", "show", "right", "word", *OPTIONS)


@dataclass(frozen=True, kw_only=True)
class BenchmarkState(WithUses):
    page = "benchmark"

    corpus: str = parameter("twa")
    part: str = parameter("", until=("corpus",))
    raw: bool = parameter(False, yes)
    methods: tuple[str, ...] | None = parameter(None, several(among(METHODS)))
    view: str = parameter("", among(("results", "errors", "map")))
    method: str = parameter("", among(METHODS))
    show: str = parameter("", among(("wrong", "right", "unearned", "all")))
    right: str = parameter("*")
    word: str = parameter("*", until=("corpus", "part"))
    listed: int = parameter(0, among(range(10_000)), until=_FILTERS)
