"""Predictions as systems: scores on any scale, senses, and those that others have published."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Floats, Ints
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.label_values import cell_values
from stsim_core.corpora.predictions import Predictions
from stsim_core.corpora.sense_rows import senses_in_cells
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.stamps import free_name
from stsim_core.corpora.table import counted, listed
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.figures import plain
from stsim_core.evaluation.systems import Scores, System
from stsim_core.lexicon import NO_SENSE
from stsim_core.measures.all_measures import MEASURES

PUBLISHED_ANSWERS = "all-words-predictions"  # in the catalogue
PUBLISHED_FILES = {
    name: f"{stem}-predictions.key.txt"
    for name, stem in {
        "ESCHER": "esc",
        "BEM": "bem",
        "EWISER": "ewiser",
        "ARES": "ares",
        "GlossBERT": "glossbert",
        "SyntagRank": "syntagrank",
    }.items()
}
_USUAL_TOPS = (1, 5, 10, 100)
_SLACK = 1e-6  # a cosine in single precision may pass 1


def apart(found: Collection[Predictions], taken: Collection[str]) -> list[Predictions]:
    """Each under a name that no other system has. Links use | after a name."""
    names = list(taken)
    for each in found:
        names.append(free_name(each.name.replace("|", "/"), names))
    return [replace(e, name=name) for e, name in zip(found, names[len(taken) :], strict=True)]


def given_scores(given: Predictions) -> tuple[tuple[System, Floats], list[str]]:
    """The scores, brought to 0 to 1 like all others and NaN where left out; and notes."""
    values = cell_values(given.cells)
    scores = np.array([values.get(cell) for cell in given.cells], float)
    odd = [cell for cell, value in values.items() if value is None]
    if np.count_nonzero(~np.isnan(scores)) <= sum(map({*odd}.__contains__, given.cells)):
        held = f": it has {listed(odd[:3])}" * bool(odd)
        raise StsimError(f"{given.name} holds no scores{held}.")
    low, high = scale = _scale(scores)
    notes = [*given.notes, *[f"{given.name}: no number in {listed(odd)}."] * bool(odd)]
    if scale != (0, 1):
        notes.append(f"{given.name}: read on a scale from {plain(low)} to {plain(high)}.")
    notes += _left_out(given, int(np.isnan(scores).sum()), "pair")
    return (System(given=given.name, scale=scale), within(scores, scale)), notes


def on_scale(scores: Scores) -> Scores:
    """With those of users' measures, which may be on any scale, brought to 0 to 1 as well."""
    scaled = (
        replace(each, scale=_scale(values)) if MEASURES[each.measure].own else each
        for each, values in scores.items()
    )
    return {each: within(scores[each], each.scale) for each in scaled}


def within(scores: Floats, scale: tuple[float, float]) -> Floats:
    low, high = scale
    return ((scores - low) / (high - low)).clip(0, 1)


def _scale(scores: Floats) -> tuple[float, float]:
    """A usual scale if one fits, one about 0 for logits, or else just their range.

    Its middle is the threshold, which so owes nothing to the labels.
    """
    if not len(known := scores[~np.isnan(scores)]):
        return 0, 1
    lowest, highest = float(known.min()), float(known.max())
    for top in _USUAL_TOPS:
        if lowest >= -_SLACK and (top / 2 if top > 1 else 0.01) < highest <= top + _SLACK:
            return 0, top
    if lowest == highest:
        return lowest, lowest + 1
    reach = max(-lowest, highest)
    return (-reach, reach) if lowest < 0 < highest and reach > 1 + _SLACK else (lowest, highest)


def given_senses(given: Predictions) -> tuple[tuple[str, Ints], list[str]]:
    """Its name and its senses, of which the first counts where there are several; and notes."""
    read, doubt = senses_in_cells(given.cells)
    sense = np.array([next(iter(read[cell][0]), NO_SENSE) for cell in given.cells])
    odd = [cell for cell, (senses, unknown) in read.items() if unknown and not senses]
    if (sense == NO_SENSE).all():
        held = f": it has {listed(odd[:3])}" * bool(odd)
        raise StsimError(f"{given.name} holds no senses of WordNet 3.0{held}.")
    remarks = [doubt, f"WordNet 3.0 has no sense {listed(odd)}." * bool(odd)]
    if several := sum(len({*read[cell][0]}) > 1 for cell in given.cells):
        remarks.append(f"of several senses the first counts, for {counted(several, 'word')}.")
    notes = [*given.notes, *(f"{given.name}: {remark}" for remark in remarks if remark)]
    notes += _left_out(given, int((sense == NO_SENSE).sum()), "word")
    return (given.name, sense), notes


def as_answers(corpus: SenseCorpus, name: str, sense: Ints) -> Answers:
    never = np.zeros(len(sense), bool)
    return Answers(corpus, name, False, sense, 0.0 * never, never, never, never, given=True)


def _left_out(given: Predictions, count: int, thing: str) -> list[str]:
    said = f"{given.name} leaves out {count:,} of {counted(len(given.cells), thing)}"
    return [f"{said}; what is left out counts as wrong."] * bool(count)


def has_published(corpus: SenseCorpus) -> bool:
    return corpus.name in SENSE_SETS and SENSE_SETS[corpus.name].download == "all-words"


def published(name: str, corpus: SenseCorpus) -> Predictions:
    """One of PUBLISHED_FILES, on ALL or a part of it."""
    if not has_published(corpus):
        raise StsimError("The published answers are for all-words and its parts.")
    lines = CORPORA[PUBLISHED_ANSWERS].read(PUBLISHED_FILES[name]).decode().splitlines()
    by_id = dict(line.split(maxsplit=1) for line in lines)
    # A part's own file leaves its name out of the ids.
    ids = ((each.id, f"{corpus.name}.{each.id}") for each in corpus.instances)
    return Predictions(name, [by_id.get(own) or by_id.get(in_all, "") for own, in_all in ids])
