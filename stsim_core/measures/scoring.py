"""The public functions for the similarity of texts."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from stsim_core.base.batches import Progress, batches
from stsim_core.base.errors import StsimError
from stsim_core.base.given import Text
from stsim_core.base.limits import check_text
from stsim_core.base.own_function import Function
from stsim_core.base.ragged import Floats
from stsim_core.base.registry import Choice
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.measure import AskedPair, Trace
from stsim_core.measures.pairs import CorpusChoice, Job, Memo, Pairs
from stsim_core.measures.special_pairs import notes_of, score_of, scores_of, trace_of
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Overrides, by_position
from stsim_core.text.language import NOT_ENGLISH, OVERRULE
from stsim_core.text.passage import read

if TYPE_CHECKING:
    import pandas as pd

PairOverrides = Overrides | tuple[Overrides, Overrides] | None
F = TypeVar("F", bound=Function)


def measure(function: F) -> F:
    """List a function as a measure, under its own name.

    Args:
        function: It takes two texts, and gives a number on any scale, higher for more alike, or a
            dict of named parts that add up to it.

    >>> @measure
    ... def shared_letters(text1, text2):
    ...     return len(set(text1) & set(text2))
    >>> similarity("bank", "tank", "shared_letters")
    3.0
    >>> MEASURES.remove("shared_letters")
    """
    MEASURES.mark(function)
    return function


def similarity(
    a: Text,
    b: Text,
    measure: Choice = "lin",
    senses: Choice = "gloss-context",
    *,
    overrides: PairOverrides = None,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
) -> float:
    """How alike two texts are, from 0 to 1 under every built-in measure.

    Args:
        a, b: The texts, as strings or lists of tokens.
        measure: A name in `MEASURES`, such as "lin" or "mihalcea:jcn"; or your own function.
        senses: A name in `METHODS`, or a function. "first-sense" is the paper's "without WSI".
        overrides: Senses of your own, as for `identify`: a mapping for each text, or one for both.
        corpus: Texts, or a corpus's name, for the measures that weigh words by rarity.
        settings: The choices that the papers leave open.

    Raises:
        NotEnglish: A text is in another language, and the measure reads only English.

    >>> similarity("The physician bought an automobile.", "A doctor bought a car.", "path",
    ...            senses="first-sense")
    1.0
    """
    return score_of(one_pair(a, b, senses, overrides, corpus, settings), MEASURES[measure])


def explain(
    a: Text,
    b: Text,
    measure: Choice = "lin",
    senses: Choice = "gloss-context",
    *,
    overrides: PairOverrides = None,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
) -> Trace:
    """The working behind `similarity`, which takes the same arguments.

    Every trace has the `score`, and a `note` that says why it is 0 or was reached in another way.
    Each family of measures adds its own fields.

    >>> trace = explain("help", "assist")
    >>> trace.score, trace.note
    (1.0, 'compared with the stop words kept, as text 1 has no other words')
    """
    pair, chosen = one_pair(a, b, senses, overrides, corpus, settings), MEASURES[measure]
    title = chosen.full_title + f", senses by {pair.method.full_title}" * chosen.uses_senses
    about = f"{chosen.summary} Formula: {chosen.formula}. Source: {chosen.source}."
    return replace(trace_of(pair, chosen), asked=AskedPair(tuple(pair.texts), title, about))


def one_pair(
    a: Text,
    b: Text,
    senses: Choice,
    overrides: PairOverrides,
    corpus: CorpusChoice,
    settings: Settings,
) -> Pairs:
    """For `score_of` and `trace_of`."""
    texts, method = [check_text(a, "Text 1"), check_text(b, "Text 2")], METHODS[senses]
    each: Sequence[Overrides] = ()
    if overrides:
        first, second = (read(text, settings.or_else(method.defaults)) for text in texts)
        if isinstance(overrides, Mapping):
            # A word in neither text stays with the first, which then refuses it by name.
            overrides = (
                {w: s for w, s in overrides.items() if first.find(w) or not second.find(w)},
                {w: s for w, s in overrides.items() if second.find(w)},
            )
        each = [
            {by_position(key, given, passage): sense for key, sense in (mapping or {}).items()}
            for mapping, given, passage in zip(overrides, (a, b), (first, second), strict=False)
        ]
    return Pairs(texts, Job(texts, settings, corpus), method, each)


def score_pairs(
    pairs: pd.DataFrame | Iterable[Sequence[Text]],
    measures: Choice | Sequence[Choice] | None = None,
    senses: Choice | Sequence[Choice] = "gloss-context",
    *,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
    progress: Progress | None = None,
    warn: bool = True,
) -> pd.DataFrame:
    """A row for each pair and a column for each measure.

    Args:
        pairs: Pairs of texts, or a DataFrame with the columns text1 and text2.
        measures: Names in `MEASURES`, or functions. The default is the paper's six.
        senses: A name in `METHODS`. With a list the columns have two levels: method, then measure.
        corpus, settings: As for `similarity`.
        progress: Called with the number of pairs done, and their total.
        warn: Whether to warn, once, of pairs that are not English. Their scores are NaN.

    >>> score_pairs([("a dog", "a cat"), ("a car", "an automobile")], ["path", "dice"]).round(2)
       path  dice
    0  0.38   0.0
    1  1.00   0.0
    """
    import pandas as pd

    names = MEASURES.named(WORD_MEASURES if measures is None else measures)
    scores = score_arrays(
        pairs, names, METHODS.named(senses), corpus=corpus, settings=settings, progress=progress
    )
    one = isinstance(senses, str) or callable(senses)
    columns = {str(m) if one else (str(method), str(m)): s for (method, m), s in scores.items()}
    table = pd.DataFrame(columns, index=pairs.index if isinstance(pairs, pd.DataFrame) else None)
    if warn and len(blank := np.flatnonzero(np.isnan([*scores.values()]).any(axis=0))):
        warnings.warn(
            f"A text is {NOT_ENGLISH} in {len(blank):,} of {len(table):,} pairs, first in pair "
            f"{blank[0] + 1}, so measures that read only English give NaN there. {OVERRULE}",
            stacklevel=2,
        )
    return table


def score_arrays(
    pairs: pd.DataFrame | Iterable[Sequence[Text]],
    measures: Sequence[str],
    senses: Sequence[str],
    *,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
    progress: Progress | None = None,
) -> dict[tuple[str, str], Floats]:
    """`score_pairs` by (sense method, measure), without pandas or a warning."""
    chosen = {name: MEASURES[name] for name in measures}
    methods = {name: METHODS[name] for name in senses}
    job = Job(_texts(pairs), settings, corpus)

    lengths = [len(a) + len(b) for a, b in zip(job.texts[::2], job.texts[1::2], strict=True)]
    scores = {(method, name): np.zeros(len(lengths)) for method in methods for name in chosen}
    slow = any(entry.slow for entry in (*chosen.values(), *methods.values()))
    for batch in batches(lengths, progress, slow):
        texts, shared = job.texts[2 * batch.start : 2 * batch.stop], Memo()
        for method_name, method in methods.items():
            some = Pairs(texts, job, method, remember=shared)
            for name, measure in chosen.items():
                key = measure.spelling, measure.uses_senses and method_name
                scores[method_name, name][batch] = shared(key, partial(scores_of, some, measure))
    return scores


def pair_notes(
    pairs: pd.DataFrame | Iterable[Sequence[Text]],
    scores: Mapping[tuple[str, str], Floats],
    settings: Settings = PAPER,
) -> list[str]:
    """For each pair, what `explain` notes under any of the measures; mostly "".

    `scores` holds each pair's score by (sense method, measure).
    """
    job, shared = Job(_texts(pairs), settings), Memo()
    columns = [
        notes_of(Pairs(job.texts, job, METHODS[method], remember=shared), MEASURES[name], column)
        for (method, name), column in scores.items()
    ]
    rows = range(len(job.texts) // 2)
    return ["; ".join(dict.fromkeys(c[row] for c in columns if c[row])) for row in rows]


def _texts(pairs: Any) -> list[str]:
    if hasattr(pairs, "columns"):
        if not {"text1", "text2"} <= set(pairs.columns):
            raise StsimError("The pairs need the columns text1 and text2, as read_pairs gives.")
        pairs = zip(pairs["text1"].tolist(), pairs["text2"].tolist(), strict=True)
    texts = []
    for number, row in enumerate(pairs, 1):
        if isinstance(row, str) or len(row) < 2:
            raise StsimError(f"Pair {number} is not two texts. Give pairs as [(a, b), ...].")
        texts += [check_text(text, f"A text of pair {number}") for text in row[:2]]
    return texts
