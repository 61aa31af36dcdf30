"""The embedding's walk-through: the word as a point, which moves when another is switched off."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from stsim_core.app.walkthrough.family import Family, Scene, Step
from stsim_core.app.walkthrough.general_family import general_family
from stsim_core.app.walkthrough.shared_steps import choice_step, glosses_step, words_step
from stsim_core.app.walkthrough.telling_word import telling_word
from stsim_core.app.walkthrough.walk import address
from stsim_core.base.sense_blocks import SenseMap
from stsim_core.base.settings import spell
from stsim_core.senses.method import Evidence, SenseMethod
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, join, shorten, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense_map import map_picture
from stsim_core.views.sense_picture import behind_a_click

_SWITCHES = 9  # for the nearest words


def _clues(evidence: Evidence) -> Iterable[tuple[str, float]]:
    """A word with no context has none."""
    return ((part.word, part.value) for part in getattr(evidence, "context_words", ()))


def _switches(scene: Scene) -> Html:
    focus, drop = scene.focus, scene.walk.settings.drop
    word, content = focus.word, focus.word.passage.content
    others = [
        each
        for each in focus.text.words
        if each.form != word.form and (each.position in content or each.form in drop)
    ]
    by_distance = sorted(others, key=lambda each: abs(each.position - word.position))
    nearest = list(dict.fromkeys(each.form for each in by_distance))[:_SWITCHES]
    stay = {"side": focus.side + 1, "word": address(focus.text, word)}
    buttons = [
        switch(
            tag("s" if form in drop else "span", shorten(form.replace("_", " "), 20)),
            to={"drop": spell(drop ^ {form}) or None, **stay},
            on=form in drop,
            data_id=f"switch {form}",
        )
        for form in dict.fromkeys(each.form for each in others)
        if form in nearest or form in drop
    ]
    if not buttons:
        return tag("p.soft", "There is no other content word to switch off.")
    return tag("div.chips.rounds", tag("b", "Switch off"), buttons)


def _senses(scene: Scene) -> Html:
    return map_picture(scene.focus.word, placed=False)


def _point(scene: Scene) -> Html:
    word = scene.focus.word
    if scene.hiding:
        return _senses(scene)
    return join(
        not scene.locked and _switches(scene),
        map_picture(word, scores=not scene.guessing),
        not scene.guessing and behind_a_click(word),
    )


def _ask(scene: Scene) -> StepQuestion | None:
    """Not again at each word that is switched off."""
    shown = cast(SenseMap, scene.focus.word.picture).shown
    return None if scene.walk.settings.drop else telling_word(scene, shown)


def embedding_family(method: SenseMethod) -> Family:
    sums = general_family(method).sheet
    words = "The content words, W, are to get a sense. The encoder still reads the whole sentence."
    senses = (
        "Each sense has an {embedding}: a point, learned from its gloss and its uses, with its "
        "examples near it."
    )
    point = (
        "A neural network reads the sentence and makes “{word}” a point too. The nearer a sense, "
        "the higher its {cosine}."
    )
    choice = "The cosine and how common a sense is make its probability. The highest wins."
    return Family(
        title=method.full_title,
        code=(
            (0, "W ← the content words"),
            (0, "for each word w in W"),
            (1, "for each sense s of w"),
            (2, "v(s) ← its learned vector"),
            (1, "u ← encode w in its text"),
            (1, "near(s) ← cos(u, v(s))"),
            (1, "favour common senses"),
            (1, "sense(w) ← the best s"),
        ),
        steps=(
            replace(words_step(0, 1), sentence=words),
            glosses_step(2),
            Step("map", "Map", "Senses as points", senses, _senses, (3,)),
            Step("point", "Point", "The word as a point", point, _point, (4, 5), _ask),
            replace(choice_step(6, 7), sentence=choice),
        ),
        score_name="Probability",
        score_step="point",
        clues=_clues,
        sheet=lambda scene, solved: join(
            map_picture(scene.focus.word, placed=solved), sums(scene, solved)
        ),
    )
