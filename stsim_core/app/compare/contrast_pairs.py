"""Pairs that pull the measures apart."""

from dataclasses import dataclass

from stsim_core.app.overrides import DROP_OVERRIDES
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, note, tag


@dataclass(frozen=True)
class ContrastPair:
    title: str
    text1: str
    text2: str
    lesson: str


CONTRASTS = (
    ContrastPair(
        "Synonyms",
        "The physician purchased a large automobile.",
        "The doctor bought a big car.",
        "The meaning is the same and no content word is. Measures that count shared terms give 0; "
        "those that know WordNet do better, unless WSI gives two synonyms different senses.",
    ),
    ContrastPair(
        "One word, two senses",
        "The pitcher threw the ball to the catcher.",
        "She poured lemonade from the pitcher into a glass.",
        "Both texts say “pitcher”, and mean different things by it. Only a measure that chooses "
        "senses can stop counting that as a match: compare its two marks.",
    ),
    ContrastPair(
        "Negation",
        "The vaccine is suitable for infants.",
        "The vaccine is not suitable for infants.",
        "The texts contradict each other, but “not” is on the stop list, so most measures never "
        "see it and give 1.",
    ),
    ContrastPair(
        "Swapped roles",
        "The dog chased the postman across the garden.",
        "The postman chased the dog across the garden.",
        "The words are the same, in another order. Only measures that look at order, such as "
        "Li et al. and Blend, can tell.",
    ),
    ContrastPair(
        "Changed numbers",
        "The company hired 20 engineers for its new factory in Spain.",
        "The company hired 9,000 engineers for its new factory in Spain.",
        "One number changes the news. To most measures it is one word among many.",
    ),
)


def examples(texts: tuple[str, str]) -> Html:
    buttons = [
        switch(
            each.title,
            to={"text1": each.text1, "text2": each.text2, **DROP_OVERRIDES},
            on=(each.text1, each.text2) == texts,
        )
        for each in CONTRASTS
    ]
    return tag("div.chips.small", tag("span.soft", "Examples:"), buttons)


def lesson(texts: tuple[str, str]) -> list[Html]:
    """What to notice, if these texts are one of the examples."""
    return [note(each.lesson) for each in CONTRASTS if (each.text1, each.text2) == texts]
