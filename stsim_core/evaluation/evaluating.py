"""`stsim.evaluate` and `stsim evaluate`: some systems judged on a corpus or a file."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from stsim_core.base.batches import Progress
from stsim_core.base.errors import PluginError, StsimError
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.showing import PRESENTERS
from stsim_core.corpora.datasets import DataChoices, Say, holds_sense_data, pairs_in, senses_in
from stsim_core.corpora.pair_rows import PairList
from stsim_core.corpora.pair_sets import PAIR_SETS, load_pair_list
from stsim_core.corpora.predictions import SCORE, SENSE
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import Source, counted, listed
from stsim_core.evaluation import pair_tables, predicted, printed, sense_tables
from stsim_core.evaluation.answers import Answers, answer
from stsim_core.evaluation.arguments import Wanted, as_source, columns_in, predictions_of, wanted_in
from stsim_core.evaluation.figures import TITLES, Labels, in_percent, left_out
from stsim_core.evaluation.outcomes import Outcomes, pair_outcomes
from stsim_core.evaluation.ranking import KEY, named, ranked
from stsim_core.evaluation.result_table import ResultTable
from stsim_core.evaluation.sense_scores import PUBLISHED_ON, judge_senses, sense_outcomes
from stsim_core.evaluation.slices import (
    Facets,
    Sliced,
    facet_named,
    pair_facets,
    sense_facets,
    sliced,
    slices_of,
)
from stsim_core.evaluation.system_result import SystemResult
from stsim_core.evaluation.systems import (
    UNNAMED,
    WITH_WSI,
    Scores,
    Scoring,
    System,
    score_systems,
    system,
    systems,
)
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.pairs import CorpusChoice
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import OVERRULE

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
Watch = Callable[[str, str], AbstractContextManager[Progress | None]]  # takes a title and a unit


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """What is to be judged, on what, and how. `evaluate` describes most of these."""

    source: Source
    choices: DataChoices = field(default_factory=DataChoices)
    measures: Sequence[str] | None = None
    methods: Sequence[str] | None = None
    # Gives more names from a registry. One that fails is then a row, and the rows are ranked.
    submitted: Callable[[Any], Sequence[str]] = lambda registry: ()
    predictions: Sequence[Wanted] = ()
    against: Any = None
    by: str | None = None
    threshold: float | None = None
    fit: bool = False
    raw: bool = False
    corpus: CorpusChoice = None
    settings: Settings = PAPER
    say: Say
    brief: bool = False  # plain choices of columns go unsaid
    watch: Watch = lambda title, unit: nullcontext()


@dataclass(frozen=True, eq=False, kw_only=True)
class Evaluation:
    about: str  # the data and the settings, in a sentence
    results: list[SystemResult]
    outcomes: Outcomes
    facets: Facets
    table: ResultTable
    against: System | None = None
    slices: Sliced | None = None
    beside: Mapping[str, ResultTable] = field(default_factory=dict)  # the papers', by title
    labels: Labels | None = None  # of pairs, with ...
    scores: Scores = field(default_factory=dict)  # ... their scores, and what those depend on
    scoring: Scoring = field(default_factory=Scoring)
    answers: Sequence[Answers] = ()  # on sense data

    @property
    def key(self) -> str:
        """What the table's marks and any differences mean."""
        said = [KEY] * any(each.standing for each in self.results)
        if self.against:
            figure = self.outcomes.title
            said.append(f"Difference: {figure} less that of {self.against.title}, paired.")
            said += ["p has Holm's correction."] * (len(self.outcomes.values) > 2)
        return " ".join(said)

    @property
    def tables(self) -> dict[str, ResultTable]:
        """By title; the first has none."""
        found = {"": self.table}
        if self.slices:
            found[f"{TITLES[self.slices.figure]} by {self.slices.by}"] = self.slices.table()
        return found | dict(self.beside)

    def rows(self) -> list[dict[str, Any]]:
        """As `--json` prints them. Every row has every column."""
        rows = [each.as_json(self.labels is not None) for each in self.results]
        for row, each in zip(rows, self.results, strict=True):
            if self.slices and each.system in self.slices.values:
                shares = map(in_percent, self.slices.values[each.system].tolist())
                row["slices"] = dict(zip(self.slices.sizes, shares, strict=True))
        names = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
        return [names | row for row in rows]


