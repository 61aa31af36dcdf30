"""One thing that two texts say differently."""

from dataclasses import dataclass

from stsim_core.base.tokens import Span

KINDS = {
    "negation": "Negation",
    "number": "Another number or date",
    "opposite": "Opposites",
    "roles": "Swapped roles",
    "name": "Another name",
}


@dataclass(frozen=True)
class TextDifference:
    kind: str  # a key of `KINDS`
    spans: tuple[tuple[Span, ...], tuple[Span, ...]]  # in each text, the characters to mark
    words: tuple[str, str]  # what stands there

    @property
    def against(self) -> str:
        return "“{}” against “{}”".format(*self.words)

    def __str__(self) -> str:
        return f"{KINDS[self.kind]}: {self.against}"
