"""Why this sense and not that one, and what would change the outcome."""

from collections.abc import Sequence
from contextlib import suppress

from stsim_core.app.debug.word_actions import amount, score_text, switching
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.errors import StsimError
from stsim_core.debugging.contrast import Difference
from stsim_core.debugging.focus import DebugFocus
from stsim_core.lexicon import wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import TIE
from stsim_core.senses.gloss_context import GlossEvidence
from stsim_core.senses.method import Contribution, Evidence
from stsim_core.senses.result import Candidate
from stsim_core.views.markup import Html, action, bar, join, link_button, note, shorten, tag
from stsim_core.views.sense import sense_label
from stsim_core.views.tables import table

_ROWS, _NAMED = 12, 3


def why(focus: DebugFocus) -> Html:
    word, found = focus.word, focus.contrast
    names = [f"{word.form} {c.number}" for c in (found.winner, found.rival) if c]
    return tag(
        "section.why",
        tag("h2", f"Why {' and not '.join(names)}?"),
        _not_a_candidate(focus),
        tag("p.answer", _answer(focus, names), _in_use(focus)),
        _remedies(focus),
        _table(focus),
        (_extras(*each) for each in zip(names, ("first", "second"), found.evidence, strict=False)),
        tag("p.small.soft", f"{word.method.summary} Score: {word.method.formula}."),
        _walk_through(focus),
    )


def _walk_through(focus: DebugFocus) -> Html | None:
    """The walk-through shows the vectors of the paper's own method."""
    word, found = focus.word, focus.contrast
    if not isinstance(found.evidence[0], GlossEvidence) or focus.side.question.targets:
        return None
    place = WalkState.opening(step="vectors", side=focus.side.number, word=word.start)
    links = [
        action(
            f"V1 and V2 of {word.form} {candidate.number}",
            to={**place, "candidate": candidate.number},
            cls="link",
        )
        for candidate in (found.winner, found.rival)
        if candidate
    ]
    return tag("div.chips.remedies", tag("span.soft", "In the walk-through:"), links)


def _not_a_candidate(focus: DebugFocus) -> Html | None:
    word = focus.word
    if not focus.expected or any(c.sense == focus.expected for c in word.candidates):
        return None
    remedies = [
        action(label, to={name: "no"})
        for name, label in (
            ("use_pos", "Allow every part of speech"),
            ("multiwords", "Do not join multiword entries"),
        )
        if getattr(word.passage.settings, name) and (name == "use_pos" or "_" in word.form)
    ]
    said = f"The expected {focus.expected} is not among the candidates here, so it could not win. "
    return note(said, remedies, kind="warning")


def _answer(focus: DebugFocus, names: Sequence[str]) -> Html:
    """The table's gist in a sentence or two."""
    found, method = focus.contrast, focus.word.method
    if not found.rival:
        return join("It is the only candidate, so there was nothing to decide.")
    agreed = focus.expected == found.winner.sense and "The method chose the sense you expected. "
    if focus.word.fallback:
        return join(agreed, "No sense has any evidence, so the method fell back on the first.")
    ours, theirs = (score_text(c.score, method) for c in (found.winner, found.rival))
    if found.winner.score - found.rival.score <= TIE * min(abs(found.winner.score), 1):
        return join(agreed, f"Both score {ours}. A tie goes to the sense that WordNet lists first.")
    helping = [d for d in found.differences if d.value > 0][:_NAMED]
    parts = [
        join(", " if k else "", tag("b", d.word), f" ({amount(d.value, '+')}{_how(d) * (not k)})")
        for k, d in enumerate(helping)
    ]
    place = "the runner-up, " * (focus.expected != found.rival.sense)
    gains = "In log odds, it gains most from " if method.probabilities else "It gains most from "
    return join(
        agreed,
        tag("b.first.ink", names[0]),
        f" has {ours} against {theirs} for {place}",
        tag("b.second.ink", names[1]),
        ". ",
        bool(parts) and [gains, parts, "."],
    )


