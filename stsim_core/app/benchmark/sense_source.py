"""Which words are looked at: a public corpus, the built-in sample, or the visitor's own."""

from dataclasses import dataclass, field

from stsim_core.app import state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.benchmark.own_senses import OwnData, own_data
from stsim_core.app.page_parts import data_tabs
from stsim_core.app.require_corpus import require_corpus
from stsim_core.base.cache import once
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_sets import SENSE_SETS

SAMPLE, OWN = "sense-sample", "own"
_SOURCES = {
    "twa": (
        "TWA",
        "The paper's test: 993 uses of six nouns, each with two meanings (Mihalcea and Yang 2003).",
    ),
    "all-words": (
        "All-words",
        "The standard test, ALL: 7,253 words of running text (Raganato, Camacho-Collados and "
        "Navigli 2017).",
    ),
    SAMPLE: (
        "Sample",
        "Built in: 63 model-labelled sentences with an ambiguous word. For teaching, no benchmark.",
    ),
    OWN: ("Your file", "Your own texts, a word in each and, if you know it, its right sense."),
}
_INSTEAD = "Shown instead: the built-in sample of 63 model-labelled sentences."


@dataclass(frozen=True, eq=False)
class SenseSource:
    corpus: SenseCorpus
    own: OwnData | None = None
    parts: dict[str, str] = field(default_factory=dict)

    @property
    def graded(self) -> bool:
        """Whether it came with labels. Those that a visitor adds do not rearrange the page."""
        return bool((self.own.as_read if self.own else self.corpus).labelled.any())


def choose_source() -> SenseSource | None:
    """None while the visitor has given no data of their own; nothing stands in for that."""
    name = data_tabs("Sense benchmark", "Corpus", "corpus", _SOURCES)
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
