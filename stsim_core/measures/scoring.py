"""The public functions for the similarity of texts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stsim_core.base.batches import Progress, batches
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.base.settings import PAPER, Settings
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.measure import Trace
from stsim_core.measures.pairs import CorpusChoice, Job, Memo, Pairs
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.result import Overrides
from stsim_core.text.passage import read

if TYPE_CHECKING:
    import pandas as pd

PairOverrides = Overrides | tuple[Overrides, Overrides] | None


def similarity(
    a: str,
    b: str,
    measure: str = "lin",
    senses: str = "gloss-context",
    *,
    overrides: PairOverrides = None,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
) -> float:
    """How alike two texts are, from 0 to 1.

    `overrides` gives senses of your own: one mapping for each text, or one for both.
    """
    chosen = MEASURES[measure]
    pair = one_pair(a, b, senses, overrides, corpus, settings)
    return float(chosen.score(pair, chosen.variant)[0])


def explain(
    a: str,
    b: str,
    measure: str = "lin",
    senses: str = "gloss-context",
    *,
    overrides: PairOverrides = None,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
) -> Trace:
    """The working behind `similarity`, whose result is the trace's `score`."""
    chosen = MEASURES[measure]
    return chosen.explain(one_pair(a, b, senses, overrides, corpus, settings), chosen.variant)


def one_pair(
    a: str, b: str, senses: str, overrides: PairOverrides, corpus: CorpusChoice, settings: Settings
) -> Pairs:
    texts, method = [check_text(a, "Text 1"), check_text(b, "Text 2")], METHODS[senses]
    each: Sequence[Overrides] = ()
    if isinstance(overrides, Mapping):
        first, second = (read(text, settings.or_else(method.defaults)) for text in texts)
        # A word in neither text stays with the first, which then refuses it by name.
        each = (
            {w: s for w, s in overrides.items() if first.find(w) or not second.find(w)},
            {w: s for w, s in overrides.items() if second.find(w)},
        )
    elif overrides:
        each = [mapping or {} for mapping in overrides]
    return Pairs(texts, Job(texts, settings, corpus), method, each)


def score_pairs(
    pairs: pd.DataFrame | Iterable[Sequence[str]],
    measures: str | Sequence[str] = tuple(WORD_MEASURES),
    senses: str | Sequence[str] = "gloss-context",
    *,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """A row for each pair and a column for each measure.

    With a list of sense methods the columns have two levels, method and then measure.
    """
    import pandas as pd

    names = [measures] if isinstance(measures, str) else list(dict.fromkeys(measures))
    chosen = {name: MEASURES[name] for name in names}
    methods = {name: METHODS[name] for name in ([senses] if isinstance(senses, str) else senses)}
    rows: Any = pairs
    if isinstance(pairs, pd.DataFrame):
        if not {"text1", "text2"} <= set(pairs.columns):
            raise StsimError("The pairs need the columns text1 and text2, as read_pairs gives.")
        rows = zip(pairs["text1"].tolist(), pairs["text2"].tolist(), strict=True)
    job = Job(_texts(rows), settings, corpus)

    lengths = [len(a) + len(b) for a, b in zip(job.texts[::2], job.texts[1::2], strict=True)]
    scores = {(method, name): np.zeros(len(lengths)) for method in methods for name in chosen}
    slow = any(entry.slow for entry in (*chosen.values(), *methods.values()))
    for batch in batches(lengths, progress, slow):
        texts, shared = job.texts[2 * batch.start : 2 * batch.stop], Memo()
        for method_name, method in methods.items():
            some = Pairs(texts, job, method, remember=shared)
            for name, measure in chosen.items():
                key = measure.spelling, measure.uses_senses and method_name
                work = partial(measure.score, some, measure.variant)
                scores[method_name, name][batch] = shared(key, work)

    columns = {name: s for (_, name), s in scores.items()} if isinstance(senses, str) else scores
    index = pairs.index if isinstance(pairs, pd.DataFrame) else pd.RangeIndex(len(lengths))
    return pd.DataFrame(columns, index=index)


def _texts(rows: Iterable[Sequence[str]]) -> list[str]:
    texts = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, str) or len(row) < 2:
            raise StsimError(f"Pair {number} is not two texts. Give pairs as [(a, b), ...].")
        texts += [check_text(text, f"A text of pair {number}") for text in row[:2]]
    return texts
