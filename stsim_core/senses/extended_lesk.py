"""Banerjee and Pedersen: the sense whose glosses overlap most with its neighbours' glosses."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.base.sense_blocks import LitText, SharedWords, TwoSides, leaders
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.reader import RELATIONS
from stsim_core.senses.gloss_context import morph_glosses
from stsim_core.senses.lit_texts import lit_context, lit_gloss
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.neighbours import Neighbours, parts
from stsim_core.text.reading import Reading

_BITS = 18  # enough for a lemma's number, so that three words fit one integer
_GLOSSES_DRAWN = 2  # on each side


@dataclass(frozen=True)
class Overlap:
    title: str
    relations: tuple[str, ...]  # whose glosses are added to a sense's own
    longest: int  # words in a phrase


_RELATED = ("@", "@i", "~", "#m", "#s", "#p", "%m", "%s", "%p", "=", "&", "^")
OVERLAPS = {
    "related": Overlap("related glosses", _RELATED, 3),
    "original": Overlap("Lesk's original", (), 1),
}


class Signatures:
    """For each of some senses, the set of phrases in its own and its related senses' glosses.

    A word is worth 1 and a longer phrase 2. A shared run of n words also shares the phrases
    inside it, so it comes to Banerjee and Pedersen's n² for n up to 3, and to 5n − 6 beyond.
    """

    def __init__(self, reading: Reading, senses: Ints, overlap: Overlap) -> None:
        wn = wordnet()
        self.senses = np.unique(senses)
        links = wn.links.positions(self.senses)
        followed = np.array([symbol in overlap.relations for symbol in RELATIONS])
        related = links.select(followed[wn.link_relation[links.values]]).lookup(wn.links.values)
        with_own = np.insert(related.values, related.starts[:-1], self.senses)
        glossed, gloss = np.unique(with_own, return_inverse=True)
        codes = _phrases(morph_glosses(reading, glossed), overlap.longest)
        self.codes, phrase = np.unique(codes.values, return_inverse=True)
        self.worth = np.where(self.codes >> _BITS, 2, 1)
        self._glosses = Ragged(related.starts + np.arange(len(related.starts)), gloss)
        self._in_gloss = Ragged(codes.starts, phrase)
        pooled = self._in_gloss.take(gloss)
        self._sets = Ragged(pooled.starts[self._glosses.starts], pooled.values).unique()

    def of(self, senses: Ints) -> Ragged:
        return self._sets.take(np.searchsorted(self.senses, senses))

    def in_own_gloss(self, sense: int) -> set[int]:
        return set(self._in_gloss[self._glosses[int(np.searchsorted(self.senses, sense))][0]])

    def spelled(self, phrase: int) -> str:
        code, names = int(self.codes[phrase]), wordnet().lemmas.ids.strings
        lemmas = [code >> shift & (1 << _BITS) - 1 for shift in (2 * _BITS, _BITS, 0)]
        return " ".join(names[lemma - 1] for lemma in lemmas if lemma)


def _phrases(glosses: Ragged, longest: int) -> Ragged:
    """Each gloss's runs of up to `longest` words, one integer for each."""
    words = glosses.values.astype(np.int64) + 1
    place = np.arange(len(words)) - glosses.starts[glosses.rows]
    ending_here = [words]
    for back in range(1, longest):
        ending_here.append(ending_here[-1] | np.roll(words, back) << back * _BITS)
    codes = Ragged(glosses.starts * longest, np.stack(ending_here, axis=1).ravel())
    return codes.select((place[:, None] >= np.arange(longest)).ravel())


def _signatures(near: Neighbours, variant: str) -> Signatures:
    reading = near.reading
    theirs = near.senses.take(np.unique(near.kind[reading.contexts.values])).values
    return Signatures(reading, np.append(reading.candidates.values, theirs), OVERLAPS[variant])


def _overlaps(near: Neighbours, signatures: Signatures) -> Iterator[tuple[int, Ints, Ragged, Ints]]:
    """For each neighbour: the candidates near it, their phrases, and what each phrase earns."""
    candidates = near.reading.candidates
    tokens = near.around(near.reading.contexts).take(candidates.rows)
    order = np.argsort(near.kind[tokens.values], kind="stable")
    cuts = np.flatnonzero(np.diff(near.kind[tokens.values[order]], prepend=-1))
    earns = np.zeros(len(signatures.codes), np.int64)
    for start, end in pairwise([*cuts.tolist(), len(order)]):
        token, beside = tokens.values[order[start]], tokens.rows[order[start:end]]
        theirs = signatures.of(near.senses[near.kind[token]]).values
        np.add.at(earns, theirs, signatures.worth[theirs])
        ours = signatures.of(candidates.values[beside])
        yield token, beside, ours, earns[ours.values]
        earns[theirs] = 0


