"""One screen of the walk-through: Back and Next, the two texts, the step, and Algorithm 1."""

import json
from collections.abc import Mapping

from stsim_core.app.walkthrough import part2
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.steps import STEPS, Step
from stsim_core.app.walkthrough.walk import Walk, WalkFocus, address
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.senses.result import Identification, WordResult
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.sense import marked_text, sense_text

# Numbered as in the paper, less its three "end" lines: (indent, text).
ALGORITHM = (
    (0, "W ← the content words"),
    (0, "for each word w in W"),
    (1, "R ← W without w"),
    (1, "best ← 0"),
    (1, "sense(w) ← its first"),
    (1, "for each gloss g of w"),
    (2, "s ← similarity(g, R)"),
    (2, "if s > best"),
    (3, "best ← s"),
    (3, "sense(w) ← g's sense"),
)


def screen(
    walk: Walk, focus: WalkFocus | None, step: Step, guess: Guess, methods: Mapping[str, str]
) -> Html:
    """`methods` are the sense methods that Part 2 offers."""
    in_part1 = bool(step.lines)
    shown = STEPS[0] if step.of_word and not focus else step  # with no word, say why
    measure = walk.settings.wsi_measure if in_part1 else walk.measure
    word = focus.word.text if focus else ""
    sentence = shown.sentence.format(word=word, measure=WORD_MEASURES[measure].title)
    if shown.of_word and focus:
        body = shown.of_word(walk, focus, guess)
    else:
        body = shown.of_texts(walk, guess) if shown.of_texts else join()
    texts = walk.identified if in_part1 else (walk.sentences.first, walk.sentences.second)
    problems = [
        # Read alone, a text of stop words gives the real reason.
        note(
            tag("b", f"Text {n}: "), walk.identified[n - 1].problem or text.problem, kind="warning"
        )
        for n, text in enumerate(texts, 1)
        if text.problem
    ]
    if walk.keeps_stop_words and in_part1:
        problems.append(note("So that there is something to compare, Part 2 keeps the stop words."))
    elif walk.keeps_stop_words:
        problems.append(note(f"The texts are {walk.sentences.note}."))
    main = tag(
        "section.step",
        tag("header", tag("h1", f"{STEPS.index(shown) + 1}. {shown.title}"), " ", sentence),
        problems,
        (focus and focus.remark) if in_part1 else walk.by_hand.messages,
        not in_part1 and part2.menus(walk, methods),
        tag(
            "div.body",
            body,
            data_keep=f"body {shown.name}",
            tabindex=0,
            role="group",
            aria_label=shown.title,
        ),
        data_step=step.name,
    )
    lines = (_sentence(walk, side, text, focus, step) for side, text in enumerate(texts))
    return tag(
        "div.walk",
        _stepper(step),
        tag("div.sentences.scroll", lines, data_keep="sentences"),
        tag("div.stage", main, in_part1 and _algorithm(shown)),
    )


def _stepper(current: Step) -> Html:
    at = STEPS.index(current)

    def part(title: str, in_part1: bool) -> Html:
        buttons = (
            action(
                str(number),
                tag("span", f" {step.label}"),
                to={"step": step.name},
                aria_current=step is current and "step",
                aria_label=f"{number} {step.label}",
            )
            for number, step in enumerate(STEPS, 1)
            if bool(step.lines) == in_part1
        )
        return tag("div.part", tag("small.soft", title), tag("div", buttons))

    def move(label: str, by: int, key: str) -> Html:
        return tag(
            "button.move",
            label,
            type="button",
            cls="primary" if by > 0 else None,
            data_move=by,
            data_id=key,
            aria_disabled=not 0 <= at + by < len(STEPS) and "true",  # disabled would lose the focus
            aria_keyshortcuts=key,
            title=f"Or press {key}",
        )

    return tag(
        "nav.stepper",
        tag("div.moves", move("‹ Back", -1, "PageUp"), move("Next ›", 1, "PageDown")),
        part("Part 1: choose one word's sense", True),
        part("Part 2: compare the two texts", False),
        aria_label="Steps",
        data_steps=json.dumps([{"step": step.name} for step in STEPS]),
        data_at=at,
    )


def _sentence(
    walk: Walk, side: int, text: Identification, focus: WalkFocus | None, step: Step
) -> Html:
    def mark(word: WordResult) -> Html:
        if not word.chosen:
            return tag("span.soft", word.text)
        if not step.lines:
            c, why = word.chosen, part2.why(walk, side, text, word)
            title = sense_text(word.form, c.number, c.sense, c.gloss)
            return action(word.text, tag("sub", c.number), to=why, cls="word", title=title)
        change = {"side": side + 1, "word": address(text, word)}
        is_focus = bool(focus and focus.side == side and focus.word.start == word.start)
        return switch(word.text, to=change, on=is_focus, cls="word")

    hint = (
        side == 0 and step.lines and text.tagged and tag("small.soft.hint", "Click any boxed word")
    )
    label = tag("b.soft.small", f"Text {side + 1}\u2002")
    return tag("p", label, marked_text(text.text, text.words, mark), hint or None)


def _algorithm(step: Step) -> Html:
    lines = (
        tag(
            "li",
            tag("span.soft", number or ""),
            tag("span", text, style=f"padding-left:{0.7 * indent:g}em"),
            aria_current=number in step.lines and "true",
        )
        for number, (indent, text) in enumerate(ALGORITHM)
    )
    return tag(
        "aside.algorithm",
        tag("h2", "Algorithm 1"),
        tag("ol", lines),
        tag(
            "p.small.soft",
            "After Abdalgader. Senses are numbered from 0, as in the paper's example.",
        ),
        aria_label="Algorithm 1",
    )
