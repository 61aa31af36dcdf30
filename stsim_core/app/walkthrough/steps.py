"""The steps of a whole walk-through, in order."""

from stsim_core.app.walkthrough import part2
from stsim_core.app.walkthrough.family import Family, Step
from stsim_core.app.walkthrough.flow import FIRST_SCREEN
from stsim_core.app.walkthrough.paper_family import ALGORITHM_1


def steps_of(family: Family) -> tuple[Step, ...]:
    return family.steps if family.whole else (FIRST_SCREEN, *family.steps, *part2.STEPS)


STEPS = steps_of(ALGORITHM_1)  # the paper's
