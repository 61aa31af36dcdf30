"""The question that the graph's and the embedding's walk-throughs share."""

from collections.abc import Sequence

from stsim_core.app.walkthrough.family import Scene
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import sense_words


def telling_word(scene: Scene, drawn: Sequence[int]) -> StepQuestion | None:
    """About one of the candidates that are drawn. None unless one word of several stands out."""
    focus = scene.focus
    candidate = focus.candidate if focus.number in drawn else focus.word.candidates[drawn[0]]
    word, clues = focus.word, scene.clues(candidate)
    named = dict(scene.family.clues(focus.evidence[candidate.number]))
    amounts = {
        each.form: clues.get(each.form, clues.get(each.text, 0))
        for each in focus.text.words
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
