"""Scores and choices on many rows, as work for the runner. Each column is kept by itself."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from stsim_core.base.cache import keep, recall
from stsim_core.base.runner import RUNNER, Cost, Status, Work
from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import Answers, choices
from stsim_core.evaluation.systems import Scores, System, score_systems
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

Waiting = Callable[[Status], None]


def pair_scores(
    name: Hashable,
    pairs: pd.DataFrame,
    wanted: Sequence[System],
    settings: Settings,
    waiting: Waiting,
) -> Scores:
    """`name` stands for these very pairs: a corpus's split, or a digest of an upload."""

    def cost(missing: list[System]) -> Cost:
        entries = {(type(e), e.spelling): e for each in missing for e in each.entries}
        lengths = pairs["text1"].str.len() + pairs["text2"].str.len()
        return Cost.of_rows(entries.values(), lengths.tolist())

    def part(missing: list[System], rows: slice) -> Callable[[], Scores]:
        return partial(score_systems, pairs.iloc[rows][["text1", "text2"]], missing, settings)

    return _columns((name, settings), wanted, cost, part, waiting)


def sense_answers(
    name: Hashable,
    corpus: SenseCorpus,
    methods: Sequence[str],
    settings: Settings,
    raw: bool,
    waiting: Waiting,
) -> dict[str, Answers]:
    """`name` stands for these very words, whatever their labels."""

    def cost(missing: list[str]) -> Cost:
        # A text's later words cost nothing, which also keeps them in one part with its first.
        texts = ["", *(each.text for each in corpus.instances)]
        lengths = [len(text) * (text != last) for last, text in pairwise(texts)]
        return Cost.of_rows([METHODS[each] for each in missing], lengths)

    def part(missing: list[str], rows: slice) -> Callable[[], dict[str, Any]]:
        return partial(choices, corpus.instances[rows], missing, settings, raw)

    found = _columns((name, settings, raw), methods, cost, part, waiting)
    return {method: Answers(corpus, method, raw, *found[method]) for method in methods}


def _columns(
    name: Hashable,
    wanted: Sequence[Hashable],
    cost: Callable[[list[Any]], Cost],
    part: Callable[[list[Any], slice], Callable[[], dict[Any, Any]]],
    waiting: Waiting,
) -> dict[Any, Any]:
    """Works out, in one job, those of the columns that are not kept."""
    found = {}
    for each in wanted:
        with suppress(KeyError):
            found[each] = recall((name, each))

    def join(parts: list[dict[Any, Any]]) -> dict[Any, Any]:
        columns = {each: _joined([part[each] for part in parts]) for each in missing}
        for each, column in columns.items():
            keep((name, each), column, np.asarray(column).nbytes)
        return columns

    if missing := [each for each in wanted if each not in found]:
        work = Work((name, *missing, None), cost(missing), partial(part, missing), join, kept=False)
        found |= RUNNER.run(work, waiting)
    return {each: found[each] for each in wanted}


def _joined(pieces: list[Any]) -> Any:
    if isinstance(pieces[0], tuple):
        return tuple(map(np.concatenate, zip(*pieces, strict=True)))
    return np.concatenate(pieces)
