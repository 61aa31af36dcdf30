"""Simplified Lesk: the sense whose gloss shares the most words with the context."""

import numpy as np

from stsim_core.base.ragged import Floats, Ints, Ragged
from stsim_core.base.sense_blocks import CountedWord, LitText, SharedWords, TwoSides
from stsim_core.lexicon import wordnet
from stsim_core.senses.corpus_words import corpus_words
from stsim_core.senses.gloss_context import morph_contexts, morph_glosses
from stsim_core.senses.lit_texts import lit_context, lit_gloss
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.parts import context_sizes, in_parts
from stsim_core.text.reading import Reading

_OTHERS_DRAWN = 8  # of SemCor's words near a sense, beside those that the context has


def overlaps(reading: Reading, variant: str = "") -> Ragged:
    """By candidate: the base forms that are in both its signature and its word's context."""
    senses, which = np.unique(reading.candidates.values, return_inverse=True)
    glosses, target = morph_glosses(reading, senses), reading.candidates.rows
    contexts = morph_contexts(reading)
    if variant != "corpus":
        return _among(glosses.unique().take(which), target, contexts)
    # SemCor has thousands of words near a common sense, so here the context is the shorter list.
    return _among(contexts.unique().take(target), which, glosses, corpus_words().near(senses))


def _among(words: Ragged, row: Ints, *others: Ragged) -> Ragged:
    """Of each row `i` of `words`, those that any of the others has in its `row[i]`."""
    known = [other.rows << 32 | other.values for other in others]
    ordered = np.sort(np.concatenate([*known, [np.iinfo(np.int64).max]]))
    wanted = row[words.rows] << 32 | words.values
    return words.select(ordered[np.searchsorted(ordered, wanted)] == wanted)


def _worth(shared: Ragged, variant: str) -> Ragged:
    if variant == "corpus":
        return shared.lookup(corpus_words().idf)
    return Ragged(shared.starts, np.ones(len(shared.values)))


def score(reading: Reading, variant: str = "") -> Floats:
    parts = in_parts(reading, context_sizes(reading) + 100 if variant == "corpus" else 8)
    return np.concatenate([_worth(overlaps(part, variant), variant).sums() for part in parts])


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    shared, names = overlaps(reading, variant), wordnet().lemmas.ids.strings
    worth, glosses = _worth(shared, variant), morph_glosses(reading, reading.candidates[0])

    def where(base: int, c: int) -> str:
        if base in glosses[c]:
            return "in both the gloss and the context"
        return "in the context, and near this sense in SemCor"

    return [
        Evidence(
            contributions=tuple(
                Contribution(names[base], value, where(base, c))
                for base, value in zip(shared[c].tolist(), worth[c].tolist(), strict=True)
            ),
            notes=() if len(shared[c]) else ("The gloss shares no word with the context.",),
        )
        for c in range(len(shared))
    ]


def picture(reading: Reading, variant: str = "") -> SharedWords:
    senses, context = reading.candidates[0], lit_context(reading)
    ours = [[lit_gloss(sense, reading.settings)] for sense in senses.tolist()]
    if variant == "corpus":
        near, bases = corpus_words().near(senses), morph_contexts(reading).values
        for c in np.flatnonzero(near.sizes):
            ours[c].append(_some_of(near[c], bases))
    return SharedWords(context, tuple(TwoSides(tuple(o), (context,), (len(o), 1)) for o in ours))


def _some_of(near: Ints, context: Ints) -> LitText:
    """Those that the context has, hidden among some others in alphabetical order."""
    some = np.union1d(near[:: -(-len(near) // _OTHERS_DRAWN)], np.intersect1d(near, context))
    text, words = "", []
    for name in (wordnet().lemmas.ids.strings[base] for base in some.tolist()):
        words.append(CountedWord(len(text), len(text) + len(name), name))
        text += f"{name}, "
    return LitText(text[:-2], tuple(words), f"{len(some)} of {len(near):,} words near it in SemCor")


_TEXTBOOK = {"window": "all", "use_pos": True, "gloss_examples": True}
METHOD = SenseMethod(
    name="lesk",
    title="Simplified Lesk",
    summary="Takes the sense whose gloss shares the most words with the rest of the text.",
    formula="|gloss ∩ context|",
    range="0 or more",
    source="Lesk 1986, simplified as in the paper's section 2.1",
    variants={"": "", "textbook": "textbook", "corpus": "corpus"},
    variant_fields={
        "textbook": {
            "summary": "Of the senses in the word's part of speech, takes the one whose gloss and "
            "examples share the most words with the rest of the text.",
            "formula": "|(gloss ∪ examples) ∩ context|",
            "source": "Kilgarriff and Rosenzweig 2000, as textbooks give it",
            "defaults": _TEXTBOOK,
            "pace": 0.4,
        },
        "corpus": {
            "summary": "As the textbook's form, but a sense also has the words found near it in "
            "SemCor, and a rare word counts for more.",
            "formula": "Σ idf(word) over (gloss ∪ examples ∪ words near it in SemCor) ∩ context",
            "source": "After Kilgarriff and Rosenzweig 2000",
            "defaults": _TEXTBOOK | {"stop_list": "function"},
            "pace": 1,
        },
    },
    score=score,
    evidence=evidence,
    picture=picture,
    pace=0.05,
    defaults={"window": "all"},
)
