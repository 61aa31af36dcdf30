"""The words or senses that tell a cluster from the rest of its collection."""

from collections import Counter
from collections.abc import Sequence
from math import log

from stsim_core.base.ragged import Ints
from stsim_core.engine.union_set import Item
from stsim_core.lexicon import NO_SENSE
from stsim_core.measures.matrix_form import Profiles
from stsim_core.text.words import look_up

_SHOWN = 3


def telling(texts: Profiles, cluster: Ints, by_sense: bool) -> list[tuple[Item, ...]]:
    """For each cluster, the items that most of its texts have and few others do.

    `texts` are sets of (written word, sense). Words with one sense count together.
    """
    inside: list[Counter[str | int]] = [Counter() for _ in range(cluster.max(initial=-1) + 1)]
    written: list[Counter[tuple[str, int]]] = [Counter() for _ in inside]
    sizes, everywhere = Counter(cluster.tolist()), Counter[str | int]()
    for items, number in zip(texts, cluster.tolist(), strict=True):
        if number >= 0:
            everywhere.update(meanings := {*map(_meaning, items)})
            inside[number].update(meanings)
            written[number].update(items.keys())

    def best(number: int) -> tuple[Item, ...]:
        def weight(item: tuple[str, int]) -> float:
            here, anywhere = inside[number][_meaning(item)], everywhere[_meaning(item)]
            return here * log(1 + here * len(texts) / (anywhere * sizes[number]))

        commonest_first = (item for item, _ in written[number].most_common())
        chosen: dict[str | int, Item] = {}
        for word, sense in sorted(commonest_first, key=weight, reverse=True)[: 10 * _SHOWN]:
            if all(_stem(word) != _stem(other.word) for other in chosen.values()):
                item = Item(word, sense if by_sense else NO_SENSE)
                chosen.setdefault(_meaning((word, sense)), item)
        return tuple(chosen.values())[:_SHOWN]

    return list(map(best, range(len(inside))))


def _stem(word: str) -> str | int:
    return look_up(word).base if look_up(word).entries else word


def _meaning(item: tuple[str, int]) -> str | int:
    return item[0] if item[1] == NO_SENSE else item[1]


def cluster_name(items: Sequence[Item], with_senses: bool = False) -> str:
    """Such as "bank, loan", or "bank (bank.n.02), loan (loan.n.01)"."""
    senses = (f" ({item.sense})" if with_senses and item.sense else "" for item in items)
    words = (item.word.replace("_", " ") + sense for item, sense in zip(items, senses, strict=True))
    return ", ".join(words) or "(only stop words)"
