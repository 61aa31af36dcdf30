"""What a sentence measure provides: scores for a batch, and the trace behind one score."""

from collections.abc import Callable
from dataclasses import dataclass

from stsim_core.measures.pairs import Pairs
from stsim_core.ragged import Floats
from stsim_core.table import Entry


@dataclass(frozen=True, kw_only=True)
class Trace:
    """The working behind one score. Each family adds its own fields."""

    score: float


@dataclass(frozen=True, kw_only=True)
class Measure(Entry):
    score: Callable[[Pairs, str], Floats]  # (pairs, variant) -> a score in [0, 1] for each pair
    explain: Callable[[Pairs, str], Trace]  # (one pair, variant)
    family: str = ""  # a heading for measures that menus show together
    uses_senses: bool = False  # its score depends on the sense method
    uses_corpus: bool = False  # ... or on a corpus
    identical_is_highest: bool = True  # no text scores higher with a text than that text itself
    threshold: float = 0.5  # for calling a pair a paraphrase: its paper's
