"""What the Lesson page is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, parameter


def _typed(answer: str) -> str:
    return answer[:20]


@dataclass(frozen=True, kw_only=True)
class LessonState(PageState):
    page = "lesson"

    answer1: str = parameter("", _typed)
    answer2: str = parameter("", _typed)
    answer3: str = parameter("", _typed)
    answer4: str = parameter("", _typed)
    answer5: str = parameter("", _typed)
    answer6: str = parameter("", _typed)
    answer7: str = parameter("", _typed)
    answer8: str = parameter("", _typed)
