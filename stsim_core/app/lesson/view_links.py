"""A view of the app as a link, which is how a lesson and the teacher's screen name one."""

from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.page_state import STATES, Changes, PageState
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.cache import once
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.base.settings import OPTIONS
from stsim_core.views.markup import shorten

_OF_TEXTS = WalkState, DebugState, CompareState


def view_at(link: str) -> PageState:
    """The view that a link opens. Any address before the page's name is ignored."""
    try:
        parts = urlsplit(link.strip())
    except ValueError as error:
        raise StsimError("This is no link. Copy one from the app's address bar.") from error
    page, pages = parts.path.rpartition("/")[2] or WalkState.page, _pages()
    if page not in pages:
        raise StsimError(f"The app has no page “{shorten(page)}”. It has {', '.join(pages)}.")
    asked = dict(parse_qsl(parts.query, keep_blank_values=True))
    view, bad = pages[page].read(asked)
    if unknown := [name for name in asked if name not in _names(view)]:
        raise StsimError(f"The {page} page has no parameter “{shorten(unknown[0])}”.")
    if bad:
        raise StsimError(f"The link's {bad[0]} cannot be “{shorten(asked[bad[0]])}”.")
    for number, text in enumerate(view.texts, 1):
        check_text(text, f"The link's text{number}")
    return view


def link_to(view: PageState) -> str:
    """Relative to the app's address, and without what the visitor has answered there."""
    kept = {n: v for n, v in view.parameters().items() if n not in ("answer", "question", "locked")}
    return f"{view.page.removeprefix(WalkState.page)}?{urlencode(kept)}"


def exactly(view: PageState) -> Changes:
    """For `action` or `state.update`: that view, with none of the visitor's texts or settings."""
    return {"page": view.page, **dict.fromkeys(_names(view)), **view.parameters(), "locked": None}


def same_subject(a: PageState, b: PageState) -> bool:
    """Whether one view may show what is asked about the other."""
    if isinstance(a, _OF_TEXTS) and isinstance(b, _OF_TEXTS):
        return a.texts == b.texts
    return a.page == b.page


def in_lesson(view: PageState) -> bool:
    return isinstance(view, LessonState) or bool(view.question)


def _names(view: PageState) -> list[str]:
    return [name for name in (*vars(view), *OPTIONS) if name != "settings"]


@once(maxsize=1)
def _pages() -> dict[str, type[PageState]]:
    """A page is known once its state is imported, which outside the app nothing else does."""
    for path in sorted(Path(__file__).parents[1].glob("*/*_state.py")):
        import_module(f"stsim_core.app.{path.parent.name}.{path.stem}")
    return STATES
