"""Lesk's walk-throughs: a gloss against the context, or against the neighbours' glosses."""

from dataclasses import replace
from typing import cast

from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.general_family import general_family
from stsim_core.app.walkthrough.shared_steps import (
    candidates,
    choice_step,
    glosses_step,
    guesses,
    listed,
    used_instead,
    words_step,
)
from stsim_core.app.walkthrough.sheet_parts import filled
from stsim_core.base.sense_blocks import LitText, SharedWords
from stsim_core.senses.method import SenseMethod
from stsim_core.senses.result import Candidate
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.picture import picture
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import named_sense
from stsim_core.views.sense_picture import sense_picture
from stsim_core.views.shared_words import lit_text, on_both_sides, sentence, two_sides
from stsim_core.views.tables import table, table_row

_WHOLE = 1_000  # words: more than any gloss has
_ROUND = "The other content words are the context of “{word}”. Each is cut to its base form."
_BESIDE = "The context is the {gloss} of every sense of the words beside “{word}”."
_COUNT = "Count the words that the candidate shares with the context."
# spelling -> lines 2, 4 and 5 of the pseudocode, and what the context and overlap steps say
_FORMS = {
    "lesk": ("C ← W without w", "G ← words of its gloss", "score ← |G ∩ C|", _ROUND, _COUNT),
    "lesk:textbook": ("C ← W without w", "G ← gloss + examples", "score ← |G ∩ C|", _ROUND, _COUNT),
    "lesk:corpus": (
        "C ← W without w",
        "G ← gloss + tagged uses",
        "score ← Σ idf of G ∩ C",
        _ROUND,
        "A sense also has the words found near it in a tagged corpus. A shared word counts for "
        "more the rarer it is (its idf).",
    ),
    "extended-lesk:original": (
        "C ← neighbours' glosses",
        "G ← words of its gloss",
        "score ← Σ |G ∩ c|, c in C",
        _BESIDE,
        "A word of the candidate's gloss counts once for each neighbour's sense that has it too.",
    ),
    "extended-lesk:related": (
        "C ← neighbours' glosses",
        "G ← its + related glosses",
        "score ← Σ overlap(G, c)",
        _BESIDE,
        "Each sense brings its relatives' glosses. A shared word counts 1, and a phrase 2 more.",
    ),
}
_ON_PAPER = "lesk", "lesk:textbook", "extended-lesk:original"  # a student can count their words


def _block(scene: Scene) -> SharedWords:
    return cast(SharedWords, scene.focus.word.picture)


def _gloss(scene: Scene, candidate: Candidate) -> Html:
    return lit_text(_block(scene).sides[candidate.number].ours[0], {}, _WHOLE)


def _glosses(scene: Scene) -> Html:
    return candidates(scene, lambda candidate: _gloss(scene, candidate))


def _neighbours(glosses: tuple[LitText, ...]) -> list[Html]:
    return [
        table_row(
            named_sense(each.label, each.sense), tag("td", lit_text(each, {}, _WHOLE)), cls="num"
        )
        for each in glosses
        if each.sense is not None
    ]


def _context(scene: Scene) -> Html:
    word, block = scene.focus.word, _block(scene)
    bases = dict.fromkeys(each.base for each in block.context.words)
    text = sentence(word, dict.fromkeys(bases, "beside"), 80)
    if not bases:
        rest = tag("p", "WordNet knows no other word here, so there is no context.")
    elif block.neighbours is None:
        chips = (tag("span.chip.second", base.replace("_", " ")) for base in bases)
        rest = tag("div.chips", tag("b", "C ="), chips)
    else:
        heads = [f"C: {len(block.neighbours)} in all", "Gloss"]
        rows = listed(heads, _neighbours(block.neighbours), "The neighbours' glosses", word.form)
        return join(tag("div.shared-words", text), rows)
    return picture(text, rest, name=f"context-{word.form}", cls="shared-words")


def _overlap(scene: Scene) -> Html:
    return two_sides(scene.focus.word, scene.focus.number, lit=not scene.hiding)


def _how_many(scene: Scene) -> StepQuestion:
    shared = on_both_sides(scene.focus.word, scene.focus.number)
    return StepQuestion(
        "How many different words are on both sides?", "number", len(shared), decimals=0
    )


def _choice(scene: Scene) -> Html:
    if scene.hiding:
        return guesses(scene)
    said = used_instead(scene.walk, scene.focus)
    preset = scene.focus.word.method.spelling == "lesk" and action(
        "Try the textbook's form, with part of speech and examples",
        to={"method": "lesk:textbook"},
        cls="link",
    )
    drawn = sense_picture(scene.focus.word)
    return join(said and note(said), drawn, preset and tag("p.small", preset))


def _counting(scene: Scene, solved: bool) -> Html:
    """Where every gloss that counts fits on paper."""
    word, block = scene.focus.word, _block(scene)
    rows = (
        table_row(
            named_sense(word.form, c.sense),
            tag("td", _gloss(scene, c)),
            tag("td", filled(", ".join(part.word for part in own.contributions) or "–", solved)),
            tag("td.num", filled(scene.printed(c.score), solved)),
        )
        for c, own in zip(word.candidates, scene.focus.evidence, strict=True)
    )
    theirs = _neighbours(block.neighbours or ())
    context = ", ".join(dict.fromkeys(each.base for each in block.context.words))
    return join(
        tag("p", word.method.summary, " Only the words in bold count, each by its base form."),
        tag("p", tag("b", "Context: "), context or "no words"),
        bool(theirs) and table(["Its senses", "Gloss"], theirs, cls="rows"),
        tag(
            "h3",
            "Find the words that each gloss shares with ",
            "the context" if block.neighbours is None else "each of those glosses",
            ", and count them all. The highest count wins, and a tie goes to the first.",
        ),
        table(["Candidate", "Gloss", "Shared words", "Score"], rows, cls="rows"),
    )


def lesk_family(method: SenseMethod) -> Family:
    context, signature, total, about_context, about_overlap = _FORMS[method.spelling]
    said = "The candidate that shares most with the context becomes the sense of “{word}”."
    return Family(
        title=method.full_title,
        code=(
            (0, "W ← the content words"),
            (0, "for each word w in W"),
            (1, context),
            (1, "for each sense s of w"),
            (2, signature),
            (2, total),
            (1, "sense(w) ← the best s"),
        ),
        steps=(
            words_step(0, 1),
            glosses_step(3, 4, draw=_glosses),
            Step("context", "Context", "Context", about_context, _context, (2,)),
            Step(
                "overlap",
                "Overlap",
                "Shared words",
                about_overlap,
                _overlap,
                (5,),
                _how_many,
                of_candidate=True,
            ),
            replace(choice_step(6), sentence=said, draw=_choice),
        ),
        score_name="Overlap",
        score_step="overlap",
        sheet=_counting if method.spelling in _ON_PAPER else general_family(method).sheet,
    )