def evaluate(
    data: Source | pd.DataFrame | Iterable[Sequence[Any]],
    measures: Any = None,
    methods: Any = None,
    *,
    predictions: Any = (),
    against: Any = None,
    by: str | None = None,
    threshold: float | None = None,
    fit: bool = False,
    raw: bool = False,
    corpus: CorpusChoice = None,
    settings: Settings = PAPER,
    progress: Progress | None = None,
    **reading: Any,
) -> pd.DataFrame:
    """A row for each system, with the columns of `stsim evaluate --json`. Figures are in percent.

    A notebook shows it as the pages' tables, and its `figure` method gives their plots.

    Args:
        data: Labelled pairs or senses: a corpus's name ("msrp", "stsb", "sample", "twa",
            "all-words", "semeval2007", "sense-sample"), a file, a DataFrame or a list of rows.
        measures: For pairs: names or functions. The paper's six by default.
        methods: Sense methods, as names or functions. For sense data, the quick ones by default.
        predictions: Other systems' answers: a column's name, a file, an answer for each row, or a
            published system ("ESCHER"); a list of those; or a dict of them by name, in which one
            may also be a dict by id. Rows that they leave out count as wrong.
        against: A system with which each is compared on the same items. It adds `difference`,
            `difference_low`, `difference_high` and `p`, which has Holm's correction.
        by: A column of the data. It adds `slices`: the first figure for each of its values.
        threshold: For yes-or-no labels, from 0 to 1: a share of each system's scale.
        fit: On msrp, also fit thresholds on the training split.
        raw: Ignore a sense corpus's lemmas and parts of speech.
        corpus, settings, progress: As for `score_pairs`.
        **reading: The keywords of `read_pairs`, or for sense data `text`, `word` and `sense`.

    >>> found = evaluate("sample", ["dice"], predictions={"always": [1] * 100}, against="always")
    >>> found[["measure", "pairs"]].to_numpy().tolist(), float(found.accuracy[1])
    ([['dice', 100], ['always', 100]], 50.0)
    """
    if unknown := reading.keys() - {each.name for each in fields(DataChoices)}:
        raise StsimError(f"evaluate has no argument {listed(sorted(unknown))}.")
    source, header = as_source(data)
    notes: list[str] = []
    found = evaluation_of(
        Experiment(
            source=source,
            choices=DataChoices(**{"header": header, **reading}),
            measures=None if measures is None else MEASURES.named(measures),
            methods=None if methods is None else METHODS.named(methods),
            predictions=wanted_in(predictions, data),
            against=against,
            by=by,
            threshold=threshold,
            fit=fit,
            raw=raw,
            corpus=corpus,
            settings=settings,
            say=notes.append,
            brief=True,
            watch=lambda title, unit: nullcontext(progress),
        )
    )
    for note in notes:
        warnings.warn(note, stacklevel=2)
    frame: pd.DataFrame = PRESENTERS["evaluation"](found)
    return frame


def evaluation_of(asked: Experiment) -> Evaluation:
    return (_on_senses if holds_sense_data(asked.source, asked.choices) else _on_pairs)(asked)


