"""Everything that a walk-through shows for two texts."""

from dataclasses import dataclass
from typing import Any, cast
from zlib import crc32

from stsim_core.app.overrides import ByHand
from stsim_core.app.picked_word import locate, not_found
from stsim_core.app.walkthrough import printed_example
from stsim_core.base.cache import cached_property, remembered
from stsim_core.base.limits import check_text
from stsim_core.base.settings import OPTIONS, PAPER, Settings
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, system
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.pairs import Pairs
from stsim_core.measures.scoring import one_pair
from stsim_core.measures.special_pairs import score_of, trace_of
from stsim_core.measures.union_set_cosine import UnionSetTrace
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import (
    Candidate,
    Identification,
    Overrides,
    WordResult,
    identification,
)
from stsim_core.text.language import require_english
from stsim_core.text.passage import only_stop_words
from stsim_core.views.markup import Html, note


@dataclass(frozen=True)
class WalkFocus:
    """Part 1: one word, and the candidate whose working is on show."""

    side: int  # 0 for Text 1
    text: Identification
    word: WordResult
    number: int
    is_printed: bool  # the word that the paper works through
    remark: Html | None = None  # why this is not the word that was asked for

    @property
    def evidence(self) -> tuple[Any, ...]:
        """For each candidate, its method's own kind of `Evidence`."""
        return self.word.trace

    @property
    def candidate(self) -> Candidate:
        return self.word.candidates[self.number]

    @property
    def winner(self) -> Candidate:
        return cast(Candidate, self.word.chosen)

    @property
    def working(self) -> Any:
        return self.evidence[self.number]


@dataclass(frozen=True)
class Walk:
    """Each part is worked out when a step first asks for it."""

    texts: tuple[str, str]
    settings: Settings = PAPER
    measure: str = "lin"
    method: str = WITH_WSI  # Part 1's
    senses: str = WITH_WSI  # Part 2's
    overrides: tuple[str, str] = ("", "")  # as a URL spells them
    use_overrides: bool = True
    use_printed: bool = False  # the paper's own senses, on its example
    corpus: str = ""  # SVSM's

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
        return self.is_paper and self.senses == WITH_WSI

    @property
    def prints(self) -> bool:
        """Whether Part 2 takes the paper's senses."""
        return self.use_printed and self.has_printed_senses

    @cached_property
    def by_hand(self) -> ByHand:
        return ByHand.fit(self.texts, self.overrides, self.senses, self.settings)

    @property
    def is_overridden(self) -> bool:
        return self.use_overrides and bool(self.by_hand) and not self.prints

    @property
    def given(self) -> tuple[Overrides, Overrides]:
        """The senses that Part 2 does not leave to its method."""
        if self.prints:
            return cast(tuple[Overrides, Overrides], printed_example.SENSES)
        return self.by_hand.senses if self.use_overrides else ({}, {})

    @property
    def is_baseline(self) -> bool:
        return self.senses == WITHOUT_WSI and not self.is_overridden

    @property
    def title(self) -> str:
        """What Part 2's score is called."""
        if self.prints or self.is_overridden:
            return "With the paper's senses" if self.prints else "With your overrides"
        return "W" + system(self.measure, self.senses).senses_title[1:]

    @property
    def senses_used(self) -> str:
        """Where Part 2's senses come from."""
        if self.prints:
            return "the senses that the paper prints"
        chosen = f"the senses that {METHODS[self.senses].full_title} chooses"
        own = "every word's first sense" if self.senses == WITHOUT_WSI else chosen
        return own + ", but for those set by hand" * self.is_overridden

    @cached_property
    def keeps_stop_words(self) -> bool:
        """Part 2 does, where a text has no other words."""
        settings = self.settings.or_else(METHODS[self.senses].defaults)
        return any(only_stop_words(self.texts, settings))

    @property
    def _pair(self) -> Pairs:
        given = (tuple(senses.items()) for senses in self.given if any(self.given))
        return _pair(self.texts, self.settings, self.senses, *given)

    @cached_property
    def identified(self) -> tuple[Identification, ...]:
        """Part 1: its method's own choices."""
        same = self.senses == self.method
        pair = self._pair if same else _pair(self.texts, self.settings, self.method)
        return tuple(identification(pair.choices, row, pair.method) for row in (0, 1))

    def focus(
        self,
        side: int | None = None,
        word: str = "",
        number: int | None = None,
        *,
        secret: bool = False,
    ) -> WalkFocus | None:
        """The arguments are a link's. Whatever is not given, or not there, gets a default.

        With `secret`, the default candidate is drawn by lot, and so says nothing of the winner.
        """
        words = [(row, w) for row, text in enumerate(self.identified) for w in text.tagged]
        if not words:
            return None
        row, found = min(words, key=lambda w: (w[0] + 1 != (side or 1), len(w[1].candidates) < 2))
        remark = not_found(word) if word else None
        if place := locate([text.passage for text in self.identified], side, word):
            named = self.identified[place[0]].words[place[1]]
            if named.sense:
                row, found, remark = place[0], named, None
            else:
                remark = note(f"“{named.text}” is {named.reason}, so another word is shown.")
        is_its_word = self.method == WITH_WSI and row == 0 and found.form == PAPER_EXAMPLE.word
        is_printed = self.is_paper and is_its_word
        if number is None or not 0 <= number < len(found.candidates):
            lot = crc32(self.texts[row].encode(errors="replace")) % len(found.candidates)
            number = lot if secret else found.item.number or 0
            number = printed_example.CANDIDATE if is_printed else number
        return WalkFocus(row, self.identified[row], found, number, is_printed, remark)

    @cached_property
    def sentences(self) -> UnionSetTrace:
        return cast(UnionSetTrace, trace_of(self._pair, MEASURES[self.measure]))

    @cached_property
    def scores(self) -> dict[str, tuple[float, float]]:
        """For each word measure: the score with Part 2's senses, and without WSI."""
        return {name: self.both_scores(name) for name in WORD_MEASURES}

    def both_scores(self, measure: str) -> tuple[float, float]:
        ours, plain = self._pair, _pair(self.texts, self.settings, WITHOUT_WSI)
        return score_of(ours, MEASURES[measure]), score_of(plain, MEASURES[measure])

    def score_with_only(self, focus: WalkFocus) -> float:
        """With this word's chosen sense, and the first sense of every other."""
        own = ((focus.word.position, focus.winner.sense),)
        given = ((), own) if focus.side else (own, ())
        pair = _pair(self.texts, focus.text.settings, WITHOUT_WSI, *given)
        return score_of(pair, MEASURES[self.measure])


@remembered(size=lambda pair: sum(100 * len(text) + len(text) ** 2 // 4 for text in pair.texts))
def _pair(
    texts: tuple[str, str],
    settings: Settings,
    method: str,
    *given: tuple[tuple[str | int, str | int], ...],
) -> Pairs:
    """Both parts and every measure share the senses that it chooses."""
    for number, text in enumerate(texts, 1):
        require_english(text, settings, f"Text {number}")
    overrides = (dict(given[0]), dict(given[1])) if given else None
    return one_pair(*texts, method, overrides, None, settings)


def address(text: Identification, word: WordResult) -> str:
    """How a link names a word: as written, with its offset if it is not the first of its kind."""
    is_first = next(w for w in text.words if w.form == word.form) is word
    return word.form if is_first else f"{word.form}@{word.start}"
