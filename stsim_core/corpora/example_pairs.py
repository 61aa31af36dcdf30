"""Pairs of texts to start from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Example:
    title: str
    text1: str
    text2: str
    word: str  # the word of Text 1 to open on


# The two sentences are from Abdalgader's section 4.
PAPER_EXAMPLE = Example(
    "The paper's virus and bank",
    "The virus spread in all saving deposit money systems in the bank.",
    "All fish in the river of the south bank have been infected by the virus.",
    "virus",
)

EXAMPLES = (
    PAPER_EXAMPLE,
    Example(
        "Two kinds of pitcher",
        "The pitcher threw the ball to the catcher.",
        "She poured lemonade from the pitcher into a glass.",
        "pitcher",
    ),
    Example(
        "Bass, the fish and the instrument",
        "She grilled the bass with lemon and garlic.",
        "He plays bass and guitar in a jazz band.",
        "bass",
    ),
    Example(
        "Crane, the machine and the bird",
        "The crane lifted steel beams onto the roof of the building.",
        "A crane waded through the marsh hunting frogs and fish.",
        "crane",
    ),
    Example(
        "The 75 senses of break",
        "The workers took a coffee break at noon.",
        "The staff had a short rest at midday.",
        "break",
    ),
    Example(
        "The method fails on bat",
        "The bat flew out of the cave to hunt insects at night.",
        "The player swung the bat and hit the ball over the fence.",
        "bat",
    ),
    Example(
        "WSI pulls a paraphrase apart",
        "The physician purchased a new automobile.",
        "The doctor bought a new car.",
        "automobile",
    ),
    Example(
        "The stop list drops “not”",
        "The bridge is dangerous.",
        "The bridge is not dangerous.",
        "bridge",
    ),
)
