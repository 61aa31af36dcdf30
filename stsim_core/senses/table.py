"""Every sense method."""

from stsim_core.senses.method import SenseMethod
from stsim_core.table import Table

METHODS: Table[SenseMethod] = Table(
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
        "embedding": "embedding:METHOD",
        "random": "random_sense:METHOD",
    },
)
