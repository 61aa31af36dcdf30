"""A few plain words that tell a sense from the word's other senses: "the animal", "the food"."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from stsim_core.lexicon.lemmas import VERB
from stsim_core.lexicon.reader import wordnet

_LONGEST = 38  # characters
# Kinds that say enough, unless the word has two senses of one kind. The first that fits counts.
_KINDS = {
    "animal.n.01": "the animal",
    "tree.n.01": "the tree",
    "plant.n.02": "the plant",
    "beverage.n.01": "the drink",
    "edible_fruit.n.01": "the fruit",
    "food.n.01": "the food",
    "food.n.02": "the food",
    "body_part.n.01": "the body part",
    "country.n.02": "the country",
    "city.n.01": "the city",
    "musical_instrument.n.01": "the instrument",
    "chemical_element.n.01": "the element",
    "color.n.01": "the colour",
}
_LEAD_IN = re.compile(
    r"^(?:(?:any|one|either) of (?:the |a )?"
    r"(?:(?:various|several|numerous|many|two|(?:\w+ )?(?:number|group|class|variety) of) )?"
    r"|(?:of or )?(?:relating|pertaining) to or |used (?:especially |of )|usually "
    r"|extended meanings; (?:especially )?)"
)
# A gloss can be cut before one of these and still read as a phrase ...
_JOINT_WORDS = """that which who whose where when used with without of in on at for by from to into
    as having especially usually typically often such between through including consisting so
    containing characterized made held than rather because while based lacking situated"""
# ... unless it would end on one of those, or of these.
_LOOSE_WORDS = """a an the or and but is are be being been has have can not no its it one's some
    something someone very capable able relating pertaining related intended designed resulting
    involving act state quality process cause make try"""
_JOINTS = frozenset(_JOINT_WORDS.split())
_LOOSE = _JOINTS.union(_LOOSE_WORDS.split())


@lru_cache(maxsize=8192)
def plain_words(word: str, sense: int) -> str:
    """The shortest wording that no other sense of this word could be given.

    >>> plain_words("fish", wordnet().sense("fish.n.01"))
    'the animal'
    """
    shared = _shared(word)
    wordings = list(_wordings(word, sense))
    return next((w for w in wordings if w not in shared), wordings[-1])


@lru_cache(maxsize=1024)
def _shared(word: str) -> frozenset[str]:
    lemmas = wordnet().lemmas
    senses = lemmas.candidates(lemmas.analyses(word.lower().replace(" ", "_")))
    seen = Counter(wording for sense in senses for wording in {*_wordings(word, sense)})
    return frozenset(wording for wording, times in seen.items() if times > 1)


def _wordings(word: str, sense: int) -> Iterator[str]:
    """From the best to the last resort."""
    wn = wordnet()
    above = {wn.names[s] for route in wn.routes([sense])[0] for s in wn.route_senses[route][:-1]}
    if kind := next((said for name, said in _KINDS.items() if name in above), None):
        yield kind
    gloss = " ".join(re.sub(r"\(.*?\)", "", wn.gloss(sense)).split()) or wn.gloss(sense)
    to = "to " * int(wn.pos[sense] == VERB and not gloss.startswith("to "))
    words = (to + re.split(r" ?[;:]", _LEAD_IN.sub("", gloss.lstrip(";: ")))[0]).split()
    cuts = [
        (" ".join(words[:k]).rstrip(",."), k)
        for k in range(1, len(words) + 1)
        if k == len(words) or words[k - 1].rstrip(",") not in _LOOSE
    ]
    phrases = [
        (words[k : k + 1] != ["of"], k, phrase)  # "of" binds more tightly than the other joints
        for phrase, k in cuts
        if len(phrase) <= _LONGEST and (k == len(words) or _stands_alone(words, k))
    ]
    if phrases:
        yield max(phrases)[-1]
    # One synonym is seldom plainer than the word, but "computer virus" is.
    compounds = (s.replace("_", " ") for s in wn.synonyms(sense) if s.endswith(f"_{word}"))
    yield from [to + compound for compound in compounds][:1]
    for room in (_LONGEST, 2 * _LONGEST):
        phrase, k = ([cut for cut in cuts if len(cut[0]) <= room] or cuts[:1])[-1]
        if k > 2 or room > _LONGEST:
            yield phrase + "…" * (k < len(words))


def _stands_alone(words: list[str], k: int) -> bool:
    """The first k words are a phrase, with no clause left open, that says more than "a person"."""
    kept = words[:k]
    if sum(word not in _LOOSE for word in kept) < 2 or {"who", "which", "that", "where"} & {*kept}:
        return False
    return kept[-1].endswith(",") or (words[k] in _JOINTS and not kept[-1].endswith(("ing", "ed")))
