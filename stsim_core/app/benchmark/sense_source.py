"""Which words are looked at: a public corpus, the built-in sample, or the visitor's own."""

from dataclasses import dataclass, field
from typing import Any

from stsim_core.app import state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.benchmark.own_senses import OwnData, own_data
from stsim_core.app.page_parts import data_tabs
from stsim_core.app.require_corpus import require_corpus
from stsim_core.base.cache import once
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.views.glossary import term

SAMPLE, OWN = "sense-sample", "own"
_SOURCES: dict[str, tuple[str, object]] = {
    "twa": ("TWA", [term("TWA"), ": 993 uses of six nouns, each with two meanings."]),
    "all-words": ("All-words", "ALL, the standard test: 7,253 words."),
    SAMPLE: ("Sample", "63 model-labelled sentences, for teaching."),
    OWN: ("Your file", "Your texts, a word in each, and perhaps its sense."),
}
_INSTEAD = "Shown instead: the built-in sample of 63 model-labelled sentences."


@dataclass(frozen=True, eq=False)
class SenseSource:
    corpus: SenseCorpus
    own: OwnData | None = None
    parts: dict[str, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """Stands for these very words, whatever their labels."""
        return self.own.id if self.own else self.corpus.name

    @property
    def graded(self) -> bool:
        """Whether it came with labels. Those that a visitor adds do not rearrange the page."""
        return bool((self.own.as_read if self.own else self.corpus).labelled.any())


def choose_source(row: Any) -> SenseSource | None:
    """None while the visitor has given no data of their own; nothing stands in for that."""
    name = data_tabs("Word senses", "Corpus", "corpus", _SOURCES, row)
    if name == OWN:
        own = own_data()
        return SenseSource(own.corpus, own) if own else None
    if name not in CORPORA or not require_corpus(name, _INSTEAD):
        name = SAMPLE
    download = SENSE_SETS[name].download
    parts = {n: each.title for n, each in SENSE_SETS.items() if each.download == download}
    part = state.of(BenchmarkState).part
    return SenseSource(_corpus(part if part in parts else name), parts=parts)


@once(maxsize=len(SENSE_SETS))
def _corpus(name: str) -> SenseCorpus:
    return SENSE_SETS[name].read()
