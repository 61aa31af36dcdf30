"""Finding the word that a link names, for the pages on which one word is picked."""

from collections.abc import Sequence

from stsim_core.text.passage import Passage
from stsim_core.views.markup import Html, note, shorten


def locate(passages: Sequence[Passage], side: int | None, word: str) -> tuple[int, int] | None:
    """Which passage, and the position in it, for "bank", "40" or "bank@40".

    A written word is looked for in the text numbered `side`, and then in the other.
    """
    form, _, start = ("", "", word) if word.isdecimal() else word.partition("@")
    offset = int(start) if start.isdecimal() and len(start) < 6 else -1
    in_turn = sorted(range(len(passages)), key=lambda row: row + 1 != side)
    for row in in_turn if form else in_turn[:1]:
        passage = passages[row]
        there = [p for p, (first, end) in enumerate(passage.spans) if first <= offset < end]
        named = passage.find(form) if form else there
        if named:
            return row, next((p for p in there if p in named), named[0])
    return None


def not_found(word: str) -> Html:
    said = f"This link points at a word, “{shorten(word, 40)}”, that is not in the texts."
    return note(said, " Another is shown: pick the one you want.", kind="warning")
