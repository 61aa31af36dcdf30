"""Links to the working behind a score. They name all it depends on, so it is the same there."""

from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.page_state import Changes
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.settings import Settings
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITHOUT_WSI, System


def to_compare(
    system: System,
    settings: Settings,
    texts: tuple[str, str] | None = None,
    corpus: str | None = None,
) -> Changes:
    """Without `texts`, for the visitor's own, with their overrides. `corpus` is Compare's name."""
    without = system.method == WITHOUT_WSI
    return CompareState.opening(
        **_about(texts),
        open=system.measure,
        senses=None if without else system.method or None,
        working="without" if without else None,
        corpus=corpus,
        settings=system.settings(settings),
    )


def to_walk(
    system: System, settings: Settings, texts: tuple[str, str] | None = None
) -> Changes | None:
    """None for a measure that the walk-through does not explain."""
    if system.measure not in WORD_MEASURES:
        return None
    return WalkState.opening(
        **_about(texts),
        step="score",
        measure=system.measure,
        method=system.method,
        settings=system.settings(settings),
    )


def _about(texts: tuple[str, str] | None) -> dict[str, str]:
    if texts is None:
        return {}
    return {"text1": texts[0], "text2": texts[1], "override1": "", "override2": ""}
