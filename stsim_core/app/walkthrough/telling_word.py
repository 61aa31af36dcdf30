"""The question that the graph's and the embedding's walk-throughs share."""

from collections.abc import Iterable

from stsim_core.app.walkthrough.family import Scene
from stsim_core.senses.result import Candidate
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import sense_words


def asked_about(scene: Scene, drawn: Iterable[int]) -> Candidate:
    """The candidate on show if the picture has it, or else the picture's first."""
    numbers, focus = list(drawn), scene.focus
    return focus.word.candidates[focus.number if focus.number in numbers else numbers[0]]


def telling_word(scene: Scene, candidate: Candidate) -> StepQuestion | None:
    """None unless one word of several stands out."""
    word, clues = scene.focus.word, scene.clues(candidate)
    named = dict(scene.family.clues(scene.focus.evidence[candidate.number]))
    amounts = {
        each.form: clues.get(each.form, clues.get(each.text, 0))
        for each in scene.focus.text.words
        if each.form in named or each.text in named
    }
    ranked = sorted(amounts, key=lambda form: -amounts[form])
    if len(ranked) < 2 or amounts[ranked[0]] - amounts[ranked[1]] < 1e-3:
        return None
    return StepQuestion(
        f"Which word will speak most for “{sense_words(word.form, candidate.id)}”?",
        "choice",
        ranked[0],
        tuple((form, form.replace("_", " ")) for form in amounts),
        why=f"It adds {amounts[ranked[0]]:.3f}, and the next {amounts[ranked[1]]:.3f}.",
    )