def _on_pairs(asked: Experiment) -> Evaluation:
    source, settings = asked.source, asked.settings
    if asked.threshold is not None and not 0 <= asked.threshold <= 1:
        raise StsimError("--threshold must be from 0 to 1. On another scale it is a share of that.")
    if asked.fit and source != printed.CORPUS:
        raise StsimError("--fit needs a training split with yes-or-no labels, as msrp has.")
    methods = asked.methods or [WITH_WSI]
    # Files that are there for their sense methods are no submissions.
    submitted = () if any(METHODS[name].own for name in methods) else asked.submitted(MEASURES)
    measures = printed.WORD_MEASURES if asked.measures is None else asked.measures
    wanted = systems([*measures, *submitted], methods)
    columns = columns_in(asked.predictions)
    pairs = pairs_in(
        source, asked.choices, asked.say, labelled=True, predicted=columns, brief=asked.brief
    )
    labels = _labels(pairs)
    if labels.kind == "none":
        raise StsimError(
            "These pairs have no labels. Name their column with --label, give --keys, or use score."
        )
    facets, others = pair_facets(pairs.item_columns, labels), {}
    by = asked.by and facet_named(asked.by, facets)
    found = predictions_of(asked.predictions, pairs.item_columns, SCORE)
    for each in predicted.apart(found, [each.spelling for each in wanted]):
        (other, others[other]), notes = predicted.given_scores(each)
        for note in notes:
            asked.say(note)
    against = _against(asked, [*wanted, *others], lambda name: _measure(name, methods[0]))
    wanted += [against] if against and against not in (*wanted, *others) else []

    split = asked.choices.split or "test"
    public = (str(source), split) if source in PAIR_SETS else UNNAMED
    scoring = Scoring(settings, public, len(pairs), asked=asked.corpus)

    def run(pairs: PairList, split: str, some: Sequence[System]) -> Scores:
        with asked.watch("Scoring", "pair") as report:
            on = (public[0], split) if public[0] else UNNAMED
            return score_systems(pairs, some, settings, report, asked.corpus, on)

    ours, failed = _each_alone(wanted, lambda some: run(pairs, split, some), bool(submitted))
    scores, fitted = predicted.on_scale(ours) | others, {}
    if asked.fit:
        train = load_pair_list(printed.CORPUS, "train")
        on_train = run(train, "train", list(ours))
        fitted = _labels(train).best_thresholds(
            {s: predicted.within(on_train[s], s.scale) for s in scores if s in on_train}
        )
    results = pair_tables.judge(labels, scores, scoring, fitted.items(), asked.threshold)
    outcomes = pair_outcomes(labels, scores, {each.system: each.threshold for each in results})
    results = _placed(results, failed, outcomes, against, bool(submitted))
    if blank := max(result.not_english for result in results):
        asked.say(f"{left_out(blank, len(labels.gold), 'labelled pairs')} {OVERRULE}")
    return Evaluation(
        about=f"{_about(asked, len(labels.gold), 'pair')} {scoring.name_corpora(scores)}".strip(),
        results=results,
        outcomes=outcomes,
        facets=facets,
        table=pair_tables.overview(labels, results),
        against=against,
        slices=sliced(outcomes, by, slices_of(facets[by]())) if by else None,
        labels=labels,
        scores=scores,
        scoring=scoring,
    )


