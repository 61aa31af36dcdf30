"""Everything that a walk-through shows for two texts."""

from dataclasses import dataclass, field
from typing import cast

from stsim_core.app.walkthrough import printed_example
from stsim_core.base.cache import cached_property
from stsim_core.base.limits import check_text
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.base.tokens import written_form
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.scoring import explain, one_pair
from stsim_core.measures.union_set_cosine import UnionSetTrace
from stsim_core.senses.gloss_context import GlossEvidence
from stsim_core.senses.identifying import identify
from stsim_core.senses.result import Candidate, Identification, Overrides, WordResult


@dataclass(frozen=True)
class WalkFocus:
    """Part 1: one word, and the candidate whose vectors are on show."""

    side: int  # 0 for Text 1
    text: Identification
    word: WordResult
    number: int
    is_printed: bool  # the word that the paper works through

    @property
    def evidence(self) -> tuple[GlossEvidence, ...]:
        return cast(tuple[GlossEvidence, ...], self.word.trace)

    @property
    def candidate(self) -> Candidate:
        return self.word.candidates[self.number]

    @property
    def winner(self) -> Candidate:
        return cast(Candidate, self.word.chosen)

    @property
    def working(self) -> GlossEvidence:
        return self.evidence[self.number]


@dataclass(frozen=True)
class Walk:
    """Each part is worked out when a step first asks for it."""

    texts: tuple[str, str]
    settings: Settings = PAPER
    measure: str = "lin"
    method: str = WITH_WSI  # for Part 2; Part 1 is always Algorithm 1
    overrides: tuple[Overrides, Overrides] = field(default_factory=lambda: ({}, {}))
    use_printed: bool = False  # the paper's own senses, on its example

    def __post_init__(self) -> None:
        for number, text in enumerate(self.texts, 1):
            check_text(text, f"Text {number}")

    @property
    def is_paper(self) -> bool:
        """Whether the paper's printed values are about these texts and settings."""
        groups = {OPTIONS[name].group for name in self.settings.changed()}
        is_its_way = groups.isdisjoint({"paper", "words", "text"})
        return is_its_way and self.texts == (PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2)

    @property
    def has_printed_senses(self) -> bool:
        return self.is_paper and self.method == WITH_WSI

    @cached_property
    def identified(self) -> tuple[Identification, ...]:
        return tuple(identify(text, settings=self.settings) for text in self.texts)

    def focus(
        self, side: int = 0, word: str = "", number: int | None = None, *, secret: bool = False
    ) -> WalkFocus | None:
        """`word` is spelled as by `address`. Whatever is not given, or not there, gets a default.

        With `secret`, the candidate on show does not give the winner away.
        """
        side = side if self.identified[side].tagged else 1 - side
        text = self.identified[side]
        if not text.tagged:
            return None
        form, _, start = word.partition("@")
        named = [w for w in text.tagged if w.form == written_form(form)]
        there = [w for w in named if str(w.start) == start]
        default = next((w for w in text.tagged if len(w.candidates) > 1), text.tagged[0])
        found = (there or named or [default])[0]
        is_printed = self.is_paper and side == 0 and found.form == PAPER_EXAMPLE.word
        if number is None or not 0 <= number < len(found.candidates):
            winner = 0 if secret or not found.chosen else found.chosen.number
            number = printed_example.CANDIDATE if is_printed else winner
        return WalkFocus(side, text, found, number, is_printed)

    @property
    def _given(self) -> tuple[Overrides, Overrides]:
        if self.use_printed and self.has_printed_senses:
            return cast(tuple[Overrides, Overrides], printed_example.SENSES)
        return self.overrides

    @cached_property
    def sentences(self) -> UnionSetTrace:
        trace = explain(
            *self.texts, self.measure, self.method, overrides=self._given, settings=self.settings
        )
        return cast(UnionSetTrace, trace)

    @cached_property
    def scores(self) -> dict[str, tuple[float, float]]:
        """For each word measure: the score with WSI, and without."""
        pairs = [
            one_pair(*self.texts, method, overrides, None, self.settings)
            for method, overrides in [(self.method, self._given), (WITHOUT_WSI, None)]
        ]
        by_name = {n: [float(MEASURES[n].score(p, "")[0]) for p in pairs] for n in WORD_MEASURES}
        return {name: (with_wsi, without) for name, (with_wsi, without) in by_name.items()}


def address(text: Identification, word: WordResult) -> str:
    """How a link names a word: as written, with its offset if it is not the first of its kind."""
    is_first = next(w for w in text.words if w.form == word.form) is word
    return word.form if is_first else f"{word.form}@{word.start}"
