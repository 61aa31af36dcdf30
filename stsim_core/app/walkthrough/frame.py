"""The stepper that every walk-through shares: Back and Next, the texts, a step, the pseudocode."""

import json
from collections.abc import Sequence
from typing import Any

from stsim_core.app.walkthrough import flow, part2
from stsim_core.app.walkthrough.family import Scene, Step
from stsim_core.app.walkthrough.program import program
from stsim_core.app.walkthrough.steps import steps_of
from stsim_core.app.walkthrough.text_panel import as_read, text_panel
from stsim_core.app.walkthrough.walk_state import FLOW, PART2, SVSM
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.choosing import labelled_menu, menu, switch
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import sense_line
from stsim_core.views.titles import menu_titles

_TERMS = {name: term(name) for name in ("WordNet", "sense", "gloss", "cosine", "WSI", "embedding")}
_TERMS["stop words"] = term("stop word", "stop words")
IN_EVERY_METHOD = ("words", "glosses", "choice", *PART2)
_SVSM_TITLE = "SVSM (no senses)"
# On the first screen, one method of each family.
_FIRST_PICKS = {
    "gloss-context": "Gloss and context",
    "lesk:textbook": "Lesk",
    "pagerank": "Graph",
    "embedding": "Embedding",
    SVSM: "SVSM",
}


def screen(scene: Scene, step: Step, above: Any, code: bool = False) -> Html:
    """`above` stands over the step's picture: its question or verdict, and any message."""
    family, steps = scene.family, steps_of(scene.family)
    shown = steps[1] if step.of_word and not scene.found else step  # with no word, say why
    in_part2, is_flow = shown.name in PART2, shown.name == FLOW
    number = f"{steps.index(shown)}. " * (not is_flow)
    heading = tag("h1", number, _filled(shown.title, scene, in_part2))
    header = tag("header", heading, " ", _filled(shown.sentence, scene, in_part2))
    body = program(family.program) if code else shown.draw(scene)
    texts = text_panel(scene, step)
    if is_flow:
        caption = None if family.whole else flow.caption(scene)
        messages = _messages(scene, False), above
        stage = picture(header, texts, messages, body, name="stsim-overview", caption=caption)
    else:
        main = (
            header,
            _messages(scene, in_part2),
            in_part2 and part2.menus(scene.walk),
            shown.of_candidate and _candidate_menu(scene),
            above,
            tag(
                "div.body",
                body,
                data_keep=f"body {shown.name}",
                tabindex=0,
                role="group",
                aria_label=shown.title,
            ),
        )
        aside = not in_part2 and _pseudocode(scene, shown, code)
        stage = join(texts, tag("div.stage", tag("div.main", main), aside))
    return tag(
        "div.walk",
        _stepper(scene, steps, step),
        tag("section.step", stage, data_step=step.name, cls="overview" if is_flow else None),
    )


def given(scene: Scene, step: Step) -> Html:
    """The texts and the step's picture, for a phone or for paper."""
    texts = (tag("p", tag("b", f"Text {n}: "), text) for n, text in enumerate(scene.walk.texts, 1))
    if step.of_word and not scene.found:
        return join(texts)
    about = step.of_candidate and sense_line(scene.focus.word.form, scene.focus.candidate.id)
    return tag(
        "div.step", texts, about and tag("p", tag("b", "Candidate: "), about), step.draw(scene)
    )


def _filled(words: str, scene: Scene, in_part2: bool) -> Html:
    walk = scene.walk
    measure = WORD_MEASURES[walk.measure if in_part2 else walk.settings.wsi_measure].title
    return join(words).format(word=scene.found and scene.found.word.text, measure=measure, **_TERMS)


def _messages(scene: Scene, in_part2: bool) -> Html | None:
    walk = scene.walk
    if scene.family.whole:
        return None
    problems = [
        # Read alone, a text of stop words gives the real reason.
        note(
            tag("b", f"Text {n}: "), walk.identified[n - 1].problem or text.problem, kind="warning"
        )
        for n, text in enumerate(as_read(scene, in_part2), 1)
        if text.problem
    ]
    if walk.keeps_stop_words and in_part2:
        problems.append(note(f"The texts are {walk.sentences.note}."))
    elif walk.keeps_stop_words:
        problems.append(note("So that there is something to compare, Part 2 keeps the stop words."))
    return join(problems, walk.by_hand.messages if in_part2 else scene.found and scene.found.remark)


def _candidate_menu(scene: Scene) -> Html:
    word = scene.focus.word
    titles = {c.number: sense_line(word.form, c.id) for c in word.candidates}
    return tag("div.menus", labelled_menu("Candidate", "candidate", titles, scene.focus.number))


def _stepper(scene: Scene, steps: Sequence[Step], now: Step) -> Html:
    at = steps.index(now)

    def button(step: Step) -> Html:
        number = steps.index(step)
        return action(
            (str(number), tag("span", f" {step.label}")) if number else step.label,
            to={"step": step.name},
            aria_current=step is now and "step",
            aria_label=bool(number) and f"{number} {step.label}",
        )

    def move(label: str, by: int, key: str) -> Html:
        return tag(
            "button.move",
            label,
            type="button",
            cls="primary" if by > 0 else None,
            data_move=by,
            data_id=key,
            aria_disabled=not 0 <= at + by < len(steps) and "true",  # disabled would lose the focus
            aria_keyshortcuts=key,
            title=f"Or press {key}",
        )

    also = json.dumps({} if now.name in IN_EVERY_METHOD else {"step": None})
    titles = {**menu_titles(METHODS), SVSM: _SVSM_TITLE}
    method = menu("method", titles, scene.walk.method, data_also=also, aria_label="Method")
    if at:
        first = [button(step) for step in steps[1:] if step.name not in PART2]
        second = [button(step) for step in steps if step.name in PART2]
        title = "Part 1: choose a word's sense with " if second else "Compare the texts with "
        parts = [
            tag("div.part.start", tag("div", button(steps[0]))),
            tag("div.part", tag("small", tag("span.soft", title), method), tag("div", first)),
        ]
        if second:
            title = tag("small.soft", "Part 2: compare the texts")
            parts.append(tag("div.part", title, tag("div", second)))
    else:  # the picture itself opens the steps
        name = scene.walk.method.partition(":")[0]
        picks = (
            switch(title, to={"method": own}, on=own.partition(":")[0] == name)
            for own, title in _FIRST_PICKS.items()
        )
        parts = [tag("div.picks", tag("b", "Method"), picks, tag("small.soft", "or any:"), method)]
    return tag(
        "nav.stepper",
        tag("div.moves", move("‹ Back", -1, "PageUp"), move("Next ›", 1, "PageDown")),
        parts,
        aria_label="Steps",
        data_steps=json.dumps([{"step": step.name} for step in steps]),
        data_at=at,
    )


def _pseudocode(scene: Scene, step: Step, code: bool) -> Html:
    family = scene.family
    lines = (
        tag(
            "li",
            tag("span.soft", number or ""),
            tag("span", text, style=f"padding-left:{0.7 * indent:g}em"),
            aria_current=number in step.lines and "true",
        )
        for number, (indent, text) in enumerate(family.code)
    )
    label = "Back to the step" if code else "The code, in plain Python"
    return tag(
        "aside.algorithm",
        tag("h2", family.title),
        tag("ol", lines),
        tag("p.small.soft", family.source or METHODS[scene.walk.method].source),
        family.program
        and tag("p.small", action(label, to={"code": not code}, cls="link", data_id="code")),
        aria_label=family.title,
    )
