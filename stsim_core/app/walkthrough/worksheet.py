"""A walk-through on paper: a worksheet with blanks, and its worked solution."""

from stsim_core.app.walkthrough import part2
from stsim_core.app.walkthrough.family import Scene
from stsim_core.app.walkthrough.shared_steps import used_instead, why_chosen
from stsim_core.app.walkthrough.sheet_parts import BLANK, document
from stsim_core.app.walkthrough.vector_sheet import vector_tasks
from stsim_core.base.settings import OPTIONS, Settings
from stsim_core.views.markup import Html, join, note, tag
from stsim_core.views.sense import named_sense

TOLERANCE = 0.002  # three-decimal entries move a cosine by less than this
_LONG_BLANK = tag("span.blank.wide", "\xa0")
_TELLING = 0.02  # a printed score this near the answer is as good as the answer


def handout(scene: Scene, *, solved: bool, sheet: str = "") -> str:
    """One self-contained HTML file. `sheet` is its number in a class set."""
    kind = "worked solution" if solved else "worksheet"
    texts = enumerate(scene.walk.texts, 1)
    return document(
        f"Word senses and text similarity: {kind} {sheet}".strip(),
        not solved and tag("p", "Name: ", _LONG_BLANK),
        (tag("p", tag("b", f"Text {n}: "), text) for n, text in texts),
        scene.family.sheet(scene, solved) if scene.family.whole else _both_parts(scene, solved),
    )


def _both_parts(scene: Scene, solved: bool) -> Html:
    texts = scene.walk.identified
    return join(
        (note(f"Text {n}: {text.problem}") for n, text in enumerate(texts, 1) if text.problem),
        tag(
            "p.small.soft",
            f"Settings. {_in_words(texts[0].settings)} Values are rounded to three decimals; an "
            f"answer within {TOLERANCE} is right. The similarity is Abdalgader's, from “Word Sense "
            "Identification Improves the Measurement of Short-Text Similarity”. "
            "Glosses are from WordNet 3.0, © 2006 Princeton University.",
        ),
        scene.found and _part1(scene, solved),
        _part2(scene, solved),
    )


def _in_words(settings: Settings) -> str:
    settings = settings.or_else({"window": "all", "stop_list": "smart"})
    changed = settings.changed()
    return " ".join(
        f"{option.label}: {option.choices.get(getattr(settings, name)) or changed[name]}."
        for name, option in OPTIONS.items()
        if option.group == "paper" or (option.group in ("words", "text") and name in changed)
    )


def _part1(scene: Scene, solved: bool) -> Html:
    focus, word = scene.focus, scene.focus.word
    chosen = named_sense(word.form, focus.winner.sense), ". ", why_chosen(scene)
    return tag(
        "section",
        tag("h2", f"Part 1. Which sense has “{word.text}” in Text {focus.side + 1}?"),
        tag("p.small.soft", f"{word.method.full_title} ({word.method.source})."),
        scene.family.sheet(scene, solved),
        tag("p.answer", tag("b", "Chosen sense: "), chosen if solved else _LONG_BLANK),
        solved and (said := used_instead(scene.walk, focus)) and tag("p", said),
    )


def _part2(scene: Scene, solved: bool) -> Html:
    walk, trace = scene.walk, scene.walk.sentences
    # Any word that could share a sense with Part 1's would tell its answer.
    asked = scene.focus.word.candidates if scene.found and not solved else ()
    secret = {candidate.sense for candidate in asked}
    texts = enumerate((trace.first, trace.second))
    tables = (part2.sense_table(walk, side, text, secret=secret) for side, text in texts)
    return tag(
        "section.new-page",
        tag("h2", "Part 2. How alike are the two texts?"),
        tag("p", f"Each word now has a sense. This part uses {walk.senses_used}."),
        walk.keeps_stop_words and note(f"The texts are {trace.note}."),
        tag("div.halves", tables),
        vector_tasks(trace.vectors, part2.SIDES, walk.measure, walk.settings, solved),
        not walk.is_baseline and _effect(scene, solved),
    )


def _effect(scene: Scene, solved: bool) -> Html:
    """Task c. Where the first senses' score would tell the answer to b, it is asked in words."""
    walk = scene.walk
    score, without = walk.both_scores(walk.measure)
    cause = "WSI" if walk.title == "With WSI" else "the choice of senses"
    given = f"With each word's first sense (without WSI) the score is {without:.3f}."
    moved = f"That is, {cause} moves the score by {round(score, 3) - round(without, 3):+z.3f}."
    if abs(score - without) < _TELLING:
        task = "c. Would each word's first sense give a very different score? Say why."
        answer = f"No. {given} {moved}" if solved else _LONG_BLANK
        return join(tag("h3", task), tag("p.answer", answer))
    asked = f"How far does {cause} move it? ", BLANK
    return join(tag("h3", f"c. {given}"), tag("p.answer", moved if solved else asked))
