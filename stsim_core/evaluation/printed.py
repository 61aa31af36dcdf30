"""The figures that the two papers print for MSRP, in percent. They are only ever shown as theirs.

The first is Abdalgader, "Word Sense Identification Improves the Measurement of Short-Text
Similarity"; the second is the paper that introduced the Short text Vector Space Model (SVSM).
"""

from dataclasses import dataclass

from stsim_core.evaluation.binary import FIGURES
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, System, system

WORD_MEASURES = ("path", "wup", "lch", "lin", "resnik", "jcn")
THRESHOLD = 0.5
CORPUS = "msrp"


@dataclass(frozen=True)
class Printed:
    """A row of a paper's table, and how to run the same system here."""

    title: str
    measure: str
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float
    threshold: float = THRESHOLD
    senses: str = WITHOUT_WSI
    changes: tuple[tuple[str, str], ...] = ()  # to the default settings
    substitute: str = ""  # what stands in for a corpus that cannot be had

    @property
    def system(self) -> System:
        return system(self.measure, self.senses, **dict(self.changes))

    def describes(self, other: System, threshold: float | None) -> bool:
        # The name is compared first, as looking up a measure imports its module.
        same_measure = self.measure.partition(":")[0] == other.measure.partition(":")[0]
        return same_measure and self.system == other and threshold in (None, self.threshold)

    @property
    def figures(self) -> dict[str, float]:
        """As shares, under the names that our own figures have."""
        values = {name: getattr(self, name) for name in FIGURES}
        return {name: value / 100 for name, value in values.items() if value is not None}


@dataclass(frozen=True)
class PrintedTable:
    title: str
    split: str
    rows: tuple[Printed, ...]


TABLE_2 = PrintedTable(
    "First paper, Table 2",
    "test",
    (
        Printed("Path", "path", 71.5, 77.2, 80.9, 79.0, senses=WITH_WSI),
        Printed("Wup", "wup", 68.9, 69.2, 95.9, 80.4, senses=WITH_WSI),
        Printed("Lch", "lch", 66.4, 66.6, 99.4, 79.7, senses=WITH_WSI),
        Printed("Lin", "lin", 75.2, 77.5, 88.4, 82.6, senses=WITH_WSI),
        Printed("Resnik", "resnik", 67.3, 67.4, 98.4, 80.0, senses=WITH_WSI),
        Printed("J&C", "jcn", 71.6, 77.8, 80.1, 78.9, senses=WITH_WSI),
        Printed("Path", "path", 71.7, 70.8, 97.7, 82.1),
        Printed("Wup", "wup", 66.5, 66.5, 99.9, 79.8),
        Printed("Lch", "lch", 66.5, 66.5, 99.9, 79.8),
        Printed("Lin", "lin", 69.4, 68.7, 99.1, 81.1),
        Printed("Resnik", "resnik", 66.4, 66.4, 100.0, 79.8),
        Printed("J&C", "jcn", 72.0, 71.2, 97.0, 82.1),
    ),
)

_WEB, _BNC = "WordNet's glosses in place of the web", "WordNet's glosses in place of the BNC"
_IDF = "the pairs in place of the BNC"
_OWN_IDF = "idf from the pairs"
_PLAIN = (("stemming", "no"), ("idf", "outside"))
_PMI = Printed("PMI-IR", "mihalcea:pmi", 69.9, 70.2, 95.2, 81.0, substitute=_WEB)
_LSA = Printed("LSA", "mihalcea:lsa", 68.4, 69.7, 95.2, 80.5, substitute=_BNC)
_BASELINES = (
    Printed("Vector-based", "tfidf", 65.4, 71.6, 79.5, 75.3, changes=_PLAIN, substitute=_BNC),
    Printed("Random", "random", 51.3, 68.3, 50.0, 57.8),
)

TABLE_3 = PrintedTable(
    "First paper, Table 3",
    "test",
    (
        _PMI,
        _LSA,
        Printed("Mihalcea et al., Lin", "mihalcea:lin", 69.3, 71.6, 88.7, 79.2, substitute=_IDF),
        Printed("Mihalcea et al., J&C", "mihalcea:jcn", 69.3, 72.2, 87.1, 79.0, substitute=_IDF),
        Printed(
            "Mihalcea et al., Resnik", "mihalcea:resnik", 69.0, 69.0, 96.4, 80.4, substitute=_IDF
        ),
        Printed("Random walk, cosine", "walk:cosine", 68.7, None, None, 78.7, substitute=_OWN_IDF),
        Printed("Random walk, Dice", "walk:dice", 70.8, None, None, 80.1, substitute=_OWN_IDF),
        Printed(
            "Random walk, Jensen-Shannon", "walk:js", 68.8, None, None, 80.5, substitute=_OWN_IDF
        ),
        *_BASELINES,
    ),
)

SVSM_TABLE_1 = PrintedTable(
    "Second paper, Table 1",
    "test",
    (
        Printed("SVSM", "svsm", 68.9, 71.7, 87.9, 79.0, threshold=0.7),
        Printed("Vector-based (A)", "tfidf", 71.0, 71.0, 95.4, 81.4, threshold=0.4),
        Printed("Dice", "dice", 70.6, 72.7, 89.2, 80.2),
        Printed("Resemblance", "resemblance", 68.1, 70.6, 89.1, 78.8, threshold=0.1),
        Printed("STS", "sts", 72.6, 74.7, 89.1, 81.3, threshold=0.6, substitute=_BNC),
        _PMI,
        _LSA,
        *_BASELINES,
    ),
)

SVSM_TABLE_2 = PrintedTable(
    "Second paper, Table 2",
    "all",
    (
        Printed("SVSM", "svsm", 68.3, 70.25, 91.7, 79.6, threshold=0.6),
        Printed("Vector-based (A)", "tfidf", 70.8, 71.2, 94.9, 81.4, threshold=0.4),
    ),
)

TABLES = (TABLE_2, TABLE_3, SVSM_TABLE_1, SVSM_TABLE_2)

# Pearson correlations on the test split. The paper does not say whether WSI was on.
TABLE_4 = {
    ("path", "wup"): 0.874,
    ("path", "lch"): 0.653,
    ("path", "lin"): 0.971,
    ("path", "resnik"): 0.741,
    ("path", "jcn"): 0.993,
    ("wup", "lch"): 0.745,
    ("wup", "lin"): 0.927,
    ("wup", "resnik"): 0.928,
    ("wup", "jcn"): 0.848,
    ("lch", "lin"): 0.690,
    ("lch", "resnik"): 0.819,
    ("lch", "jcn"): 0.601,
    ("lin", "resnik"): 0.819,
    ("lin", "jcn"): 0.962,
    ("resnik", "jcn"): 0.702,
}


def rows_for(corpus: str, split: str) -> list[Printed]:
    """Every printed row about these pairs."""
    return [
        row for table in TABLES for row in table.rows if (corpus, split) == (CORPUS, table.split)
    ]


def two_by_two() -> dict[tuple[str, str], System]:
    """Tf-idf by stemming and source of idf, which the second paper says both matter."""
    stemming = {"Stems": {}, "Words as written": {"stemming": "no"}}
    idf = {"Idf from the pairs": {}, "Idf from an outside corpus": {"idf": "outside"}}
    return {
        (terms, source): system("tfidf", **stemming[terms], **idf[source])
        for terms in stemming
        for source in idf
    }
