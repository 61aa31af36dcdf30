"""What would give a word the expected sense, and what other systems gave it."""

from collections.abc import Mapping
from contextlib import suppress

from stsim_core.app.debug.word_actions import switching
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.errors import StsimError
from stsim_core.debugging.focus import DebugFocus
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.markup import Html, action, join, note, shorten, tag
from stsim_core.views.sense import named_sense, sense_tag

_NAMED = 3


def remedies(focus: DebugFocus) -> Html:
    word, rival, side = focus.word, focus.contrast.rival, focus.side
    buttons = []
    if rival and rival.sense != focus.override and not side.question.targets:
        to = focus.overriding(rival.sense) | {
            "expected": focus.right if rival.sense in focus.right else rival.sense
        }
        look = "primary" if rival.sense == focus.expected else None
        label = f"Override with “{sense_tag(word.form, rival.id)}”"
        buttons.append(action(label, to=to, cls=look, data_id="override"))
    if focus.override:
        buttons.append(action("Undo the override", to=focus.overriding(None), data_id="override"))
    if not side.question.targets:
        to = dict(WalkState.opening(side=side.number, word=word.start, method=side.method))
        buttons.append(action("Walk through it", to=to, cls="link"))
    others = []
    if rival and rival.sense == focus.expected:
        others += [
            action(METHODS[method].title, to={"method": method}, cls="link")
            for sense in focus.wanted
            for method in focus.row.choosing(sense)
        ]
        flipping = [i.word for i in focus.influences if i.verdict.sense in focus.wanted]
        others += [
            action(
                f"“{w}” switched off", to=switching(side.question.settings, w, False), cls="link"
            )
            for w in flipping[:_NAMED]
        ]
    also = bool(others) and [tag("span.soft", "The expected sense wins with"), others]
    return join(_not_a_candidate(focus), tag("div.chips.remedies", buttons, also))


def other_systems(form: str, choices: Mapping[str, str]) -> Html:
    """The senses that a link says other systems chose."""

    def said(sense: str) -> Html | str:
        with suppress(StsimError):
            return named_sense(form, sense)
        return "no sense that WordNet has" if sense else "nothing"

    return join(
        tag("p.small.other-system", tag("b", shorten(name, 40)), " chose ", said(sense))
        for name, sense in choices.items()
    )


def _not_a_candidate(focus: DebugFocus) -> Html | None:
    word = focus.word
    if not focus.expected or any(c.sense == focus.expected for c in word.candidates):
        return None
    ways = [
        action(label, to={name: "no"})
        for name, label in (
            ("use_pos", "Allow every part of speech"),
            ("multiwords", "Do not join multiword entries"),
        )
        if getattr(word.passage.settings, name) and (name == "use_pos" or "_" in word.form)
    ]
    said = f"The expected {focus.expected} is not among the candidates here, so it could not win. "
    return note(said, ways, kind="warning")
