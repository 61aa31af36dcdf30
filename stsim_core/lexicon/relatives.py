"""What WordNet says about one sense: how often it was seen, and the senses linked to it."""

import numpy as np

from stsim_core.lexicon.reader import RELATIONS, wordnet

_NAMES = tuple(RELATIONS.values())
UPWARD, DOWNWARD = ("hypernym", "instance of"), ("hyponym", "instance")


def related(sense: int, *relations: str) -> list[int]:
    """The senses that these relations lead to, each once."""
    wn = wordnet()
    start, end = wn.links.starts[sense : sense + 2]
    links = zip(wn.links[sense].tolist(), wn.link_relation[start:end].tolist(), strict=True)
    return list(dict.fromkeys(to for to, how in links if _NAMES[how] in relations))


def is_satellite(sense: int) -> bool:
    """An adjective that hangs from a main one, as "scorching" does from "hot"."""
    return wordnet().names[sense].rsplit(".", 2)[1] == "s"


def opposites(sense: int) -> list[int]:
    """A satellite adjective has those of its main one."""
    heads = related(sense, "similar to") if is_satellite(sense) else []
    return list(dict.fromkeys(o for s in (sense, *heads) for o in related(s, "antonym")))


def longest_route(sense: int) -> list[int]:
    """From the top down to the sense. Its length is the sense's depth."""
    wn = wordnet()
    return list(wn.route_senses[wn.routes([sense])[0][-1]].tolist())


def times_tagged(word: str, sense: int) -> int:
    """How often SemCor tags this word, or a base form of it, with this sense."""
    wn = wordnet()
    for entry in wn.lemmas.analyses(word.lower().replace(" ", "_")):
        places = np.array(wn.lemmas.places(entry))
        for place in places[wn.lemmas.senses.values[places] == sense]:
            return int(wn.entry_counts[place])
    return 0
