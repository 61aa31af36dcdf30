"""A walk-through on paper: a worksheet with blanks, and its worked solution."""

from typing import Any

from stsim_core.app.walkthrough import part1, part2
from stsim_core.app.walkthrough.pieces import item_chip, marked_gloss, word_set
from stsim_core.app.walkthrough.walk import Walk, WalkFocus
from stsim_core.base.settings import OPTIONS, Settings
from stsim_core.engine.union_set import Vectors
from stsim_core.engine.word_measures import WORD_MEASURES, similarity_table
from stsim_core.views.markup import Html, join, note, stylesheet, tag
from stsim_core.views.questions import TOLERANCE
from stsim_core.views.sense import sense_label
from stsim_core.views.tables import table, table_row
from stsim_core.views.vectors import cosine_formula, cosine_sums, item_name, number, vector_table

_COLUMNS = 8  # of word-to-word values, across an A4 page
_BLANK = tag("span.blank", "\xa0")


def handout(walk: Walk, focus: WalkFocus | None, *, solved: bool, sheet: str = "") -> str:
    """One self-contained HTML file. `sheet` is its number in a class set."""
    kind = "worked solution" if solved else "worksheet"
    title = f"Word senses and text similarity: {kind} {sheet}".strip()
    body = join(
        tag("h1", title),
        not solved and tag("p", "Name: ", tag("span.blank.wide", "\xa0")),
        (tag("p", tag("b", f"Text {n}: "), text) for n, text in enumerate(walk.texts, 1)),
        (note(f"Text {n}: {t.problem}") for n, t in enumerate(walk.identified, 1) if t.problem),
        _small_print(walk),
        focus and _part1(walk, focus, solved),
        _part2(walk, solved),
    )
    head = join(
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Html(stylesheet())),
    )
    page = tag("html", tag("head", head), tag("body", tag("main.stsim.sheet", body)), lang="en")
    return f"<!DOCTYPE html>\n{page}\n"


def _small_print(walk: Walk) -> Html:
    return tag(
        "p.small.soft",
        f"Settings. {_in_words(walk.settings)} Values are rounded to three decimals; an answer "
        f"within {TOLERANCE} is right. Senses are numbered from 0. The method is Abdalgader's, "
        "from “Word Sense Identification Improves the Measurement of Short-Text Similarity”. "
        "Glosses are from WordNet 3.0, © 2006 Princeton University.",
    )


def _in_words(settings: Settings) -> str:
    settings = settings.or_else({"window": "all", "stop_list": "smart"})
    changed = settings.changed()
    return " ".join(
        f"{option.label}: {option.choices.get(getattr(settings, name)) or changed[name]}."
        for name, option in OPTIONS.items()
        if option.group == "paper" or (option.group in ("words", "text") and name in changed)
    )


def _part1(walk: Walk, focus: WalkFocus, solved: bool) -> Html:
    trace, word = focus.working.vectors, focus.word
    rows = (
        table_row(
            f"{word.form} {c.number}",
            tag("td", tag("code", c.sense), " ", marked_gloss(evidence)),
            tag("td.num", f"{c.score:.3f}" if solved or c is not focus.candidate else _BLANK),
            cls="num",
        )
        for c, evidence in zip(word.candidates, focus.evidence, strict=True)
    )
    c = focus.winner
    chosen = sense_label(word.form, c.number, c.sense, c.gloss), ". ", part1.why_chosen(focus)
    return tag(
        "section",
        tag("h2", f"Part 1. Which sense has “{word.text}” in Text {focus.side + 1}?"),
        tag("p", f"Compare the gloss of “{word.form} {focus.number}” with the context."),
        word_set("Gloss", (item_chip(item, "first", False) for item in trace.left)),
        word_set("Context", (item_chip(item, "second", False) for item in trace.right)),
        _exercise(trace, part1.SIDES, walk.settings.wsi_measure, walk.settings, False, solved),
        tag("h3", "c. Choose the sense with the highest cosine. A tie goes to the earliest."),
        table(["Candidate", "Gloss (kept words in bold)", "Cosine"], rows, cls="rows"),
        tag("p.answer", tag("b", "Chosen sense: "), chosen if solved else _BLANK),
        (said := part1.used_instead(walk, focus)) and tag("p", said),
    )


def _part2(walk: Walk, solved: bool) -> Html:
    trace, without = walk.sentences, walk.scores[walk.measure][1]
    texts = enumerate((trace.first, trace.second))
    cause = "WSI" if walk.title == "With WSI" else "the choice of senses"
    moved = f"That is, {cause} moves the score by {trace.score - without:+.3f}."
    step_c = (
        tag("h3", f"c. With each word's first sense (without WSI) the score is {without:.3f}."),
        tag("p.answer", moved if solved else (f"How far does {cause} move it? ", _BLANK)),
    )
    return tag(
        "section.new-page",
        tag("h2", "Part 2. How alike are the two texts?"),
        tag("p", f"Each word now has a sense. This part uses {walk.senses_used}."),
        walk.keeps_stop_words and note(f"The texts are {trace.note}."),
        tag(
            "div.halves",
            (part2.sense_table(walk, side, text, on_page=False) for side, text in texts),
        ),
        _exercise(trace.vectors, part2.SIDES, walk.measure, walk.settings, True, solved),
        not walk.is_baseline and step_c,
    )


def _exercise(
    trace: Vectors,
    sides: tuple[str, str],
    measure: str,
    settings: Settings,
    senses: bool,
    solved: bool,
) -> Html:
    cells = enumerate((trace.v1, trace.v2))
    blanks = [(v, u) for v, vector in cells for u in range(len(vector))]
    sums: Any = ("V1·V2 = ", _BLANK, " |V1| = ", _BLANK, " |V2| = ", _BLANK)
    return join(
        tag("h3", f"Word-to-word values ({WORD_MEASURES[measure].title}, at most 1)"),
        _given_values(trace, measure, settings, senses),
        tag(
            "h3", "a. Fill in V1 and V2: 1 for a side's own words, or else its highest value above."
        ),
        vector_table(trace, sides, senses=senses, hidden=[] if solved else blanks, style="sheet"),
        tag("h3", "b. Work out the cosine. It is 0 if either side has no words."),
        (cosine_sums(trace), cosine_formula(trace))
        if solved
        else tag("p.answer", sums, tag("br"), "cosine = V1·V2 / (|V1| × |V2|) = ", _BLANK),
    )


def _given_values(trace: Vectors, measure: str, settings: Settings, senses: bool) -> Html:
    left, right = ([item.id for item in side] for side in (trace.left, trace.right))
    values = similarity_table(left, right, measure, settings, entries=True)

    def band(first: int) -> Html:
        columns = list(enumerate(trace.right))[first : first + _COLUMNS]
        heads = [tag("th.second.ink", item_name(item, senses), scope="col") for _, item in columns]
        rows = (
            table_row(
                item_name(a, senses),
                (tag("td", number(1 if a == b else values[i, j])) for j, b in columns),
                cls="first ink",
            )
            for i, a in enumerate(trace.left)
        )
        return table([tag("td"), *heads], rows, cls="given")

    return join(map(band, range(0, len(right), _COLUMNS)))
