"""One word under examination, with everything that the Debug page says about it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from stsim_core.base.cache import cached_property, remembered
from stsim_core.debugging.contrast import Contrast, contrast, ranked
from stsim_core.debugging.question import Answer, Question, Verdict, ask
from stsim_core.debugging.spelling import fit_overrides, with_override
from stsim_core.debugging.survey import SurveyRow, survey
from stsim_core.debugging.what_if import Change, Influence
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.method import Evidence
from stsim_core.senses.result import Candidate, Identification, WordResult
from stsim_core.text.passage import Span

_MOST_SAVED = 4_000  # candidates times words; each candidate's evidence covers the whole text


@dataclass(frozen=True, eq=False)
class DebugText:
    """Text 1 or Text 2, as the method in use reads it."""

    number: int
    question: Question
    method: str
    others: Mapping[str, Sequence[Verdict]] = field(default_factory=dict)  # by method
    spelled_overrides: str = ""

    @cached_property
    def answer(self) -> Answer:
        return ask(self.question, self.method)

    @cached_property
    def result(self) -> Identification:
        """The method's own choices, without the overrides."""
        return self.answer.in_full()

    @cached_property
    def rows(self) -> dict[Span, SurveyRow]:
        return survey({**self.others, self.method: self.answer.verdicts})

    @cached_property
    def overrides(self) -> dict[str | int, str]:
        return fit_overrides(self.spelled_overrides, self.answer.passage)[0]


@remembered(size=lambda word: 50_000 + 1_000 * len(word.passage.text))
def _kept_word(question: Question, method: str, position: int) -> WordResult:
    """A result holds on to its trace, so that picking another candidate need not work it out."""
    return ask(question, method).in_full().words[position]


@dataclass(frozen=True, eq=False)
class DebugFocus:
    side: DebugText
    position: int
    right: tuple[str, ...] = ()  # the senses that the user expected, any of which counts
    influences: tuple[Influence, ...] = ()
    alternatives: tuple[tuple[Change, Verdict], ...] = ()

    @cached_property
    def word(self) -> WordResult:
        side = self.side
        if METHODS[side.method].slow:
            return _kept_word(side.question, side.method, self.position)
        return side.result.words[self.position]

    @property
    def verdict(self) -> Verdict:
        return self.side.answer.verdicts[self.position]

    @property
    def override(self) -> str | None:
        return self.side.overrides.get(self.position)

    @property
    def wanted(self) -> tuple[str, ...]:
        return self.right or ((self.override,) if self.override else ())

    @cached_property
    def expected(self) -> str | None:
        """Of the senses wanted, the one that came closest to winning."""
        in_order = [*(c.sense for c in ranked(self.word) if c.sense in self.wanted), *self.wanted]
        return in_order[0] if in_order else None

    @property
    def row(self) -> SurveyRow:
        return self.side.rows[self.word.start, self.word.end]

    @cached_property
    def contrast(self) -> Contrast:
        return contrast(self.word, self.expected)

    def overriding(self, sense: str | None) -> dict[str, object]:
        """The change of link that gives this word a sense, or takes it back."""
        spelled = with_override(self.side.spelled_overrides, self.word.start, sense)
        return {f"override{self.side.number}": spelled}

    def trace(self) -> dict[str, object]:
        """All of it as plain data, for a download."""
        word, side = self.word, self.side
        about: dict[str, object] = {
            "text": side.question.text,
            "method": side.method,
            "settings": side.result.settings.spelled(),
            "word": word.text,
            "verdict": self.verdict,
        }
        if not word.sense:
            return about
        return about | {
            "override": self.override,
            "expected": self.expected,
            "right": self.right,
            "candidates": word.candidates,
            "evidence": evidence_to_save(word, (self.contrast.winner, self.contrast.rival)),
            "differences": {d.word: d.value for d in self.contrast.differences},
            "leave_one_out": self.influences,
            "methods": {method: self.row.sense(method) for method in self.row.verdicts},
        }


def evidence_to_save(word: WordResult, shown: Collection[Candidate | None]) -> list[Evidence | str]:
    """By candidate. Where that would make a huge file, only for the candidates on show."""
    fits = len(word.candidates) * len(word.passage.words) <= _MOST_SAVED
    return [
        evidence if fits or candidate in shown else "left out, as the text is long"
        for candidate, evidence in zip(word.candidates, word.trace, strict=True)
    ]
