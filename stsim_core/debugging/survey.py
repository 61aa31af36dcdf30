"""Several methods' answers side by side, aligned by character span.

Methods need not agree on what the words are: one may join *hot dog*, or keep a stop word.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from stsim_core.debugging.question import Verdict
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.passage import Span


@dataclass(frozen=True)
class SurveyRow:
    start: int
    end: int
    verdicts: Mapping[str, Verdict]  # by method: on the word in which this one starts

    def sense(self, method: str) -> str | None:
        """None also where the method cut the text otherwise."""
        verdict = self.verdicts[method]
        return verdict.sense if (verdict.start, verdict.end) == (self.start, self.end) else None

    def choosing(self, sense: str) -> list[str]:
        return [method for method in self._opinions if self.sense(method) == sense]

    @property
    def _opinions(self) -> list[str]:
        """A draw by lot or a fallback says nothing about the word."""
        return [
            method
            for method, verdict in self.verdicts.items()
            if verdict.sense and verdict.doubt != "fallback" and not METHODS[method].baseline
        ]


def survey(opinions: Mapping[str, Sequence[Verdict]]) -> dict[Span, SurveyRow]:
    """From each method's verdicts, a row for every span to which some method gives a sense."""
    spans = sorted({(v.start, v.end) for own in opinions.values() for v in own if v.sense})

    def at(own: Sequence[Verdict], start: int) -> Verdict:
        return own[max(bisect_right(own, start, key=lambda verdict: verdict.start) - 1, 0)]

    return {s: SurveyRow(*s, {m: at(own, s[0]) for m, own in opinions.items()}) for s in spans}
