"""Lesk's pictures: the shared words light up in the text and in the glosses."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from stsim_core.base.sense_blocks import LitText, SharedWords, leaders
from stsim_core.base.tokens import TOKEN
from stsim_core.corpora.table import counted
from stsim_core.senses.result import WordResult
from stsim_core.views.amounts import amount
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import named_sense

_ROWS, _COLOURS, _NAMED = 4, 6, 3

Lights = Mapping[str, str]  # base form -> its colour's class


def shortlist(word: WordResult) -> list[int]:
    """The candidates that have a row."""
    return leaders([candidate.score for candidate in word.candidates], _ROWS)


def race(word: WordResult) -> Html:
    """The text, and under it the leading candidates' glosses, each with its score."""
    block, numbers = cast(SharedWords, word.picture), shortlist(word)
    best = max(numbers, key=lambda number: word.candidates[number].score)
    ranked = sorted(numbers, key=lambda number: -word.candidates[number].score)
    named = [base for number in ranked for base in list(_terms(word, number))[:_NAMED]]
    lights = _lights([*named, *(base for number in ranked for base in _terms(word, number))])
    top = word.candidates[best].score

    def row(number: int) -> Html:
        candidate, terms, own = word.candidates[number], _terms(word, number), _own(block, number)
        lit = {base: lights[base] for base in terms if base in lights}
        pieces = (
            tag("i", cls=lights.get(base, "plain"), style=f"width:{100 * value / top:.2f}%")
            for base, value in list(terms.items())[:40]
        )
        rest = sum(list(terms.values())[40:])
        more = bool(rest) and tag("i.plain", style=f"width:{100 * rest / top:.2f}%")
        won = number == best and not word.fallback
        score = tag("b.num", won and "✓ ", amount(candidate.score))
        return tag(
            "li",
            tag("div.name", named_sense(word.form, candidate.id), _sum(terms, lit, own)),
            tag("div.says", lit_text(own, lit, 14)),
            tag("div.tally", tag("span.pile", pieces, more, aria_hidden="true"), score),
            cls="won" if won else None,
        )

    theirs = block.sides[best].theirs if block.neighbours is not None else ()
    facing = sorted(theirs, key=lambda gloss: -len(gloss.bases & lights.keys()))[:1]
    in_text = lights if block.neighbours is None else dict.fromkeys(block.context.bases, "beside")
    return picture(
        sentence(word, in_text, 16),
        [_labelled(word, gloss, lights, 10) for gloss in facing if gloss.bases & lights.keys()],
        tag("ol.race", map(row, numbers)),
        name=f"lesk-{word.form}",
        caption=_outcome(word, numbers),
        cls="shared-words",
    )


