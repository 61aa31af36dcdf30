"""From the walk-through's state to its screen and its downloads."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial

from stsim_core.app.walkthrough.frame import screen
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.base.cache import remembered
from stsim_core.base.runner import Cost
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.debugging.focus import evidence_to_save
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.views import export
from stsim_core.views.markup import Html
from stsim_core.views.titles import menu_titles

Files = dict[str, tuple[str, Callable[[], str]]]  # name -> its button's label, and its contents


def cost(now: WalkState, handout: bool = False) -> Cost:
    methods = {WITH_WSI} if now.in_part1 and not handout else {WITH_WSI, now.senses}
    return Cost.of(map(METHODS.__getitem__, methods), now.texts, 5 if handout else 1)


def view(now: WalkState, offers_model: bool = False) -> Html:
    step = next(step for step in STEPS if step.name == now.step)
    methods = menu_titles(METHODS, lambda method: offers_model or not method.needs_model)
    return screen(*_subject(now), step, Guess(now.guess, now.answer), methods)


def file_names(now: WalkState) -> dict[str, dict[str, str]]:
    """Under each caption, label -> name."""
    return {
        caption: {label: name for name, (label, _) in files.items()}
        for caption, files in _files(now).items()
    }


def file(now: WalkState, name: str) -> bytes:
    contents = next(files[name][1]() for files in _files(now).values() if name in files)
    return for_spreadsheet(contents) if name.endswith(".csv") else contents.encode()


def _files(now: WalkState) -> dict[str, Files]:
    walk, focus = _subject(now)
    files: dict[str, Files] = {
        "Handouts to print on A4, for this word and candidate": {
            "worksheet.html": ("Worksheet", partial(handout, walk, focus, solved=False)),
            "solution.html": ("Solution", partial(handout, walk, focus, solved=True)),
        }
    }
    parts = {1: (focus.working.vectors, _word_trace(focus))} if focus else {}
    for n, (vectors, trace) in {**parts, 2: (walk.sentences.vectors, walk.sentences)}.items():
        files[f"Part {n}"] = {
            f"part{n}-vectors.tex": ("LaTeX", partial(export.vectors_latex, vectors, n == 2)),
            f"part{n}-vectors.csv": ("CSV", partial(export.vectors_csv, vectors)),
            f"part{n}-trace.json": ("Trace (JSON)", partial(export.trace_json, trace)),
        }
    return files


def _word_trace(focus: WalkFocus) -> dict[str, object]:
    about = {f.name: getattr(focus.word, f.name) for f in fields(focus.word) if f.repr}
    return about | {"trace": evidence_to_save(focus.word, (focus.winner, focus.candidate))}


def _subject(now: WalkState) -> tuple[Walk, WalkFocus | None]:
    asked = Walk(
        now.texts, now.settings, now.measure, now.senses, now.overrides, now.by_hand, now.printed
    )
    walk = _kept(asked)
    return walk, walk.focus(now.side, now.word, now.candidate, secret=now.guess)


@remembered(size=lambda walk: 400 * sum(map(len, walk.texts)))
def _kept(walk: Walk) -> Walk:
    """An equal walk from an earlier step, with what it has worked out."""
    return walk
