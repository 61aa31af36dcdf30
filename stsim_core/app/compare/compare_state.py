"""What the Compare page is showing."""

from dataclasses import dataclass
from typing import Self

from stsim_core.app.page_state import Changes, PageState, among, parameter, several
from stsim_core.base.cache import cached_property
from stsim_core.evaluation.comparison import default_measures
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import NAMED
from stsim_core.senses.all_methods import METHODS

BUILT_IN, OWN = "built-in", "own"


@dataclass(frozen=True, kw_only=True)
class CompareState(PageState):
    page = "compare"
    hides_answer = True

    measures: tuple[str, ...] | None = parameter(None, several(among(MEASURES)), sticky=True)
    senses: str = parameter(WITH_WSI, among(METHODS))
    corpus: str = parameter(BUILT_IN, among((BUILT_IN, OWN, *NAMED)))
    open: str = parameter("", among(MEASURES))  # the measure whose working is shown ...
    working: str = parameter("with", among(("with", "without")))  # ... with or without WSI

    @cached_property
    def shown(self) -> tuple[str, ...]:
        """The measures chosen, and one that a link has opened, in the registry's order."""
        listed = self.measures
        if listed is None:
            others = (name for name in default_measures() if _name(name) != _name(self.open))
            listed = tuple(MEASURES[name].spelling for name in others)
        names = list(MEASURES.rows)
        chosen = dict.fromkeys(filter(None, [*listed, self.open]))
        return tuple(sorted(chosen, key=lambda spelling: names.index(_name(spelling))))

    def changed(self, changes: Changes) -> Self:
        """A working closes when its measure goes, and stays open when only the variant changes."""
        new = super().changed(changes)
        if "measures" not in changes or "open" in changes or new.open in (new.measures or ()):
            return new
        added = [each for each in new.measures or () if each not in self.shown]
        return new.changed({"open": next((m for m in added if _name(m) == _name(new.open)), None)})


def _name(spelling: str) -> str:
    return spelling.partition(":")[0]
