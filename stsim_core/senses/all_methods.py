"""Every sense method."""

from stsim_core.base.registry import Registry
from stsim_core.senses.method import SenseMethod

METHODS: Registry[SenseMethod] = Registry(
    "sense method",
    "stsim_core.senses",
    {
        "gloss-context": "gloss_context:METHOD",
        "first-sense": "first_sense:METHOD",
        "lesk": "lesk:METHOD",
        "extended-lesk": "extended_lesk:METHOD",
        "max-similarity": "max_similarity:METHOD",
        "centrality": "centrality:METHOD",
        "pagerank": "pagerank:METHOD",
        "embedding": "nearest_embedding:METHOD",
        "random": "random_sense:METHOD",
    },
    wraps="own_method:entry",
    arguments=("word", "text", "candidates"),
)