def _in_use(focus: DebugFocus) -> str | None:
    used = next((c for c in focus.word.candidates if c.sense == focus.override), None)
    if used is None or used.sense == focus.word.sense:
        return None
    return f" The similarity uses your override, {focus.word.form} {used.number}."


def _how(difference: Difference) -> str:
    part = difference.for_winner
    return f": {shorten(part.note, 70)}" if part and part.note else ""


def _remedies(focus: DebugFocus) -> Html | None:
    word, rival, side = focus.word, focus.contrast.rival, focus.side
    buttons = []
    if rival and rival.sense != focus.override and not side.question.targets:
        to = focus.overriding(rival.sense) | {
            "expected": focus.right if rival.sense in focus.right else rival.sense
        }
        look = "primary" if rival.sense == focus.expected else None
        label = f"Override with {word.form} {rival.number}"
        buttons.append(action(label, to=to, cls=look, data_id="override"))
    if focus.override:
        buttons.append(action("Undo the override", to=focus.overriding(None), data_id="override"))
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
    return tag("div.chips.remedies", buttons, also) if buttons or others else None


def _table(focus: DebugFocus) -> Html:
    found, word = focus.contrast, focus.word
    candidates = [c for c in (found.winner, found.rival) if c]
    shown, rest = found.differences[:_ROWS], found.differences[_ROWS:]
    largest = max((abs(d.value) for d in shown), default=0) or 1

    def head(candidate: Candidate, role: str) -> Html:
        label = sense_label(word.form, candidate.number, candidate.sense, candidate.gloss, 90)
        return tag("th", label, scope="col", cls=role)

    def line(name: str, cells: Sequence[object], gap: float, look: str = "") -> Html:
        favours = bar(abs(gap) / largest, "first" if gap > 0 else "second")
        difference = found.rival and tag("td.num", amount(gap, "+"), not look and favours)
        cells = [tag("td", cell) for cell in cells[: len(candidates)]]
        return tag("tr", tag("th", name, scope="row"), cells, difference, cls=look)

    def summed(name: str, some: Sequence[Difference], look: str) -> Html:
        both = [d.for_winner for d in some], [d.for_rival for d in some]
        sums = [amount(sum(part.value for part in parts if part)) for parts in both]
        return line(name, sums, sum(d.value for d in some), look)

    heads = [
        "From",
        *map(head, candidates, ("first", "second")),
        *["Difference"] * bool(found.rival),
    ]
    rows = [
        (line(d.word, [_part(d.for_winner), _part(d.for_rival)], d.value) for d in shown),
        bool(rest) and summed(f"{len(rest)} more", rest, "rest"),
        summed("Sum", found.differences, "total"),
    ]
    return join(
        table(heads, rows, cls="rows contrast"),
        tag("p.small.soft", f"Each sum is the sense's {found.evidence[0].adds_up_to}."),
    )


def _part(part: Contribution | None) -> Html:
    if part is None:
        return tag("span.soft", "–")
    value = tag("b.num", amount(part.value))
    if part.senses and part.measure:
        a, b = (wordnet().names[sense] for sense in part.senses)
        value = link_button(value, a=a, b=b, measure=part.measure, title=f"Draw {a} and {b}")
    return join(value, " ", tag("small", shorten(part.note, 100)))


def _extras(name: str, role: str, evidence: Evidence) -> Html | None:
    """A method's remarks on one candidate, and the chains of senses that carried its score."""
    if not evidence.notes and not evidence.paths:
        return None
    paths = [
        tag("li", _node(path[0]), map(_hop, path[1::2], path[2::2])) for path in evidence.paths
    ]
    return tag(
        "div.extras",
        tag("h3.ink", name),
        (tag("p", remark) for remark in evidence.notes),
        bool(paths) and tag("ul.paths", paths),
        cls=role,
    )


def _hop(relation: str, name: str) -> Html:
    return tag("span.hop", tag("span.relation", relation), _node(name))


def _node(name: str) -> Html:
    with suppress(StsimError):  # a node may also be a plain word
        gloss = wordnet().gloss(wordnet().sense(name))
        return tag("span.chip", name, tag("small", shorten(gloss, 32)), title=gloss)
    return tag("span.chip", name)