def two_sides(word: WordResult, number: int, *, lit: bool = True) -> Html:
    """What one candidate brings, what it is compared with, and the words on both sides."""
    block, terms = cast(SharedWords, word.picture), _terms(word, number)
    sides, seen = block.sides[number], on_both_sides(word, number)
    lights = _lights([base for base in terms if base in seen]) if lit else {}

    def pane(title: str, texts: Sequence[LitText], in_all: int, role: str) -> Html:
        hidden = in_all - len(texts)
        lines = (
            sentence(word, lights, 30, seen)
            if text is block.context
            else _labelled(word, text, lights, 60 // len(texts), seen)
            for text in texts
        )
        more = bool(hidden) and tag("p.small.soft", f"and {counted(hidden, 'more gloss', 'es')}")
        empty = not texts and tag("p.soft", "WordNet knows no word beside it.")
        return tag("section.pane", tag("h3.ink", title), lines, more, empty, cls=role)

    other = "The context" if block.neighbours is None else "The neighbours' glosses"
    panes = (
        pane("This sense", sides.ours, sides.in_all[0], "first"),
        pane(other, sides.theirs, sides.in_all[1], "second"),
    )
    score = tag("b.num", amount(word.candidates[number].score))
    total = tag(
        "p.total", _added(terms, lights, 6) or "No word is shared:", " = " * bool(terms), " ", score
    )
    return picture(
        tag("div.panes", panes),
        lit and total,
        name=f"overlap-{word.form}",
        caption="Only the words in bold count, each by its base form.",
        cls="shared-words",
    )


def on_both_sides(word: WordResult, number: int) -> set[str]:
    """The base forms that `two_sides` lights up."""
    sides = cast(SharedWords, word.picture).sides[number]
    ours, theirs = ({b for text in side for b in text.bases} for side in (sides.ours, sides.theirs))
    return ours & theirs


def sentence(word: WordResult, lights: Lights, most: int, keep: Collection[str] = ()) -> Html:
    context = cast(SharedWords, word.picture).context
    (alone,) = word.alone.passages  # a document's word has its offsets in the whole document
    target = alone.spans[alone.targets[0]]
    return tag("p.sentence", lit_text(context, lights, most, keep, target))


def lit_text(
    text: LitText,
    lights: Lights,
    most: int,
    keep: Collection[str] = (),
    target: tuple[int, int] | None = None,
) -> Html:
    """With its counted words in bold. Past `most` words, those far from a lit one give way."""
    marks = {
        (w.start, w.end): tag("mark" if w.base in lights else "b", written, cls=lights.get(w.base))
        for w in text.words
        for written in [text.text[w.start : w.end]]
    }
    firsts = {w.base: w.start for w in reversed(text.words) if w.base in lights or w.base in keep}
    anchors = {*firsts.values(), target[0] if target else 0}
    if target:
        marks[target] = tag("b.target", text.text[slice(*target)])
    covered = {at for start, end in marks for at in range(start, end)}
    plain = [token.span() for token in TOKEN.finditer(text.text) if token.start() not in covered]
    spans = sorted([*marks, *plain])
    lit = [k for k, (start, _) in enumerate(spans) if start in anchors] or [0]
    by_distance = sorted(range(len(spans)), key=lambda k: min(k / 3, *(abs(k - at) for at in lit)))
    kept = {*lit, *by_distance[: most if len(spans) > most + 3 else None]}
    kept |= {k + 1 for k in kept if k + 2 in kept}  # one word takes no more room than its gap
    parts: list[str] = []
    for k, (start, end) in enumerate(spans):
        if k in kept:
            before = (
                text.text[spans[k - 1][1] if k else 0 : start] if k - 1 in kept or not k else ""
            )
            parts += [before, marks.get((start, end), text.text[start:end])]
        elif not k or k - 1 in kept:
            parts.append(" … ")
    return join(parts, len(spans) - 1 in kept and text.text[spans[-1][1] :])


def _own(block: SharedWords, number: int) -> LitText:
    return block.sides[number].ours[0]


def _terms(word: WordResult, number: int) -> dict[str, float]:
    parts = sorted(word.trace[number].contributions, key=lambda part: -part.value)
    return {part.word: part.value for part in parts}


def _lights(bases: Iterable[str]) -> dict[str, str]:
    found = dict.fromkeys(bases)
    return {base: f"series{k}" if k < _COLOURS else "plain" for k, base in enumerate(found)}


def _labelled(
    word: WordResult, text: LitText, lights: Lights, most: int, keep: Collection[str] = ()
) -> Html:
    """A gloss after the name of its sense, or a list of words after where they are from."""
    is_neighbour = any(each.form == text.label for each in word.passage.words)
    whose = text.label if is_neighbour else "" if text.label else word.form
    name = text.sense is not None and named_sense(whose, text.sense)
    how = not is_neighbour and bool(text.label) and tag("span.badge", text.label)
    return tag(
        "p.gloss", tag("span.whose", how, " ", name), " ", lit_text(text, lights, most, keep)
    )


def _sum(terms: Mapping[str, float], lights: Lights, own: LitText) -> Html | None:
    """Spelled out, unless the score is just the number of words lit in the gloss."""
    if all(value == 1 and base in own.bases for base, value in terms.items()):
        return None
    return tag("span.sum", _added(terms, lights, _NAMED))


def _added(terms: Mapping[str, float], lights: Lights, most: int) -> Html:
    most += len(terms) == most + 1
    named, rest = list(terms.items())[:most], list(terms.values())[most:]
    parts = [
        tag(
            "span.addend",
            tag("mark", b.replace("_", " "), cls=lights.get(b, "plain")),
            " ",
            amount(v),
        )
        for b, v in named
    ]
    if rest:
        parts.append(tag("span.addend", f"{amount(sum(rest))} from {len(rest)} more"))
    return join(join(" + " * bool(k), part) for k, part in enumerate(parts))


def _outcome(word: WordResult, numbers: Sequence[int]) -> str:
    rest = [c.score for c in word.candidates if c.number not in numbers]
    said = ""
    if word.fallback:
        said = "No gloss shares a word, so the first sense is taken. "
    elif word.tie:
        said = "A tie goes to the sense that WordNet lists first. "
    if rest:
        reach = f"at most {amount(max(rest))}" if max(rest) else "0"
        said += f"Not drawn: {counted(len(rest), 'more sense')}, scoring {reach}."
    return said
