"""WordNet at run time. A sense is an integer that indexes these arrays."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.cache import once
from stsim_core.base.ragged import Ragged
from stsim_core.lexicon.lemmas import Lemmas
from stsim_core.lexicon.sense_ids import SenseIds
from stsim_core.lexicon.store import FOLDER, Store, StringIndex

# Arrays that a word without a sense passes through hold one extra, neutral, last element.
NO_SENSE = -1
IC_CORPORA = ("brown", "bnc", "semcor")
RELATIONS = {
    "@": "hypernym",
    "@i": "instance of",
    "~": "hyponym",
    "~i": "instance",
    "#m": "member of",
    "#s": "substance of",
    "#p": "part of",
    "%m": "has member",
    "%s": "has substance",
    "%p": "has part",
    "=": "attribute",
    "+": "derived form",
    "!": "antonym",
    "&": "similar to",
    "^": "see also",
    "*": "entails",
    ">": "causes",
    "$": "verb group",
    "<": "participle of",
    "\\": "pertains to",
    ";c": "topic",
    "-c": "in this topic",
    ";r": "region",
    "-r": "in this region",
    ";u": "usage",
    "-u": "with this usage",
}


class WordNet:
    """Nothing here changes after loading, so any number of threads may read it."""

    def __init__(self, store: Store) -> None:
        self.names = store.strings("names")
        self.definitions = store.strings("definitions")
        self.pos = store.array("pos")  # an index into POS
        self.depth = store.array("depth")  # senses on the longest route from the top
        self.category = store.array("category")  # the lexicographer's file
        self.category_names = store.strings("category_names")
        self.ic = {name: store.array(f"ic_{name}") for name in IC_CORPORA}
        self.links = store.ragged("links")  # related senses ...
        self.link_relation = store.array("link_relation")  # ... and how: an index into RELATIONS

        self.lemmas = Lemmas(
            StringIndex(store.strings("lemmas"), store.array("lemma_slots")),
            store.ragged("entry_senses"),
            store.strings("exceptions").all(),
        )
        self.ids = SenseIds(store, self.lemmas)
        self.sense = self.ids.sense
        self.first_sense = store.array("first_sense")  # by lemma
        # Both run beside lemmas.senses.values.
        self.entry_keys = store.strings("entry_keys")
        self.entry_counts = store.array("entry_counts")  # times seen in SemCor
        self.smart = tuple(store.strings("smart").all())

        self.route_first = store.array("route_first")
        self.route_count = store.array("route_count")
        self.route_code = store.array("route_code")
        self.route_marks = store.array("route_marks")
        self.route_length = store.array("route_length")
        self.route_senses = store.ragged("route_senses")

        self._examples = store.strings("examples")
        self._synonyms = store.strings("synonyms")
        self._gloss_words = store.ragged("gloss_words")
        self._gloss_stop = store.array("gloss_stop")
        self._gloss_in_example = store.array("gloss_in_example")

    def __len__(self) -> int:
        return len(self.names)

    def examples(self, sense: int) -> list[str]:
        return [example for example in self._examples[sense].split("\t") if example]

    def synonyms(self, sense: int) -> list[str]:
        """The sense's lemmas, as WordNet spells them."""
        return self._synonyms[sense].split()

    def is_instance(self, sense: int) -> bool:
        """Whether it is one particular thing, such as a country, and not a kind."""
        start, end = self.links.starts[sense : sense + 2]
        return list(RELATIONS).index("@i") in self.link_relation[start:end]

    def times_seen(self, entry: int) -> int:
        """In SemCor, in any of its senses."""
        places = self.lemmas.places(entry)
        return sum(self.entry_counts.data[places.start : places.stop])

    def gloss(self, sense: int, examples: bool = False) -> str:
        definition = self.definitions[sense]
        return "; ".join([definition, *self.examples(sense)]) if examples else definition

    def gloss_words(self, senses: ArrayLike, stop: Collection[str], examples: bool) -> Ragged:
        """For each sense, its gloss's base forms (lemma ids) in order, without `stop` words."""
        at = self._gloss_words.positions(senses)
        stopped = np.array([*map(stop.__contains__, self.smart), False])
        keep = ~stopped[self._gloss_stop[at.values]]
        if not examples:
            keep &= ~self._gloss_in_example[at.values]
        return at.select(keep).lookup(self._gloss_words.values)

    def routes(self, senses: ArrayLike) -> Ragged:
        """For each sense, its routes from the top, shortest first."""
        senses = np.asarray(senses, np.intp)
        return Ragged.ranges(self.route_first[senses], self.route_count[senses])


@once(maxsize=1)
def wordnet() -> WordNet:
    """The one shared lexicon."""
    return WordNet(Store(FOLDER))
