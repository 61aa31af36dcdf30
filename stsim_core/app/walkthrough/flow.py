"""The first screen: one picture from the sentence to the similarity. Each part opens its step."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from stsim_core.app.walkthrough.family import Scene, Step
from stsim_core.app.walkthrough.ribbons import Ribbon, ribbons
from stsim_core.app.walkthrough.shared_steps import (
    guesses,
    lost_words,
    score_link,
    used_instead,
    which_sense,
)
from stsim_core.app.walkthrough.walk_state import FLOW
from stsim_core.senses.result import Candidate
from stsim_core.views.markup import Html, action, bar, join, shorten, tag
from stsim_core.views.sense import sense_link, sense_tag
from stsim_core.views.vectors import BLANK

_SENSES, _CLUES = 4, 7  # on show
_REST = "the rest"


def column(kind: str, title: str, step: str, *body: Any) -> Html:
    head = action(title, " ›", to={"step": step}, cls="head")
    return tag("div.column", head, tag("div.boxes", body), cls=kind)


def meter(label: Any, value: float | None, role: str, to: dict[str, object]) -> Html:
    """A similarity from 0 to 1, or a question mark."""
    figure = tag("b.num", BLANK if value is None else f"{value:.3f}")
    return action(tag("span", label), figure, bar(value or 0, role), to=to, cls="meter")


def _flow(scene: Scene) -> Html:
    focus, family = scene.focus, scene.family
    if scene.hiding:
        return tag(
            "div.flow.guessing",
            column("rivals", "Competing glosses", "glosses", guesses(scene)),
            ribbons([Ribbon(0, 0, 1, "plain")], (1, 1), 8),
            column("winner", "Winner", "choice", tag("div.node", tag("b.large", BLANK))),
            ribbons([Ribbon(0, 0, 1, "plain")], (1, 1), 8),
            column("effect", "Similarity", "score", tag("div.node", tag("b.large", BLANK))),
        )
    shown, count = _best(scene), len(focus.word.candidates)
    clues, flows = clue_flows(scene)
    chips = [action(clue, to={"step": family.steps[2].name}, cls="chip second") for clue in clues]
    more = count > _SENSES and f": the best {_SENSES} of {count}"
    won = Ribbon(shown.index(focus.winner), 0, 1, "good")
    return tag(
        "div.flow",
        column(
            "clues", "Clues", family.steps[2].name, chips or tag("span.soft.small", "none found")
        ),
        ribbons(flows, (len(clues), len(shown))),
        tag(
            "div.column.rivals",
            tag(
                "div.heads",
                action("Competing glosses", more, " ›", to={"step": "glosses"}, cls="head"),
                action(family.score_name, " ›", to={"step": family.score_step}, cls="head"),
            ),
            tag("div.boxes", (_rival(scene, c) for c in shown)),
        ),
        ribbons([won], (len(shown), 1), 12),
        column("winner", "Winner", "choice", _winner(scene)),
        ribbons([Ribbon(0, 0, 1, "good")], (1, 1), 12),
        column("effect", "Similarity of the texts", "score", _effect(scene)),
    )


def _best(scene: Scene) -> list[Candidate]:
    """The candidates on show, in WordNet's order."""
    focus = scene.focus
    ranked = sorted(focus.word.candidates, key=lambda c: (c is not focus.winner, -c.score))
    return sorted(ranked[:_SENSES], key=lambda c: c.number)


def clue_flows(scene: Scene) -> tuple[list[str], list[Ribbon]]:
    """The strongest clues, and ribbons that share out each candidate's score among them."""
    shown = _best(scene)
    shares: dict[tuple[str, int], float] = {}
    strength: dict[str, float] = defaultdict(float)
    for row, c in enumerate(shown):
        amounts = scene.clues(c)
        scale = max(c.score, 0) / (sum(amounts.values()) or 1)
        for clue, amount in amounts.items():
            shares[clue, row] = scale * amount
            strength[clue] += scale * amount
    clues = sorted(strength, key=lambda clue: -strength[clue])
    if len(clues) > _CLUES:
        clues[_CLUES - 1 :] = [_REST]
    merged: dict[tuple[int, int], float] = defaultdict(float)
    for (clue, row), share in shares.items():
        merged[clues.index(clue if clue in clues else _REST), row] += share
    return clues, [
        Ribbon(left, row, share, "good" if shown[row] is scene.focus.winner else "plain")
        for (left, row), share in merged.items()
    ]


def _rival(scene: Scene, c: Candidate) -> Html:
    form, winner = scene.focus.word.form, scene.focus.winner
    opens = {"step": "glosses", "candidate": c.number}
    name = action(
        tag("b", form.replace("_", " ")), f": {sense_tag(form, c.id)}", to=opens, cls="value"
    )
    lines = "one-line" if len(scene.focus.word.candidates) >= _SENSES else None
    gloss = c.gloss != sense_tag(form, c.id) and tag("small.soft", shorten(c.gloss, 135), cls=lines)
    return tag(
        "div.rival",
        tag("div", tag("div.names", name, " ", sense_link(form, c.id)), gloss),
        tag("div.tally", score_link(scene, c), bar(scene.length(c))),
        cls="good" if c is winner else "plain",
    )


def _winner(scene: Scene) -> Html:
    word, winner = scene.focus.word, scene.focus.winner
    reasons = {
        "the only sense": len(word.candidates) == 1,
        "no evidence, so the first sense": word.fallback,
        "a tie, so the earliest": word.tie,
        "the highest score": True,
    }
    return action(
        tag("span", f"Here “{word.text}” is"),
        tag("b.large", sense_tag(word.form, winner.id)),
        tag("small.soft", next(said for said, holds in reasons.items() if holds)),
        to={"step": "choice"},
        cls="node good",
    )


def _effect(scene: Scene) -> Html:
    walk, focus = scene.walk, scene.focus
    ours, without = walk.both_scores(walk.measure)
    is_plain = walk.senses == walk.method and not any(walk.given)
    only = f"With “{focus.word.text}” chosen"
    meters: Iterable[Any] = (
        meter("Each word's first sense", without, "plain", {"step": "score"}),
        not walk.is_baseline
        and (
            meter(only, walk.score_with_only(focus), "good", {"step": "choice"}),
            meter(
                "With every word chosen" if is_plain else walk.title, ours, "wsi", {"step": "score"}
            ),
        ),
    )
    return tag("div.node", meters)


def caption(scene: Scene) -> Html:
    if scene.hiding:
        return join("The scores, the winner and the similarity show once you have guessed.")
    walk = scene.walk
    remarks = [
        used_instead(walk, scene.focus),
        *(lost_words(t, walk.settings) for t in walk.identified),
    ]
    usual = "A ribbon is as wide as that clue's share of a score. Click any part to open its step."
    return join([(said, " ") for said in remarks if said] or usual)


FIRST_SCREEN = Step(
    FLOW,
    "Overview",
    "What does “{word}” mean here?",
    "Each {sense} in the dictionary {WordNet} competes, and the rest of the sentence decides.",
    _flow,
    ask=which_sense,
    shows_choices=True,
)
