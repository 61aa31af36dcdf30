"""Why this sense and not that: two candidates' contributions, word against word."""

from dataclasses import dataclass, replace

from stsim_core.senses.choice import TIE
from stsim_core.senses.method import Contribution, Evidence
from stsim_core.senses.result import Candidate, WordResult


@dataclass(frozen=True)
class Difference:
    word: str
    for_winner: Contribution | None
    for_rival: Contribution | None

    @property
    def value(self) -> float:
        """Positive where the word favours the winner."""
        ours, theirs = (part.value if part else 0.0 for part in (self.for_winner, self.for_rival))
        return ours - theirs if abs(ours - theirs) > TIE * min(abs(ours), 1) else 0.0


@dataclass(frozen=True)
class Contrast:
    winner: Candidate
    rival: Candidate | None  # None for a word with one sense
    evidence: tuple[Evidence, ...]  # the winner's, then the rival's
    differences: tuple[Difference, ...]  # the largest first


def ranked(word: WordResult) -> list[Candidate]:
    """The chosen sense, then the others by score; equals stay in WordNet's order."""
    return sorted(word.candidates, key=lambda c: (c.sense != word.sense, -float(f"{c.score:.12g}")))


def rival(word: WordResult, expected: str | None = None) -> Candidate | None:
    """The expected sense if it lost, or else the runner-up."""
    losers = ranked(word)[1:]
    return next((c for c in losers if c.sense == expected), losers[0] if losers else None)


def contrast(word: WordResult, expected: str | None = None) -> Contrast:
    winner, other = ranked(word)[0], rival(word, expected)
    evidence = tuple(word.trace[c.number] for c in (winner, other) if c)
    ours, theirs = _by_word(evidence[0]), _by_word(evidence[1]) if other else {}
    differences = [Difference(w, ours.get(w), theirs.get(w)) for w in ours | theirs]
    differences.sort(key=lambda difference: -abs(difference.value))
    return Contrast(winner, other, evidence, tuple(differences))


def _by_word(evidence: Evidence) -> dict[str, Contribution]:
    parts: dict[str, Contribution] = {}
    for part in evidence.contributions:
        earlier = parts.get(part.word)
        parts[part.word] = replace(earlier, value=earlier.value + part.value) if earlier else part
    return parts
