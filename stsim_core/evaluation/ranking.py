"""Which system is best, which are not significantly worse, and how all differ from one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from stsim_core.base.errors import StsimError
from stsim_core.corpora.table import name_key
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.result_table import BEST, LEVEL, MARKS
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.evaluation.systems import System

KEY = f"{MARKS[BEST]} is the best, and {MARKS[LEVEL]} is not significantly worse (5%, Holm)."


def ranked(
    results: Sequence[SystemResult], outcomes: Outcomes, against: System | None = None
) -> list[SystemResult]:
    """The results in their own order, each with its rank, standing and any difference."""
    values = {each: round(outcomes.value(each), 9) for each in outcomes.values}
    values = {each: value for each, value in values.items() if not math.isnan(value)}
    from_best = outcomes.against(max(values, key=values.__getitem__)) if len(values) > 1 else {}
    differences = outcomes.against(against) if against else {}

    def placed(result: SystemResult) -> SystemResult:
        each = result.system
        result = replace(result, difference=differences.get(each))
        if each not in values:
            return result
        rank = 1 + sum(other > values[each] for other in values.values())
        level = bool(from_best) and not from_best[each].significant
        return replace(result, rank=rank, standing=(BEST if rank == 1 else LEVEL) * level)

    return list(map(placed, results))


def named(given: object, systems: Iterable[System]) -> System | None:
    """The one that a user means: by its spelling, its title, its measure or how its name begins."""
    name = getattr(given, "__name__", None) or str(given)
    key, systems = name_key(name), list(systems)
    ways = (
        lambda each: each.spelling == name,
        lambda each: key in (name_key(each.spelling), name_key(each.title)),
        lambda each: name in (own := each.measure or each.method, own.partition(":")[0]),
        lambda each: each.given.partition(".")[0] == name.partition(".")[0] != "",
    )
    for matches in ways:
        if len(found := list(filter(matches, systems))) > 1:
            spellings = ", ".join(repr(each.spelling) for each in found)
            raise StsimError(f"--against {name} could be any of {spellings}.")
        if found:
            return found[0]
    return None