def score(reading: Reading, variant: str) -> Floats:
    return np.concatenate([_scores(part, variant) for part in parts(reading)])


def _scores(reading: Reading, variant: str) -> Floats:
    near, scores = Neighbours(reading), np.zeros(len(reading.candidates.values))
    for _, beside, phrases, earned in _overlaps(near, _signatures(near, variant)):
        scores[beside] += np.diff(np.append(0, np.cumsum(earned))[phrases.starts])
    return scores


def evidence(reading: Reading, variant: str) -> list[Evidence]:
    near, senses = Neighbours(reading), reading.candidates[0].tolist()
    signatures = _signatures(near, variant)
    shared: list[dict[int, dict[str, int]]] = [defaultdict(dict) for _ in senses]
    for token, beside, phrases, earned in _overlaps(near, signatures):
        for at in np.flatnonzero(earned):
            by_word = shared[beside[phrases.rows[at]]][phrases.values[at]]
            word = reading.words[token].form
            by_word[word] = by_word.get(word, 0) + int(earned[at])

    def explain(sense: int, found: dict[int, dict[str, int]]) -> Evidence:
        own, terms = signatures.in_own_gloss(sense), []
        for phrase, by_word in found.items():
            where = "this gloss" if phrase in own else "a related sense's gloss"
            counts = {word: value // signatures.worth[phrase] for word, value in by_word.items()}
            theirs = ", ".join(f"{n} sense{'s' * int(n > 1)} of “{w}”" for w, n in counts.items())
            value, note = float(sum(by_word.values())), f"in {where}, and found for {theirs}"
            terms.append(Contribution(signatures.spelled(phrase), value, note))
        return Evidence(
            contributions=tuple(sorted(terms, key=lambda part: (-part.value, part.word))),
            notes=() if terms else ("No word is shared with the neighbours' glosses.",),
        )

    return [explain(sense, found) for sense, found in zip(senses, shared, strict=True)]


def picture(reading: Reading, variant: str) -> SharedWords:
    near, wn, relations = Neighbours(reading), wordnet(), list(RELATIONS)
    lit = cache(lambda sense, label: lit_gloss(sense, reading.settings, label))

    def related(sense: int) -> dict[int, str]:
        at = wn.links.positions([sense]).values
        symbols = (relations[r] for r in wn.link_relation[at])
        links = zip(wn.links.values[at].tolist(), symbols, strict=True)
        return {other: RELATIONS[r] for other, r in links if r in OVERLAPS[variant].relations}

    def words(glosses: dict[int, str]) -> Ragged:
        return morph_glosses(reading, np.array(list(glosses), np.intp)).unique()

    def best(glosses: dict[int, str], own: Ragged, other: Ragged, most: int) -> list[LitText]:
        shared = own.select(np.isin(own.values, other.values)).sizes
        labelled = list(glosses.items())
        return [lit(*labelled[k]) for k in leaders(shared, most)]

    direct = {
        sense: reading.words[token].form
        for token in near.around(reading.contexts)[0].tolist()
        for sense in near.senses[near.kind[token]].tolist()
    }
    theirs = direct | {
        other: f"related to “{word}”"
        for sense, word in direct.items()
        for other in related(sense)
        if other not in direct
    }
    their_words, sides = words(theirs), []
    for sense in reading.candidates[0].tolist():
        kin = related(sense)
        ours = [lit(sense, ""), *best(kin, words(kin), their_words, _GLOSSES_DRAWN - 1)]
        drawn = words({gloss.sense or 0: "" for gloss in ours})
        facing = best(theirs, their_words, drawn, _GLOSSES_DRAWN)
        sides.append(TwoSides(tuple(ours), tuple(facing), (1 + len(kin), len(theirs))))
    neighbours = tuple(lit(sense, word) for sense, word in direct.items())
    return SharedWords(lit_context(reading), tuple(sides), neighbours)


METHOD = SenseMethod(
    name="extended-lesk",
    title="Extended Lesk",
    summary="Takes the sense whose gloss, with related senses' glosses, overlaps most with "
    "those of the neighbouring words.",
    formula="Σ over the neighbours' senses of (shared words + 2 × shared runs of two or three "
    "words), each counted once, in the glosses of the two senses and their related senses",
    variant_fields={
        "original": {
            "summary": "Takes the sense whose gloss overlaps most with the neighbours' glosses.",
            "formula": "Σ over the neighbours' senses of |gloss ∩ that sense's gloss|",
        }
    },
    range="0 or more",
    source="After Banerjee and Pedersen 2002; without related glosses, Lesk 1986",
    variants={name: overlap.title for name, overlap in OVERLAPS.items()},
    score=score,
    evidence=evidence,
    picture=picture,
    pace=0.4,
    defaults={"window": 1},
)
