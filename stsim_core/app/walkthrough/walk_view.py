"""From the walk-through's state to its screen, its question and its downloads."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial

from stsim_core.app.walkthrough import frame, guess
from stsim_core.app.walkthrough.families import family_of
from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.program import program_text
from stsim_core.app.walkthrough.steps import steps_of
from stsim_core.app.walkthrough.svsm_family import BY_CORPUS
from stsim_core.app.walkthrough.walk import Walk, WalkFocus, address
from stsim_core.app.walkthrough.walk_state import SVSM, WalkState
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.base.cache import remembered
from stsim_core.base.runner import Cost
from stsim_core.corpora.csv_output import for_spreadsheet
from stsim_core.debugging.focus import evidence_to_save
from stsim_core.engine.union_set import Vectors
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS
from stsim_core.views import export
from stsim_core.views.markup import Html, note
from stsim_core.views.questions import StepQuestion
from stsim_core.views.titles import menu_titles

Files = dict[str, tuple[str, Callable[[], str]]]  # name -> its button's label, and its contents
_SHORT = 1_000  # characters of both texts, past which a step is too dear to draw on spec


def cost(now: WalkState, handout: bool = False) -> Cost:
    methods = [METHODS[name] for name in set(now.sense_methods)]
    return Cost.of(methods or [MEASURES[SVSM]], now.texts, 5 if handout else 1)


def family(now: WalkState) -> Family:
    return BY_CORPUS if now.method == SVSM else family_of(METHODS[now.method])


def _posed(now: WalkState) -> tuple[Scene, Step, StepQuestion | None]:
    guessing = now.guess or now.locked
    scene, step = _staged(now, guessing)
    asked = _asked(scene, step) if guessing else None
    hiding = bool(asked and (now.locked or guess.is_open(asked, now.answer)))
    return replace(scene, hiding=hiding), step, asked


def view(now: WalkState) -> Html:
    scene, step, asked = _posed(now)
    above = []
    if step.name != now.step and now.step not in frame.IN_EVERY_METHOD:
        above.append(note(f"This method has no step “{now.step}”.", kind="warning"))
    if asked and not scene.hiding:
        above.append(guess.verdict(asked, now.answer))
    elif asked and not now.locked:
        above.append(guess.asking(scene, asked, now.answer, step.shows_choices))
    return frame.screen(scene, step, above, now.code and bool(scene.family.program))


def with_neighbours(now: WalkState) -> tuple[Html, dict[str, str]]:
    """The screen, and the steps before and after it for `board`, unless they may hold an answer."""
    scene, step, _ = _posed(now)
    names = [each.name for each in steps_of(scene.family)]
    at = names.index(step.name)
    waits = scene.hiding or now.locked or sum(map(len, now.texts)) > _SHORT
    near = [] if waits else names[max(at - 1, 0) : at + 2]
    steps = {name: now.changed({"step": name}) for name in near}
    drawn = partial(_drawn, tuple(menu_titles(METHODS)))
    return drawn(now), {name: "" if to == now else str(drawn(to)) for name, to in steps.items()}


@remembered(size=lambda html: 2 * len(html))
def _drawn(offered: tuple[str, ...], now: WalkState) -> Html:
    """A step is sent three times. The methods on offer are in the key, as a download adds one."""
    return view(now)


def question(now: WalkState) -> StepQuestion | None:
    """What Guess first asks at this step, if anything."""
    return _asked(*_staged(now, guessing=True))


def given(now: WalkState) -> Html:
    """What it takes to answer this step's question, and nothing that gives the answer away."""
    scene, step = _staged(now, guessing=True)
    return frame.given(replace(scene, hiding=bool(_asked(scene, step)), locked=True), step)


def pinned(now: WalkState) -> WalkState:
    """With the word and candidate on show spelled out, so that guessing does not change them."""
    scene, step = _staged(now, now.guess or now.locked)
    if not (focus := step.of_word and scene.found):
        return now
    place = {"side": focus.side + 1, "word": address(focus.text, focus.word)}
    return now.changed(place | {"candidate": focus.number if step.of_candidate else None})


def _asked(scene: Scene, step: Step) -> StepQuestion | None:
    return step.ask(scene) if step.ask and (scene.found or not step.of_word) else None


def _staged(now: WalkState, guessing: bool) -> tuple[Scene, Step]:
    scene = _scene(now, guessing)
    steps = steps_of(scene.family)
    return scene, next((step for step in steps if step.name == now.step), steps[0])


def _scene(now: WalkState, guessing: bool) -> Scene:
    walk = _kept(
        Walk(
            now.texts,
            now.settings,
            now.measure,
            now.method,
            now.senses or now.method,
            now.overrides,
            now.by_hand,
            now.printed,
            now.corpus,
        )
    )
    own = family(now)
    focus = None if own.whole else walk.focus(now.side, now.word, now.candidate, secret=guessing)
    return Scene(walk, own, focus, guessing, round=now.round, locked=now.locked)


@remembered(size=lambda walk: 400 * sum(map(len, walk.texts)))
def _kept(walk: Walk) -> Walk:
    """An equal walk from an earlier step, with what it has worked out."""
    return walk


def on_paper(now: WalkState) -> Scene:
    """For a handout. Its candidate is drawn by lot, unless one that loses was picked."""
    scene = _scene(now, guessing=True)
    if scene.found and scene.focus.candidate is scene.focus.winner:
        scene = _scene(replace(now, candidate=None), guessing=True)
    return replace(scene, round=None)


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
    scene, paper = _scene(now, now.guess), on_paper(now)
    files: dict[str, Files] = {
        "Handouts to print on A4": {
            "worksheet.html": ("Worksheet", partial(handout, paper, solved=False)),
            "solution.html": ("Solution", partial(handout, paper, solved=True)),
        }
    }
    if scene.family.whole:
        return files
    parts: dict[int, tuple[object, object]] = {
        2: (scene.walk.sentences.vectors, scene.walk.sentences)
    }
    if focus := scene.found:
        parts[1] = getattr(focus.working, "vectors", None), _word_trace(focus)
    for n, (vectors, trace) in sorted(parts.items()):
        own = files[f"Part {n}"] = {}
        if isinstance(vectors, Vectors):
            own[f"part{n}-vectors.tex"] = "LaTeX", partial(export.vectors_latex, vectors, n == 2)
            own[f"part{n}-vectors.csv"] = "CSV", partial(export.vectors_csv, vectors)
        own[f"part{n}-trace.json"] = "Trace (JSON)", partial(export.trace_json, trace)
    if name := scene.family.program:
        files["The method in plain Python"] = {name: ("The code", partial(program_text, name))}
    return files


def _word_trace(focus: WalkFocus) -> dict[str, object]:
    about = {f.name: getattr(focus.word, f.name) for f in fields(focus.word) if f.repr}
    return about | {"trace": evidence_to_save(focus.word, (focus.winner, focus.candidate))}
