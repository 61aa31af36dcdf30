"""Why this sense and not that one: in a sentence, as a picture, and in numbers."""

from collections.abc import Sequence
from typing import Any

from stsim_core.debugging.contrast import Contrast, Difference
from stsim_core.lexicon import wordnet
from stsim_core.senses.choice import TIE
from stsim_core.senses.method import Contribution
from stsim_core.senses.result import Candidate, WordResult
from stsim_core.views.amounts import amount, score_text
from stsim_core.views.markup import Html, bar, join, link_button, shorten, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import named_sense, sense_tag
from stsim_core.views.sense_picture import sense_picture
from stsim_core.views.tables import table

_BARS, _ROWS, _NAMED = 7, 12, 3
_ROLES = "first", "second"


def why(word: WordResult, found: Contrast, expected: str | None = None, *more: Any) -> Html:
    """`more` stands between the answer and its picture."""
    names = [f"“{sense_tag(word.form, c.id)}”" for c in _both(found)]
    drawn = sense_picture(word)
    tug = found.rival and any(d.value for d in found.differences) and _tug(word, found)
    numbers = tag(
        "details.parts",
        tag("summary", "These two senses, part by part" if drawn else "The numbers"),
        drawn and tug,
        _table(word, found),
        (
            tag("p.small", tag("b.ink", name, cls=role), " ", " ".join(evidence.notes))
            for name, role, evidence in zip(names, _ROLES, found.evidence, strict=False)
            if evidence.notes
        ),
        tag("p.small.soft", f"{word.method.summary} Score: {word.method.formula}."),
        data_keep="parts",
    )
    return tag(
        "section.why",
        tag("h2", f"Why {' and not '.join(names)}?"),
        tag("p.answer", _answer(word, found, expected)),
        more,
        drawn or tug,
        numbers,
    )


def _both(found: Contrast) -> list[Candidate]:
    return [candidate for candidate in (found.winner, found.rival) if candidate]


def _answer(word: WordResult, found: Contrast, expected: str | None) -> Html:
    method = word.method
    if not found.rival:
        return join("It is the only candidate, so there was nothing to decide.")
    agreed = expected == found.winner.sense and "The method chose the sense you expected. "
    if word.fallback:
        return join(agreed, "No sense has any evidence, so the method fell back on the first.")
    ours, theirs = (score_text(c.score, method) for c in _both(found))
    if found.winner.score - found.rival.score <= TIE * min(abs(found.winner.score), 1):
        return join(agreed, f"Both score {ours}. A tie goes to the sense that WordNet lists first.")
    helping = [d for d in found.differences if d.value > 0][:_NAMED]
    parts = [
        join(", " if k else "", tag("b", d.word), f" ({amount(d.value, '+')}{_how(d) * (not k)})")
        for k, d in enumerate(helping)
    ]
    gains = "In log odds, it gains most from " if method.probabilities else "It gains most from "
    return join(
        agreed,
        "It scores ",
        tag("b.first.ink", ours),
        " against ",
        tag("b.second.ink", theirs),
        ". ",
        bool(parts) and [gains, parts, "."],
    )


def _how(difference: Difference) -> str:
    part = difference.for_winner
    return f": {shorten(part.note, 70)}" if part and part.note else ""


def _tug(word: WordResult, found: Contrast) -> Html:
    """Each part pulls towards one of the two senses."""
    pulling = [d for d in found.differences if d.value]
    shown = sorted(pulling[:_BARS], key=lambda d: -d.value)
    pulls = [(d.word, d.value, d.for_winner if d.value > 0 else d.for_rival) for d in shown]
    if rest := pulling[_BARS:]:
        pulls.append((f"{len(rest)} more", sum(d.value for d in rest), None))
    largest = max(abs(value) for _, value, _ in pulls)

    def row(name: str, value: float, part: Contribution | None) -> Html:
        size = tag("i", style=f"width:{70 * abs(value) / largest:.1f}%")
        pull = size, _linked(tag("span.num", amount(abs(value))), part)
        sides = (
            tag("span.pull", (value > 0) == (role == "first") and pull, cls=role) for role in _ROLES
        )
        return tag("div", next(sides), tag("span.part", name), next(sides))

    first, second = (named_sense(word.form, c.id) for c in _both(found))
    head = tag("div.ends", tag("span.first", "◀ ", first), tag("span.second", second, " ▶"))
    caption = "Each bar is how much more a part gives to one sense than to the other."
    return picture(head, (row(*pull) for pull in pulls), name="why", caption=caption, cls="tug")


def _table(word: WordResult, found: Contrast) -> Html:
    candidates = _both(found)
    shown, rest = found.differences[:_ROWS], found.differences[_ROWS:]
    largest = max((abs(d.value) for d in shown), default=0) or 1

    def head(candidate: Candidate, role: str) -> Html:
        return tag("th", named_sense(word.form, candidate.id), scope="col", cls=role)

    def line(name: str, cells: Sequence[object], gap: float, look: str = "") -> Html:
        favours = bar(abs(gap) / largest, "first" if gap > 0 else "second")
        difference = found.rival and tag("td.num", amount(gap, "+"), not look and favours)
        cells = [tag("td", cell) for cell in cells[: len(candidates)]]
        return tag("tr", tag("th", name, scope="row"), cells, difference, cls=look)

    def summed(name: str, some: Sequence[Difference], look: str) -> Html:
        both = [d.for_winner for d in some], [d.for_rival for d in some]
        sums = [amount(sum(part.value for part in parts if part)) for parts in both]
        return line(name, sums, sum(d.value for d in some), look)

    heads = ["From", *map(head, candidates, _ROLES), *["Difference"] * bool(found.rival)]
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
    value = _linked(tag("b.num", amount(part.value)), part)
    return join(value, " ", tag("small", shorten(part.note, 100)))


def _linked(value: Html, part: Contribution | None) -> Html:
    """A value that two senses gave opens their drawing."""
    if not (part and part.senses and part.measure):
        return value
    a, b = (wordnet().names[sense] for sense in part.senses)
    return link_button(value, a=a, b=b, measure=part.measure, title=f"Draw {a} and {b}")
