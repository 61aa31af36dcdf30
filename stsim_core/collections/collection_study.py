"""One collection under one measure. Functions, commands and the page all ask this."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from stsim_core import neural
from stsim_core.base.batches import batches
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Bools, Floats, Ints
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.tokens import TOKEN
from stsim_core.collections.nearest_texts import Links, NearestTexts, best_of, reaching
from stsim_core.collections.score_blocks import ROUNDING, ReadTexts, Scorer
from stsim_core.collections.stages import InTurn, Stage, Stages
from stsim_core.collections.telling_words import telling
from stsim_core.corpora.table import counted
from stsim_core.corpora.text_rows import TextCollection
from stsim_core.engine.union_set import Item
from stsim_core.evaluation.systems import WITHOUT_WSI, System, system
from stsim_core.measures.matrix_form import Profiles
from stsim_core.text.language import NOT_ENGLISH, refused

T = TypeVar("T")

THRESHOLD = 0.9  # for duplicates
NEIGHBOURS = 20  # of each text, for clusters
MOST_CLUSTERS = 1_000
MOST_MAPPED = 1_200
_SHORTLIST, _RERANKING_SECONDS = 30, 3  # the least for each text; more while they take no longer
_MOST_PARTS = 40
_MOST_SAMPLED = 2_000  # texts, all of whose scores help to find the number of clusters
_WITH_ENCODER, _WITHOUT_ENCODER = "embedding", "tfidf"


def default_measure(settings: Settings = PAPER) -> str:
    """The best that needs no download."""
    return _WITH_ENCODER if settings.language == "english" and neural.ready() else _WITHOUT_ENCODER


class Clusters(NamedTuple):
    """The largest is 0."""

    by_row: Ints  # -1 for a row that the measure cannot score
    typical: Ints  # by cluster: the row of its most typical text


@dataclass(frozen=True)
class CollectionStudy:
    """It holds no results: each is a stage, which `stages` works out once."""

    collection: TextCollection
    system: System
    settings: Settings = PAPER
    stages: Stages = field(default_factory=InTurn)

    @property
    def scorer(self) -> Scorer:
        own = self.settings.idf == "pairs" and self.system.uses_corpus
        return Scorer(self.system, self.settings, tuple(self.collection.texts) if own else None)

    def under(self, other: System) -> "CollectionStudy":
        return replace(self, system=other)

    def stage(self, title: str, plan: Callable[[], Stage[T]], *about: Hashable) -> T:
        """For work that depends on nothing but this study and `about`."""
        key = self.collection.id, self.system, self.settings, title, *about
        return self.stages(key, title, plan)

    # Reading

    def _in_batches(
        self, function: Callable[[Sequence[str]], Any], texts: Sequence[str], light: bool = False
    ) -> Stage[Any]:
        """Texts of like length go together, which the encoder is quicker for."""
        lengths = np.array([*map(len, texts)], int)
        order, entries = np.argsort(lengths, kind="stable"), [] if light else self.system.entries
        cuts = batches(lengths[order], slow=any(entry.slow for entry in entries))
        return Stage(
            function,
            [[texts[at] for at in order[cut].tolist()] for cut in cuts],
            (0.01 + sum(entry.pace for entry in entries)) * lengths.sum() / 120_000,
            lambda parts: np.concatenate([*parts])[np.argsort(order)],
            entries,
            overlapping=self.scorer.measure.needs_model and not light,
        )

    def _special(self, queries: tuple[str, ...] = ()) -> Bools:
        def plan() -> Stage[Bools]:
            return self._in_batches(self.scorer.special, queries or self.collection.distinct, True)

        return self.stage("Checking the texts", plan, queries)

    def _profiles(self, kept: bool, queries: tuple[str, ...] = ()) -> Profiles:
        scorer, texts = self.scorer, queries or self.collection.distinct
        shared = scorer.form.profiles, scorer.measure.variant, self.system.method, self.settings
        return self.stages(
            (self.collection.id, *shared, kept, queries),
            "Reading the texts",
            lambda: self._in_batches(partial(scorer.profiles, kept), texts),
        )

    def read(self, queries: tuple[str, ...] = ()) -> tuple[ReadTexts, ReadTexts]:
        """The collection, and the queries or else the collection again."""
        stopped = self._special()[:, 2].any() or self._special(queries)[:, 2].any()

        def side(texts: tuple[str, ...]) -> ReadTexts:
            special, keeping = self._special(texts), stopped and self.scorer.form.has_stop_list
            kept = self._profiles(True, texts) if keeping else special[:, :0]
            return ReadTexts(special, self._profiles(False, texts), kept)

        return side(()), side(queries)

    def marks(self) -> list[str]:
        """By row: whether it is empty, repeated or not English; mostly ""."""

        def plan() -> Stage[list[str]]:
            texts = TextCollection(self.collection.texts)
            return Stage(partial(_marks, self.settings), [texts], len(texts) * 2e-5)

        return self.stages((self.collection.id, self.settings, _marks), "Checking the texts", plan)

    def unscorable(self, text: str) -> str:
        """Why this text has no scores, if it has none."""
        foreign, wordless, _ = self._special((text,))[0]
        if foreign:
            return (
                f"This text is {NOT_ENGLISH}, and {self.system.measure_title} reads only English."
            )
        return "This text has no words." * bool(wordless)

    def scores(self, rows: tuple[tuple[int, int], ...]) -> Floats:
        """Of a few pairs of rows."""

        def plan() -> Stage[Floats]:
            texts, entries = self.collection.texts, self.system.entries
            pairs = [(texts[a], texts[b]) for a, b in rows]
            seconds = len(pairs) * sum(entry.pace for entry in entries) / 1000
            return Stage(self.scorer.pair_by_pair, [pairs], seconds, entries=entries)

        return self.stage("Scoring", plan, rows)

    # Neighbours

    def _shortlist(self, queries: int, count: int) -> int:
        """Its length for each query: the whole collection, for a matrix form or a small job."""
        size, pace = len(self.collection.distinct), sum(e.pace for e in self.system.entries)
        affordable = int(1000 * _RERANKING_SECONDS / (pace * (queries or size)))
        return size if self.scorer.measure.matrix else min(max(_SHORTLIST, count, affordable), size)

    @property
    def _cheap(self) -> System:
        return system(_WITH_ENCODER if self.system.needs_model else _WITHOUT_ENCODER)

    def shortlisting(self, queries: int = 0, count: int = 0) -> str:
        """What to tell the user, if only a shortlist is scored."""
        length, measure = self._shortlist(queries, count), self.scorer.measure
        if length == len(self.collection.distinct):
            return ""
        chosen = "drawn at random" if measure.baseline else f"nearest under {self._cheap.title}"
        return (
            f"{measure.full_title} goes pair by pair, so it reranks a shortlist: for each text, "
            f"the {length:,} {chosen}. It may miss others."
        )

    def neighbours(
        self, count: int = NEIGHBOURS + 1, queries: tuple[str, ...] = ()
    ) -> NearestTexts:
        """At least `count` distinct texts for each query, or for each text, itself among them."""
        count = min(count, len(self.collection.distinct))
        plan = self._scan if self.scorer.measure.matrix else self._rerank
        return self.stage("Comparing the texts", partial(plan, count, queries), count, queries)

    def _scan(self, count: int, queries: tuple[str, ...]) -> Stage[NearestTexts]:
        columns, rows = self.read(queries)
        seconds = self.scorer.form.pace * 1e-9 * len(rows) * len(columns)
        parts = [rows[share] for share in _shares(len(rows), seconds)]
        find = partial(best_of, self.scorer, columns, count)
        return Stage(find, parts, seconds, NearestTexts.joined, megabytes=len(columns) / 200)

    def _rerank(self, count: int, queries: tuple[str, ...]) -> Stage[NearestTexts]:
        texts, length = self.collection.distinct, self._shortlist(len(queries), count)
        rows, draw = queries or texts, np.random.default_rng(self.settings.seed)
        if length == len(texts) or self.scorer.measure.baseline:
            index = np.sort([draw.choice(len(texts), length, replace=False) for _ in rows])
        else:
            index = self.under(self._cheap).neighbours(length, queries).texts
        seconds = index.size * sum(entry.pace for entry in self.system.entries) / 1000
        step = max(int(index.size / (2 * seconds + 1)) // length, 1)
        listed = np.array(texts, object)[index]
        parts = [(rows[at : at + step], listed[at : at + step]) for at in range(0, len(rows), step)]

        def join(scores: Iterator[Floats]) -> NearestTexts:
            return NearestTexts.ranked(index, np.concatenate([*scores]).reshape(index.shape))

        return Stage(partial(_each_with, self.scorer), parts, seconds, join, self.system.entries)

    # Duplicates

    def links(self, threshold: float, spanning: bool = False) -> Links:
        """The pairs of distinct texts that reach the threshold, some of them both ways round."""
        if not np.isfinite(threshold):
            raise StsimError("The threshold must be a number, such as 0.9.")
        near, least = self.neighbours(), threshold - ROUNDING
        reached = near.scores >= least
        known = Links(np.nonzero(reached)[0], near.texts[reached], near.scores[reached])
        # A pair is missing only if both its texts have more such neighbours than were kept.
        full = np.flatnonzero(reached[:, -1])
        if not (self.scorer.measure.matrix and len(full)):
            return known

        def plan() -> Stage[Links]:
            texts = self.read()[0][full]
            seconds = self.scorer.form.pace * 1e-9 * len(full) ** 2 / 2
            find = partial(reaching, self.scorer, texts, least, spanning)
            parts = _shares(len(full), seconds)
            return Stage(find, parts, seconds, Links.joined, megabytes=len(full) / 200)

        more = self.stage("Finding duplicates", plan, threshold, spanning)
        return Links.joined([known, Links(full[more.first], full[more.second], more.scores)])

    def duplicate_pairs(self, threshold: float) -> Links:
        """As rows, the earlier first in each pair, and the highest score first."""
        pairs, texts = self.links(threshold).between_rows(self.collection), self.collection.texts
        if not self.scorer.measure.matrix:  # it may have been scored the other way round
            both = zip(pairs.first.tolist(), pairs.second.tolist(), strict=True)
            scores = self.scorer.pair_by_pair([(texts[a], texts[b]) for a, b in both])
            pairs = pairs._replace(scores=scores).only(scores >= threshold - ROUNDING)
        return pairs.only(np.lexsort((pairs.second, pairs.first, -pairs.scores)))

    def duplicate_groups(self, threshold: float) -> Ints:
        """By row: its group, the largest being 0, or -1 for a text that has no duplicate."""

        def plan() -> Stage[Ints]:
            links, place = self.links(threshold, spanning=True), self.collection.place
            return Stage(partial(_groups, place), [links], len(place) * 1e-6)

        return self.stage("Grouping duplicates", plan, threshold)

    # Clusters

    @property
    def usable(self) -> Bools:
        """By distinct text: whether the measure can score it."""
        foreign, wordless, _ = self._special().T
        return np.logical_not(foreign | wordless)

    def clusters(self, count: int | None = None) -> Clusters:
        """With `count` None, their number is found."""

        def plan() -> Stage[Clusters]:
            most = min(usable := int(self.usable.sum()), MOST_CLUSTERS)
            if count is not None and not 1 <= count <= most:
                raise StsimError(
                    f"Cannot make {count:,} clusters of the {counted(usable, 'different text')} "
                    f"that {self.system.measure_title} can score. Ask for at most {most:,}, or "
                    "leave their number to be found."
                )
            find = partial(_clusters, self.neighbours(), self.usable, self.collection.place)
            return self._on_graph(find, count or (most and self._count_found()))

        return self.stage("Clustering", plan, count)

    def _count_found(self) -> int:
        def plan() -> Stage[int]:
            usable = np.flatnonzero(self.usable)
            some = np.random.default_rng(0).permutation(len(usable))[:_MOST_SAMPLED]
            sample = self.read()[0][usable[some]] if self.scorer.measure.matrix else None
            find = partial(_count, self.neighbours(), self.usable, self.scorer, some)
            return self._on_graph(find, sample)

        return self.stage("Finding the number of clusters", plan)

    def _on_graph(self, function: Callable[[Any], T], argument: object) -> Stage[T]:
        size = len(self.collection.distinct)
        return Stage(function, [argument], 0.1 + size / 1500, megabytes=min(size / 25, 400))

    def names(self, count: int | None = None) -> list[tuple[Item, ...]]:
        """By cluster: its telling words, with their senses if the measure uses senses."""

        def plan() -> Stage[list[tuple[Item, ...]]]:
            items = self.under(system("lin", self.system.method or WITHOUT_WSI))._profiles(False)
            cluster = self.clusters(count).by_row[self.collection.first_row]
            find = partial(telling, items, cluster)
            return Stage(find, [bool(self.system.method)], len(items) * 2e-5)

        return self.stage("Naming the clusters", plan, count)

    def places(self) -> tuple[Floats, Ints]:
        """By distinct text, its place on the map or NaN; and the texts that the map shows."""

        def plan() -> Stage[tuple[Floats, Ints]]:
            return self._on_graph(partial(_places, self.neighbours()), self.usable)

        return self.stage("Drawing the map", plan)


def _shares(rows: int, seconds: float) -> list[slice]:
    """Of about a second each, but few, since every part is sent the whole collection."""
    step = -(-rows // min(int(seconds) + 1, _MOST_PARTS))
    return [slice(at, at + step) for at in range(0, rows, step)]


def _each_with(scorer: Scorer, part: tuple[Sequence[str], Sequence[Sequence[str]]]) -> Floats:
    return scorer.pair_by_pair([(a, b) for a, others in zip(*part, strict=True) for b in others])


def _marks(settings: Settings, texts: TextCollection) -> list[str]:
    foreign = refused(texts.distinct, settings)

    def mark(row: int, place: int) -> str:
        if not TOKEN.search(texts.texts[row]):
            return "no words" if texts.texts[row].strip() else "empty"
        said = [NOT_ENGLISH] * foreign[place] + ["repeated"] * int(texts.first_row[place] < row)
        return "; ".join(said)

    return [mark(row, place) for row, place in enumerate(texts.place.tolist())]


def _by_size(group: Ints) -> Ints:
    """The groups numbered from the largest, and of equals from the earliest. -1 stays."""
    numbers, first, sizes = np.unique(group[group >= 0], return_index=True, return_counts=True)
    renamed = np.full(group.max(initial=0) + 2, -1)
    renamed[numbers[np.lexsort((first, -sizes))]] = np.arange(len(numbers))
    return renamed[group]


def _groups(place: Ints, links: Links) -> Ints:
    size = place.max() + 1
    linked = np.isin(np.arange(size), links[:2])[place]
    group = links.components(size)[place]
    return _by_size(np.where(linked & (np.bincount(group)[group] > 1), group, -1))


def _count(
    near: NearestTexts, usable: Bools, scorer: Scorer, some: Ints, texts: ReadTexts | None
) -> int:
    from stsim_core.collections import clustering

    sample = (some, np.vstack([*scorer.blocks(texts, texts)])) if texts else None
    return clustering.count_found(clustering.graph_of(near, usable, NEIGHBOURS), sample)


def _clusters(near: NearestTexts, usable: Bools, place: Ints, count: int) -> Clusters:
    from stsim_core.collections import clustering

    cluster, typical = np.full(len(usable), -1), np.zeros(0, int)
    if usable.any():
        graph = clustering.graph_of(near, usable, NEIGHBOURS)
        cluster[usable] = clustering.clusters_of(graph, count)
        typical = np.flatnonzero(usable)[clustering.most_typical(graph, cluster[usable])]
    by_row, rows = _by_size(cluster[place]), np.unique(place, return_index=True)[1][typical]
    return Clusters(by_row, rows[np.argsort(by_row[rows])])


def _places(near: NearestTexts, usable: Bools) -> tuple[Floats, Ints]:
    from stsim_core.collections import clustering

    places = np.full((len(usable), 2), np.nan)
    graph = clustering.graph_of(near, usable, NEIGHBOURS)
    places[usable], shown = clustering.map_of(graph, MOST_MAPPED)
    return places, np.flatnonzero(usable)[shown]
