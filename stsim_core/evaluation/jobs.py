"""Scores and choices on many rows, as work for the runner. Each column is kept by itself."""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from stsim_core.base.cache import edition, keep, recall
from stsim_core.base.errors import PluginError, StsimError
from stsim_core.base.ragged import Ints
from stsim_core.base.registry import Entry
from stsim_core.base.runner import RUNNER, Cost, Waiting, Work, quietly
from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import Answers, choices, document_starts
from stsim_core.evaluation.systems import UNNAMED, Named, Scores, System, score_systems
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

Failed = Callable[[PluginError], object] | None

_SIDES = "text1", "text2"
_MOST_BLOCKS = 500
MOST_SCORES = 2_000_000  # in one view: 16 MB, so that they fit the store together


def pair_scores(
    name: Hashable,
    pairs: pd.DataFrame,
    wanted: Sequence[System],
    settings: Settings,
    named: Named,
    waiting: Waiting,
    failed: Failed = None,
) -> Scores:
    """What `score_systems` gives. `name` stands for these very pairs, as a digest does.

    With `failed`, a user's function that fails is reported to it and left out.
    """
    if len(wanted) * len(pairs) > MOST_SCORES:
        raise StsimError(
            f"That is {len(wanted)} scores for each of {len(pairs):,} pairs, and a page takes "
            f"{MOST_SCORES // len(pairs)}. Choose fewer measures or methods, or use stsim evaluate."
        )

    def texts(rows: slice) -> list[tuple[str, str]]:
        return list(zip(*(pairs[side].iloc[rows].tolist() for side in _SIDES), strict=True))

    @cache
    def own_corpus() -> tuple[str, ...] | None:
        """Left to itself, each part would count only its own texts."""
        asked = settings.idf == "pairs" and named == UNNAMED and any(s.uses_corpus for s in wanted)
        return tuple(chain.from_iterable(texts(slice(None)))) if asked else None

    def cost(missing: list[System]) -> Cost:
        entries = {(type(e), e.spelling): e for each in missing for e in each.entries}
        lengths = pairs["text1"].str.len() + pairs["text2"].str.len()
        by_row = Cost.of_rows(entries.values(), lengths.tolist())
        # In blocks, so that no corpus is sent along for a few rows.
        starts = np.arange(0, len(pairs), len(pairs) // _MOST_BLOCKS + 1)
        return _in_blocks(by_row, starts) if own_corpus() else by_row

    def part(missing: list[System], rows: slice) -> Callable[[], Scores]:
        return partial(score_systems, texts(rows), missing, settings, None, own_corpus(), named)

    return _columns((name, settings), {s: s.entries for s in wanted}, cost, part, waiting, failed)


def _in_blocks(cost: Cost, starts: Ints) -> Cost:
    """Each block's cost on its first row, so that the runner keeps the block in one part."""
    seconds = np.zeros(len(cost.seconds))
    seconds[starts] = np.add.reduceat(cost.seconds, starts)
    return replace(cost, seconds=seconds)


def sense_answers(
    name: Hashable,
    corpus: SenseCorpus,
    methods: Sequence[str],
    settings: Settings,
    raw: bool,
    waiting: Waiting,
    failed: Failed = None,
) -> dict[str, Answers]:
    """`name` stands for these very words, whatever their labels."""

    def cost(missing: list[str]) -> Cost:
        # A text's later words cost nothing, which also keeps them in one part with its first.
        texts = ["", *(each.text for each in corpus.instances)]
        lengths = [len(text) * (text != last) for last, text in pairwise(texts)]
        by_row = Cost.of_rows([METHODS[each] for each in missing], lengths)
        pools = any(METHODS[each].pooling for each in missing)
        return _in_blocks(by_row, document_starts(corpus.instances)) if pools else by_row

    def part(missing: list[str], rows: slice) -> Callable[[], dict[str, Any]]:
        return partial(choices, corpus.instances[rows], missing, settings, raw)

    wanted = {method: [METHODS[method]] for method in methods}
    found = _columns((name, settings, raw), wanted, cost, part, waiting, failed)
    return {method: Answers(corpus, method, raw, *arrays) for method, arrays in found.items()}


def summary(name: Hashable, task: Callable[[], T], seconds: float, waiting: Waiting) -> T:
    """A table or figure from whole columns, kept under a name that does not hold on to them."""
    key = edition(), name
    with suppress(KeyError):
        return cast(T, recall(key))
    result = unkept(name, task, seconds, waiting)
    keep(key, result, 3 * len(pickle.dumps(result)))
    return result


def unkept(name: Hashable, task: Callable[[], T], seconds: float, waiting: Waiting = quietly) -> T:
    """For a download, which would crowd everyone's scores out of the store."""
    work = Work(name, Cost.about(seconds), lambda rows: task, kept=False)
    return cast(T, RUNNER.run(work, waiting))


def _columns(
    name: Hashable,
    wanted: Mapping[Any, Sequence[Entry]],
    cost: Callable[[list[Any]], Cost],
    part: Callable[[list[Any], slice], Callable[[], dict[Any, Any]]],
    waiting: Waiting,
    failed: Failed,
) -> dict[Any, Any]:
    """Works out those that are not kept: ours in one job, and each user's function in its own.

    A column is kept under the very function that gave it, so saving a plug-in costs no other.
    """
    own = {each: tuple(e.own for e in entries if e.own) for each, entries in wanted.items()}
    found, groups = {}, defaultdict(list)
    for each in wanted:
        try:
            found[each] = recall((name, each, own[each]))
        except KeyError:
            groups[own[each]].append(each)

    def join(parts: list[dict[Any, Any]]) -> dict[Any, Any]:
        columns = {each: _joined([part[each] for part in parts]) for each in parts[0]}
        for each, column in columns.items():
            keep((name, each, own[each]), column, np.asarray(column).nbytes)
        return columns

    for missing in groups.values():
        work = Work((name, *missing, None), cost(missing), partial(part, missing), join, kept=False)
        try:
            found |= RUNNER.run(work, waiting)
        except PluginError as error:
            for each in missing:  # kept too, or every click would wait for it to fail again
                found[each] = str(error)
                keep((name, each, own[each]), found[each], len(found[each]))
    for message in dict.fromkeys(said for said in found.values() if isinstance(said, str)):
        if not failed:
            raise PluginError(message)
        failed(PluginError(message))
    return {each: found[each] for each in wanted if not isinstance(found[each], str)}


def _joined(pieces: list[Any]) -> Any:
    if isinstance(pieces[0], tuple):
        return tuple(map(np.concatenate, zip(*pieces, strict=True)))
    return np.concatenate(pieces)
