"""What a map of uses is showing."""

from dataclasses import dataclass

from stsim_core.app.page_state import PageState, among, parameter

COLOURS = {
    "right": "Right sense",
    "chosen": "The system's choice",
    "groups": "Groups, with no labels",
}


@dataclass(frozen=True, kw_only=True)
class WithUses(PageState):
    """The state of a page that has the map."""

    colour: str = parameter("right", among(COLOURS))
    use: int | None = parameter(
        None, among(range(10**6)), until=("word", "word1", "corpus", "part")
    )
