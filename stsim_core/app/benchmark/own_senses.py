"""A visitor's own sense data, and their corrections to it.

The tab keeps the corrections, in the order made, as "place:sense". A place names a word by its text
and not by its row, so a correction holds in whatever file or sheet has that text.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from stsim_core.app import browser
from stsim_core.app.upload import upload_box
from stsim_core.app.upload_reading import SENSES, OwnWords
from stsim_core.base.errors import StsimError
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.table import counted
from stsim_core.lexicon import wordnet

_CORRECTIONS = "corrections"
_EXAMPLE = """text, word, sense (optional)
We fished from the bank., bank, bank.n.01
The bank cashed my check., bank, bank%1:14:00::"""


@dataclass(frozen=True, eq=False)
class OwnData:
    id: str  # names these very words, whatever is corrected
    as_read: SenseCorpus
    corpus: SenseCorpus
    corrections: dict[int, int]  # an instance's number -> its right sense
    last: int | None  # the instance whose label was set most recently


def own_data() -> OwnData | None:
    """Draws the upload, which says why if there are no words to show."""
    label = "Upload CSV, TSV, xlsx, Parquet, JSON or all-words XML"
    made = sum(map(bool, dict(_log()).values()))
    kept = f"So will your {counted(made, 'correction')}." if made else ""
    words = upload_box(SENSES, label, _EXAMPLE, {"corpus": "sense-sample"}, kept)
    return _corrected(words) if words else None


def correct(place: str, sense: str) -> None:
    """With no sense, back to the file's own label."""
    if dict(_log()).get(place, "") != sense:
        _save([*_log(), (place, sense)])


def undo(place: str) -> None:
    """Take back the latest correction of this word."""
    log = _log()
    latest = max((n for n, (at, _) in enumerate(log) if at == place), default=None)
    _save([each for n, each in enumerate(log) if n != latest])


def _log() -> list[tuple[str, str]]:
    return [entry.partition(":")[::2] for entry in browser.saved(_CORRECTIONS).split()]


def _save(log: list[tuple[str, str]]) -> None:
    browser.save(_CORRECTIONS, " ".join(map(":".join, log)))


def _corrected(words: OwnWords) -> OwnData:
    senses: dict[int, int | None] = {}  # by place, the latest last
    for place, name in _log():
        with suppress(ValueError, StsimError):  # damaged
            senses.pop(int(place), None)
            senses[int(place)] = wordnet().sense(name) if name else None
    order = {place: turn for turn, place in enumerate(senses)}
    numbers = np.flatnonzero(np.isin(words.places, list(senses))).tolist()
    places = {number: int(words.places[number]) for number in numbers}
    corrections = {n: sense for n, at in places.items() if (sense := senses[at]) is not None}
    corpus = words.corpus.relabelled(corrections) if corrections else words.corpus
    last = max(places, key=lambda number: order[places[number]], default=None)
    return OwnData(words.id, words.corpus, corpus, corrections, last)
