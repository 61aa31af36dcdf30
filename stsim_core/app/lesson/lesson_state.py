"""What the Lesson page is showing. Answers are no part of it, so no link holds them."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, among, parameter

ANSWER = "answer_"  # how the name starts under which the tab keeps one


@dataclass(frozen=True, kw_only=True)
class LessonState(PageState):
    page = "lesson"

    lesson: str = parameter("", sticky=True)
    edit: int | None = parameter(None, among(range(1_000)), until=("lesson",))  # 0: its title
