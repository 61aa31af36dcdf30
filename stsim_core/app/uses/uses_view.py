"""One word's uses as points, with the picked one's sentence beside them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stsim_core.app.uses.uses_state import COLOURS
from stsim_core.corpora.instances import Instance
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.induction import GroupMatch, Induced, induce, match
from stsim_core.lexicon import NO_SENSE
from stsim_core.views.choosing import switch
from stsim_core.views.glossary import glossary, term
from stsim_core.views.markup import Html, excerpt, join, note, tag
from stsim_core.views.point_map import Point, point_map
from stsim_core.views.sense import sense_link, sense_tag, sense_words

Meaning = tuple[int, ...]  # the senses that count as one; empty where there is none
_AROUND = 60  # characters each side of the word, in a point's label


@dataclass(frozen=True, eq=False)
class Mapped:
    induced: Induced
    match: GroupMatch | None  # None without two labelled uses
    neural: bool


def mapped(uses: tuple[Instance, ...], neural: bool) -> Mapped:
    induced = induce([(use.text, (use.start, use.end)) for use in uses], neural)
    labelled = [k for k, use in enumerate(uses) if use.gold]
    senses = [uses[k].gold for k in labelled]
    scored = match(induced.groups[labelled].tolist(), senses) if len(labelled) > 1 else None
    return Mapped(induced, scored, neural)


def uses_map(
    answers: Answers, numbers: Sequence[int], made: Mapped, colour: str, picked: int, card: Html
) -> Html:
    """`numbers` are the instances on the map, and `card` is about the `picked` one."""
    uses = [answers.corpus.instances[number] for number in numbers]
    word, wrong = uses[0].word, (answers.judged & ~answers.right)[list(numbers)]
    colours = {name: said for name, said in COLOURS.items() if name != "right" or made.match}
    colour = colour if colour in colours else "chosen"
    if colour == "groups":
        groups: list[int | None] = made.induced.groups.tolist()
        legend = {g: f"Group {(g or 0) + 1} ({n})" for g, n in Counter(groups).most_common()}
        said = [f"group {group + 1}" for group in made.induced.groups]
    else:
        groups, legend, said = _by_meaning(uses, answers.sense[list(numbers)].tolist(), colour)
    ringed = wrong & (colour != "groups")
    points = [
        Point(
            made.induced.places[k, 0],
            made.induced.places[k, 1],
            f"{_excerpt(uses[k])} ({said[k]}{', chosen wrongly' * int(ringed[k])})",
            groups[k],
            to={"use": numbers[k]},
            size=1.5 if len(uses) < 60 else 1,
            ringed=bool(ringed[k]),
            picked=numbers[k] == picked,
        )
        for k in np.argsort(made.induced.places[:, 0], kind="stable").tolist()
    ]
    source = "the encoder's view of the word" if made.neural else "the words around it"
    caption = (
        f"A point is one use of “{word}”, placed by {source}. This ",
        term("projection"),
        f" keeps {made.induced.kept:.0%} of their spread.",
    )
    drawn = point_map(points, name="uses", label=f"Uses of {word}", legend=legend, caption=caption)
    switches = [switch(t, to={"colour": name}, on=name == colour) for name, t in colours.items()]
    judged = int(answers.judged[list(numbers)].sum())
    errors = (
        bool(judged)
        and f"Rings mark the {wrong.sum()} of {judged} uses that the system gets wrong."
    )
    side = tag(
        "div",
        _how_well(made) if colour == "groups" else tag("p", errors),
        card,
    )
    return join(
        tag("div.chips.small", tag("b", "Colour by"), switches),
        tag("div.uses", drawn, side),
        glossary(),
    )


def _by_meaning(
    uses: Sequence[Instance], chosen: Sequence[int], colour: str
) -> tuple[list[int | None], dict[int | None, Any], list[str]]:
    """Each use's group, the legend, and each use's words. A meaning looks the same either way."""
    word, right = uses[0].word, [use.gold for use in uses]
    meaning_of = {s: gold for gold, _ in reversed(Counter(right).most_common()) for s in gold}
    choices: list[Meaning] = [meaning_of.get(s, (s,) * (s != NO_SENSE)) for s in chosen]
    meanings = [m for each in (right, choices) for m, _ in Counter(each).most_common() if m]
    number = {meaning: k for k, meaning in enumerate(dict.fromkeys(meanings))}
    shown = right if colour == "right" else choices
    legend = {
        number.get(m): (sense_tag(word, m[0]), " ", sense_link(word, m[0])) if m else "none"
        for m, _ in Counter(shown).most_common()
    }
    said = [sense_words(word, meaning[0]) if meaning else "no sense" for meaning in shown]
    return [number.get(meaning) for meaning in shown], legend, said


def _how_well(made: Mapped) -> Html:
    what = "This is word sense ", term("induction"), ": the groups come from the sentences alone. "
    if not made.match:
        return note(what, "Give the right senses to see how well they match.")
    return note(
        what,
        tag("b", f"{made.match.share:.0%}"),
        " of the uses are in their sense's group; one group for all would give "
        f"{made.match.commonest:.0%}. The ",
        term("adjusted Rand"),
        f" index is {100 * made.match.rand:z.0f}.",
    )


def _excerpt(use: Instance) -> str:
    return "".join(excerpt(use.text, use.start, use.end, _AROUND))
