"""Which walk-through each sense method has."""

from collections.abc import Callable

from stsim_core.app.walkthrough.embedding_family import embedding_family
from stsim_core.app.walkthrough.family import Family
from stsim_core.app.walkthrough.general_family import general_family
from stsim_core.app.walkthrough.graph_family import graph_family
from stsim_core.app.walkthrough.lesk_family import lesk_family
from stsim_core.app.walkthrough.paper_family import ALGORITHM_1
from stsim_core.senses.method import SenseMethod

_FAMILIES: dict[str, Callable[[SenseMethod], Family]] = {
    "gloss-context": lambda method: ALGORITHM_1,
    "lesk": lesk_family,
    "extended-lesk": lesk_family,
    "centrality": graph_family,
    "pagerank": graph_family,
    "embedding": embedding_family,
}


def family_of(method: SenseMethod) -> Family:
    """A method with no pictures of its own, such as a plug-in, is explained from its evidence."""
    return _FAMILIES.get(method.name, general_family)(method)
