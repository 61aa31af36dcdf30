"""The two texts above every step: words to pick, over the boxes that edit them."""

from collections.abc import Sequence
from zlib import crc32

from stsim_core.app.walkthrough import flow, part2
from stsim_core.app.walkthrough.family import Scene, Step
from stsim_core.app.walkthrough.steps import steps_of
from stsim_core.app.walkthrough.walk import address
from stsim_core.app.walkthrough.walk_state import FLOW, PART2
from stsim_core.senses.result import Identification, WordResult
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, action, tag
from stsim_core.views.sense import marked_text, sense_line


def as_read(scene: Scene, in_part2: bool) -> Sequence[Identification]:
    walk = scene.walk
    return (walk.sentences.first, walk.sentences.second) if in_part2 else walk.identified


def text_panel(scene: Scene, step: Step) -> Html:
    """Each text lies over the box that edits it, which shows once it has the focus."""

    def line(side: int, text: str) -> Html:
        name = f"text{side + 1}"
        box = tag(
            "input",
            name=name,
            id=f"stsim-{name}",
            value=" ".join(text.splitlines()),  # a box would glue the words at a line break
            placeholder="Type a sentence, then Enter",
            autocomplete="off",
            aria_label=f"Text {side + 1}",
            data_id=f"{name} {crc32(text.encode(errors='replace'))}",  # a new text takes no focus
        )
        words = text if scene.family.whole else _marked(scene, side, step)
        edit = tag("label.edit.small", "✎ Edit", **{"for": f"stsim-{name}"}, cls=None)
        number = tag("b.soft.small", f"Text {side + 1}")
        if step.name == FLOW:
            first = steps_of(scene.family)[1].name
            number = action(f"Text {side + 1} ›", to={"step": first}, cls="opens")
        return tag("div.line", number, tag("div.words", box, tag("p", words)), edit)

    lines = (line(side, text) for side, text in enumerate(scene.walk.texts))
    use = tag("button.primary", "Go", type="submit")
    return tag("form.sentences", tag("div.scroll", lines, data_keep="sentences"), use)


def _marked(scene: Scene, side: int, step: Step) -> Html:
    in_part2, focus = step.name in PART2, scene.found
    text = as_read(scene, in_part2)[side]
    is_lit = step.name == FLOW and focus and focus.side == side and not scene.hiding
    clues = flow.clue_flows(scene)[0] if is_lit else []

    def mark(word: WordResult) -> Html:
        if not word.chosen:
            return tag("span.soft", word.text)
        if in_part2:
            why = part2.why(scene.walk, side, text, word)
            title = sense_line(word.form, word.chosen.id)
            return action(word.text, to=why, cls="word", title=title)
        is_focus = bool(focus and focus.side == side and focus.word.start == word.start)
        change = {"side": side + 1, "word": address(text, word)}
        base = text.passage.words[word.position].base_form
        is_clue = not is_focus and (word.form in clues or base in clues)
        return switch(word.text, to=change, on=is_focus, cls="word" + " chip second" * is_clue)

    return marked_text(text.text, text.words, mark)
