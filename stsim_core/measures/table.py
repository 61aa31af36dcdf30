"""Every sentence measure."""

from stsim_core.measures.measure import Measure
from stsim_core.table import Table

MEASURES: Table[Measure] = Table(
    "measure",
    "stsim_core.measures",
    {
        "path": "union_set:PATH",
        "wup": "union_set:WUP",
        "lch": "union_set:LCH",
        "lin": "union_set:LIN",
        "resnik": "union_set:RESNIK",
        "jcn": "union_set:JCN",
        "svsm": "vector_space:SVSM",
        "tfidf": "vector_space:TFIDF",
        "dice": "overlap:DICE",
        "resemblance": "overlap:RESEMBLANCE",
        "mihalcea": "mihalcea:MIHALCEA",
        "li": "li:LI",
        "sts": "sts:STS",
        "walk": "walk:WALK",
        "soft": "soft:SOFT",
        "embedding": "embedding:EMBEDDING",
        "alignment": "alignment:ALIGNMENT",
        "blend": "blend:BLEND",
        "random": "random_score:RANDOM",
    },
)