def _on_senses(asked: Experiment) -> Evaluation:
    if asked.measures or asked.fit or asked.threshold is not None:
        raise StsimError(
            "Sense data takes --method (methods= in Python), and not --measure, "
            "--threshold or --fit."
        )
    submitted = asked.submitted(METHODS)
    methods = sense_tables.quick_methods() if asked.methods is None else asked.methods
    by_entry = {METHODS[name].spelling: System(method=name) for name in [*methods, *submitted]}
    wanted, columns = list(by_entry.values()), columns_in(asked.predictions)
    corpus = senses_in(asked.source, asked.choices, asked.say, predicted=columns, brief=asked.brief)
    if not corpus.labelled.any():
        raise StsimError(
            "This data has no right senses. Name their column with --sense or their file with "
            "--keys, or use senses --file."
        )
    facets, others = sense_facets(corpus), {}
    by = asked.by and facet_named(asked.by, facets)
    found = predictions_of(asked.predictions, corpus.item_columns, SENSE, corpus)
    for each in predicted.apart(found, [each.spelling for each in wanted]):
        (name, sense), notes = predicted.given_senses(each)
        others[System(given=name)] = predicted.as_answers(corpus, name, sense)
        for note in notes:
            asked.say(note)

    def method(name: Any) -> System:
        return by_entry.get(METHODS[name].spelling) or System(method=METHODS[name].spelling)

    against = _against(asked, [*wanted, *others], method)
    wanted += [against] if against and against not in (*wanted, *others) else []

    def run(some: Sequence[System]) -> dict[System, Answers]:
        found = {}
        for each in some:
            with asked.watch(each.title, "word") as report:
                found[each] = answer(
                    corpus, each.method, asked.settings, raw=asked.raw, progress=report
                )
        return found

    ours, failed = _each_alone(wanted, run, bool(submitted))
    every = list((ours | others).values())
    outcomes = sense_outcomes(every)
    results = _placed(list(map(judge_senses, every)), failed, outcomes, against, bool(submitted))
    labelled = int(corpus.labelled.sum())
    if blank := max(result.not_english for result in results):
        asked.say(f"{left_out(blank, labelled, 'labelled words')} {OVERRULE}")
    beside = {
        f"Table 1 for {each.system.title}, beside the paper's own": sense_tables.table_1(
            corpus, each
        )
        for each in results
        if each.paper and not submitted
    }
    if corpus.name == PUBLISHED_ON and not asked.raw:
        beside["Others' figures"] = sense_tables.published()
    title = f"{SENSE_SETS[corpus.name].title}, " if corpus.name else ""
    return Evaluation(
        about=title + _about(asked, labelled, "word"),
        results=results,
        outcomes=outcomes,
        facets=facets,
        table=sense_tables.overview(corpus, results),
        against=against,
        slices=sliced(outcomes, by, slices_of(facets[by]())) if by else None,
        beside=beside,
        answers=every,
    )


def _labels(pairs: PairList) -> Labels:
    return Labels(np.array(pairs.labels or [np.nan] * len(pairs), float))


def _about(asked: Experiment, count: int, thing: str) -> str:
    facts = [counted(count, f"labelled {thing}"), *["as raw text"] * asked.raw]
    facts += [f"{name}={value}" for name, value in asked.settings.changed().items()]
    return f"{', '.join(facts)}. In percent, with 95% intervals."


def _measure(name: Any, method: str) -> System:
    """`name` may go on with a sense method, as in "lin first-sense"."""
    words = name.split() if isinstance(name, str) else ()
    return system(*words) if len(words) == 2 else system(name, method)


def _against(
    asked: Experiment, among: Sequence[System], other: Callable[[Any], System]
) -> System | None:
    """One of these, or else the entry of that name, which `other` finds."""
    if not among:
        raise StsimError("There is nothing to evaluate. Name a measure, a method or predictions.")
    if (name := asked.against) is None:
        return None
    if found := named(name, among):
        return found
    try:
        return other(name)
    except StsimError as error:
        spellings = listed([each.spelling for each in among])
        raise StsimError(f"--against {name!s:.40} is none of the systems: {spellings}.") from error


def _each_alone(
    wanted: Sequence[System], run: Callable[[Sequence[System]], dict[System, T]], forgiving: bool
) -> tuple[dict[System, T], list[SystemResult]]:
    """Users' functions run one by one. If `forgiving`, one that fails is a result that says why."""
    found, failed = run([each for each in wanted if not each.own]), []
    for each in wanted:
        try:
            found |= run([each]) if each.own else {}
        except PluginError as error:
            if not forgiving:
                raise
            failed.append(SystemResult(each, 0, {}, failure=str(error)))
    return {each: found[each] for each in wanted if each in found}, failed


def _placed(
    results: list[SystemResult],
    failed: list[SystemResult],
    outcomes: Outcomes,
    against: System | None,
    best_first: bool,
) -> list[SystemResult]:
    if needed := [each for each in failed if each.system == against or not results]:
        raise StsimError(needed[0].failure)
    results = ranked(results, outcomes, against)
    if best_first:
        results.sort(key=lambda each: each.rank or len(outcomes.values) + 1)
    return results + failed
