"""Every sentence measure."""

from stsim_core.base.registry import WORD_REGISTRY, Registry
from stsim_core.measures.measure import Measure
from stsim_core.measures.union_set_cosine import cosine_under

MEASURES: Registry[Measure] = Registry(
    "measure",
    "stsim_core.measures",
    {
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
    follows=(WORD_REGISTRY, cosine_under),
    wraps="own_measure:entry",
    arguments=("text1", "text2"),
)
