"""What a sense method provides: scores for a batch, and the evidence behind one word's scores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from stsim_core.base.ragged import Floats
from stsim_core.base.registry import Entry
from stsim_core.base.showing import Brief
from stsim_core.text.reading import Reading


@dataclass(frozen=True)
class Contribution:
    """One part of a candidate's score."""

    word: str  # a word, or the name of a part such as "sense frequency"
    value: float
    note: str = ""  # how it came about, in plain words
    senses: tuple[int, int] | None = None  # the two senses behind a word-to-word value ...
    measure: str | None = None  # ... and the word measure that compared them


@dataclass(frozen=True, kw_only=True)
class Evidence(Brief):
    """Why one candidate scored as it did. A method may add fields of its own."""

    contributions: tuple[Contribution, ...]
    adds_up_to: str = "score"  # what the contributions sum to, if not the score: "log odds"
    notes: tuple[str, ...] = ()  # plain sentences, such as the nearest example
    paths: tuple[tuple[str, ...], ...] = ()  # chains to draw: node, relation, node, ...


@dataclass(frozen=True, kw_only=True)
class SenseMethod(Entry):
    # (reading, variant) -> a score for each of reading.candidates.values; higher is better,
    # and all 0 for no evidence. Ties and fallbacks are settled by the caller.
    score: Callable[[Reading, str], Floats]
    # (reading of one passage with one target, variant) -> one Evidence for each candidate
    evidence: Callable[[Reading, str], Sequence[Evidence]]
    # The same arguments -> what to draw: a block of base/sense_blocks.py. None: it has no picture.
    picture: Callable[[Reading, str], Any] | None = None
    # Its own choices for the settings that the user left at None.
    defaults: Mapping[str, Any] = field(default_factory=dict)
    probabilities: bool = False  # a word's scores are calibrated and add up to 1
    pooling: float = 0  # in a document: how far a word's other uses weigh on it
