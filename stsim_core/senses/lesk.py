"""Simplified Lesk: the sense whose gloss shares the most words with the context."""

import numpy as np

from stsim_core.base.ragged import Floats, Ragged
from stsim_core.lexicon import wordnet
from stsim_core.senses.gloss_context import morph_contexts, morph_glosses
from stsim_core.senses.method import Contribution, Evidence, SenseMethod
from stsim_core.senses.parts import in_parts
from stsim_core.text.reading import Reading


def overlaps(reading: Reading) -> Ragged:
    """By candidate: the base forms that are in both its gloss and its word's context."""
    senses, which = np.unique(reading.candidates.values, return_inverse=True)
    glosses = morph_glosses(reading, senses).unique().take(which)
    contexts, target = morph_contexts(reading), reading.candidates.rows[glosses.rows]
    in_contexts = np.sort(np.append(contexts.rows << 32 | contexts.values, np.iinfo(np.int64).max))
    wanted = target << 32 | glosses.values
    return glosses.select(in_contexts[np.searchsorted(in_contexts, wanted)] == wanted)


def score(reading: Reading, variant: str = "") -> Floats:
    return np.concatenate([overlaps(part).sizes for part in in_parts(reading, 8)], dtype=float)


def evidence(reading: Reading, variant: str = "") -> list[Evidence]:
    shared, names = overlaps(reading), wordnet().lemmas.ids.strings
    return [
        Evidence(
            contributions=tuple(
                Contribution(names[base], 1.0, "in both the gloss and the context")
                for base in shared[c].tolist()
            ),
            notes=() if len(shared[c]) else ("The gloss shares no word with the context.",),
        )
        for c in range(len(shared))
    ]


METHOD = SenseMethod(
    name="lesk",
    title="Simplified Lesk",
    summary="Takes the sense whose gloss shares the most words with the rest of the text.",
    formula="|gloss ∩ context|",
    range="0 or more",
    source="Lesk 1986, simplified as in the paper's section 2.1",
    score=score,
    evidence=evidence,
    pace=0.05,
    defaults={"window": "all"},
)
