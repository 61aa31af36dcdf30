"""What the Lesson page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import (
    PageState,
    parameter,
)


@dataclass(frozen=True, kw_only=True)
class LessonState(PageState):
    page = "lesson"

    answer1: str = parameter("")
    answer2: str = parameter("")
    answer3: str = parameter("")
    answer4: str = parameter("")
    answer5: str = parameter("")
    answer6: str = parameter("")
    answer7: str = parameter("")
    answer8: str = parameter("")
