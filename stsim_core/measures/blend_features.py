"""What `blend` knows of a pair: other measures, the alignment, the differences, and entailment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from stsim_core.base.ragged import Floats
from stsim_core.base.settings import PAPER
from stsim_core.measures import alignment, sentence_embedding
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.differences.difference import KINDS
from stsim_core.measures.differences.finding import PairFindings, findings_of
from stsim_core.measures.pairs import Job, Pairs
from stsim_core.measures.word_facts import Words
from stsim_core.neural.entailment import judge
from stsim_core.senses.all_methods import METHODS

OTHER_MEASURES = ("embedding", "lin", "li", "resemblance")
BY_ENTAILMENT = {
    "contradiction": "The entailment model's chance that one text contradicts the other",
    "contradiction in like texts": "That chance × how far the rest agrees",
    "each implies the other": "The lower of its two chances that one follows from the other",
    "one implies the other": "The higher of those two chances",
    "odds of implying": "The mean of their log odds",
}
NOTES = {
    "embedding": "The cosine of the sentence vectors",
    "lin": "The paper's measure, with WSI",
    "li": "Meaning and word order",
    "resemblance": "Shared runs of two terms",
    "words paired off": "The share of words matched one to one by the alignment",
    "words left over": "In the longer text, after that pairing",
    "longest gap": "The worst stretch of poorly matched words, added over both texts",
    "words in order": "The share of the longer text that the other has in the same order",
    "copied runs": "The share of a text's four-word runs that the other repeats",
    "unshared numbers": "Numbers in one text only, on a log scale",
    "shared names": "Capitalised words in both texts, on a log scale",
    "length ratio": "The shorter text's words over the longer's",
    "which words differ": "A learned cost for each word, times how poorly it is matched",
    "the rest agrees": "1 if no word is left over besides the marked ones, and less with each",
    **dict.fromkeys(KINDS, "If marked, how far the rest agrees"),
    **BY_ENTAILMENT,
}
_POOR_MATCH = 0.75


@dataclass(frozen=True)
class Features:
    plain: dict[str, float]
    misses: Floats  # by word of both texts: 1 less its best match
    vectors: Floats  # by word of both texts
    whole: bool  # the entailment model, if asked, read all of both texts


def _in_order(a: Sequence[str], b: Sequence[str]) -> int:
    """The longest common subsequence's length, with a row of the table held in one integer."""
    places: dict[str, int] = {}
    for at, word in enumerate(a):
        places[word] = places.get(word, 0) | 1 << at
    row = full = (1 << len(a)) - 1
    for word in b:
        matched = row & places.get(word, 0)
        row = ((row + matched) | (row - matched)) & full
    return len(a) - row.bit_count()


def _plain(a: Words, b: Words, table: Floats) -> dict[str, float]:
    from scipy.optimize import linear_sum_assignment

    shorter, longer = sorted(table.shape)
    paired = table[linear_sum_assignment(table, maximize=True)].sum()
    runs = [set(zip(*(w.stems[k:] for k in range(4)), strict=False)) for w in (a, b)]
    shared = [np.isin(a.stems, b.stems), np.isin(b.stems, a.stems)]

    def gap(best: Floats) -> float:
        return max(accumulate(_POOR_MATCH - best, lambda run, x: max(run + x, 0), initial=0))

    return {
        "words paired off": (paired / shorter + paired / longer) / 2,
        "words left over": longer - paired,
        "longest gap": gap(table.max(axis=0)) + gap(table.max(axis=1)),
        "words in order": _in_order(a.stems, b.stems) / longer,
        "copied runs": len(runs[0] & runs[1]) / max(min(map(len, runs)), 1),
        "unshared numbers": np.log1p(a.kinds["number"] @ ~shared[0])
        + np.log1p(b.kinds["number"] @ ~shared[1]),
        "shared names": np.log1p(a.kinds["name"] @ shared[0] + b.kinds["name"] @ shared[1]),
        "length ratio": shorter / longer,
    }


def _marked(found: PairFindings, left_over: float) -> dict[str, float]:
    """News reports of one event often differ in a figure, and MSRP calls them paraphrases.

    So a difference counts in full only where it is all that sets the texts apart.
    """
    agrees = float(np.exp(-left_over / 3) / (1 + found.unexplained / 2))
    kinds = {each.kind for each in found.differences}
    return {"the rest agrees": agrees} | {kind: agrees * (kind in kinds) for kind in KINDS}


def _entailed(log_chances: Floats, agrees: float) -> dict[str, float]:
    """From a row for each direction."""
    contradicts, implies, _ = np.exp(log_chances).T
    values = (
        contradicts.max(),
        contradicts.max() * agrees,
        implies.min(),
        implies.max(),
        np.log(implies / (1 - implies + 1e-6)).mean(),
    )
    return dict(zip(BY_ENTAILMENT, values, strict=True))


def features(pairs: Pairs, entailment: bool = True) -> Iterator[Features | None]:
    """None where a text has no words. The weights fit one corpus and the default settings only."""
    job = Job(pairs.texts, PAPER, "glosses")
    fixed = Pairs(pairs.texts, job, METHODS["gloss-context"], remember=pairs.remember)
    others = {name: MEASURES[name].score(fixed, MEASURES[name].variant) for name in OTHER_MEASURES}
    words, encoded = alignment.words_of(fixed), sentence_embedding.encoding(fixed)
    found = findings_of(pairs)
    if entailment:  # Restated, as the model is poor at arithmetic and at verbs like "marry".
        read = [judge().read(*each.restated) for each in found]
        both_ways = [way for a, b, _ in read for way in ((a, b), (b, a))]
        log_chances = judge().log_chances(both_ways)
    for k, aligned in enumerate(alignment.alignments(fixed, "any-sense")):
        if aligned is None:
            yield None
            continue
        table, (first, _, end) = aligned.table, encoded.reading.starts[2 * k : 2 * k + 3]
        plain = {name: values[k] for name, values in others.items()}
        plain |= _plain(words[2 * k], words[2 * k + 1], table)
        plain |= _marked(found[k], plain["words left over"])
        if entailment:
            plain |= _entailed(log_chances[2 * k : 2 * k + 2], plain["the rest agrees"])
        misses = 1 - np.append(table.max(axis=1), table.max(axis=0))
        yield Features(plain, misses, encoded.early_words[first:end], not entailment or read[k][2])
