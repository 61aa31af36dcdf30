"""Guess, then reveal: the value that a step hides, and how a guess is marked."""

from dataclasses import dataclass

from stsim_core.engine.union_set import Cell, Vectors

# Three-decimal entries move a cosine by less than this.
TOLERANCE = 0.002
_CLOSE = 0.02

Place = tuple[int, int]  # which vector (0 or 1), and which word of U


@dataclass(frozen=True)
class VectorEntry:
    place: Place
    cell: Cell


def worked_entry(trace: Vectors) -> VectorEntry | None:
    """The entry that is most worth explaining: the highest that is not simply a 1."""
    entries = [
        VectorEntry((v, u), cell)
        for v, cells in enumerate((trace.v1, trace.v2))
        for u, cell in enumerate(cells)
        if not cell.member
    ]
    return max(entries, key=lambda entry: entry.cell.value % 1, default=None)


def as_number(guess: str) -> float | None:
    """A decimal, with a point or a comma, or a fraction such as 1/13."""
    top, slash, bottom = guess.replace(",", ".").partition("/")
    try:
        return float(top) / float(bottom if slash else 1)
    except (ValueError, ZeroDivisionError):
        return None


def verdict(guess: float, answer: float) -> str:
    miss = abs(guess - answer)
    return "Right." if miss <= TOLERANCE else "Close." if miss <= _CLOSE else "Not quite."
