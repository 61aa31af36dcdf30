"""Every sentence measure."""

from stsim_core.base.registry import Registry
from stsim_core.measures.measure import Measure

MEASURES: Registry[Measure] = Registry(
    "measure",
    "stsim_core.measures",
    {
        "path": "union_set_cosine:PATH",
        "wup": "union_set_cosine:WUP",
        "lch": "union_set_cosine:LCH",
        "lin": "union_set_cosine:LIN",
        "resnik": "union_set_cosine:RESNIK",
        "jcn": "union_set_cosine:JCN",
        "svsm": "vector_space:SVSM",
        "tfidf": "vector_space:TFIDF",
        "dice": "overlap:DICE",
        "resemblance": "overlap:RESEMBLANCE",
        "mihalcea": "mihalcea:MIHALCEA",
        "li": "li:LI",
        "sts": "sts:STS",
        "walk": "random_walk:WALK",
        "soft": "soft:SOFT",
        "embedding": "sentence_embedding:EMBEDDING",
        "alignment": "alignment:ALIGNMENT",
        "blend": "blend:BLEND",
        "random": "random_score:RANDOM",
    },
)
