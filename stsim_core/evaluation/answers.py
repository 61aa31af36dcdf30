"""A sense method's answers on a corpus."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise, starmap
from operator import itemgetter

import numpy as np

from stsim_core.base.batches import Progress, batches
from stsim_core.base.cache import cached_property
from stsim_core.base.ragged import Bools, Floats, Ints, Ragged
from stsim_core.base.settings import PAPER, Settings
from stsim_core.base.tokens import Span
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.evaluation.systems import System
from stsim_core.lexicon import NO_SENSE
from stsim_core.senses import choice
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.method import SenseMethod
from stsim_core.senses.pooling import pooled
from stsim_core.text.language import refused
from stsim_core.text.passage import Passage, Target, read
from stsim_core.text.reading import Reading
from stsim_core.text.words import look_up

Choices = tuple[Ints, Floats, Bools, Bools, Bools]


@dataclass(frozen=True, eq=False)
class Answers:
    """Arrays by instance."""

    corpus: SenseCorpus
    method: str  # as the caller spelled it
    raw: bool
    sense: Ints  # NO_SENSE where WordNet lacks the word, or predictions leave it out
    margin: Floats
    fallback: Bools  # several candidates, and evidence for none
    tie: Bools  # several candidates with the same, best, evidence
    refused: Bools  # its text is not English, so it has no sense
    given: bool = False  # they are someone's predictions, and `method` is their name

    @property
    def system(self) -> System:
        return System(given=self.method) if self.given else System(method=self.method)

    @property
    def judged(self) -> Bools:
        """Those that count in a figure."""
        return self.corpus.labelled & ~self.refused

    @cached_property
    def right(self) -> Bools:
        pairs = zip(self.sense.tolist(), self.corpus.instances, strict=True)
        return np.array([sense in each.gold for sense, each in pairs], bool)


def answer(
    corpus: SenseCorpus,
    method: str,
    settings: Settings = PAPER,
    *,
    raw: bool = False,
    progress: Progress | None = None,
) -> Answers:
    """With `raw`, the method is not told the lemma, the part of speech or where a phrase ends."""
    found = choices(corpus.instances, [method], settings, raw, progress)
    return Answers(corpus, method, raw, *found[method])


def choices(
    instances: Sequence[Instance],
    methods: Sequence[str],
    settings: Settings,
    raw: bool,
    progress: Progress | None = None,
) -> dict[str, Choices]:
    """The arrays of each method's `Answers`, which are small enough to send between processes."""
    total, found = len(instances), {}
    texts = [each.text for each in instances]
    lengths = [len(text) * (text != last) for last, text in pairwise(["", *texts])]
    distinct = list(dict.fromkeys(texts))
    foreign = set(compress(distinct, refused(distinct, settings)))
    unread = np.array([text in foreign for text in texts], bool)
    for number, name in enumerate(methods):
        method = METHODS[name]
        sense, margin = np.full(total, NO_SENSE), np.zeros(total)
        fallback, tie = np.zeros((2, total), bool)
        cuts = [batch.start for batch in batches(lengths, slow=method.slow)]
        if method.pooling:
            starts = document_starts(instances)
            cuts = np.unique(starts[starts.searchsorted(cuts, "right") - 1]).tolist()
        for batch in starmap(slice, pairwise([*cuts, total])):
            made, target = chosen_for(instances[batch], method, settings, raw)
            if len(made.scores):
                answered = (target >= 0) & ~unread[batch]
                at, target = batch.start + np.flatnonzero(answered), target[answered]
                sense[at], margin[at] = made.sense[target], made.margin[target]
                fallback[at] = (made.fallback & made.tie)[target]
                tie[at] = (made.tie & ~made.fallback)[target]
            if progress:
                progress((number * total + batch.stop) // len(methods), total)
        found[name] = sense, margin, fallback, tie, unread
    return found


def document_starts(instances: Sequence[Instance]) -> Ints:
    """Where work may be cut for a method that reads a word's other uses in its document."""
    names = pairwise(["", *(each.document for each in instances)])
    return np.flatnonzero([not name or name != last for last, name in names])


def chosen_for(
    instances: Sequence[Instance], method: SenseMethod, settings: Settings, raw: bool
) -> tuple[choice.Choices, Ints]:
    """The method's choices, and by instance its index among them, or -1 if it has none."""
    reading, targets = read_instances(instances, settings.or_else(method.defaults), raw)
    made = choice.choose(reading, method)
    if method.pooling:
        runs = document_starts(instances).searchsorted(range(len(instances)), "right")
        documents = np.zeros(len(reading.passages), np.intp)
        documents[reading.targets.rows[targets[targets >= 0]]] = runs[targets >= 0]
        scores = pooled(reading, made.scores.values, documents, method.pooling)
        made = choice.Choices(reading, Ragged(made.scores.starts, scores))
    return made, targets


def read_instances(
    instances: Sequence[Instance], settings: Settings, raw: bool = False
) -> tuple[Reading, Ints]:
    """The texts, and by instance its index among the reading's targets, or -1 if it has none.

    The context is always read from the bare text, as `identify` would read it. Instances share
    a passage unless one of them changes where words begin and end.
    """
    passages = {text: read(text, settings) for text in {each.text for each in instances}}
    groups: dict[tuple[str, str, Target | None], dict[Span, Target]] = {}
    places = []
    for each in instances:
        passage = passages[each.text]
        target = target_of(each, passage, raw)
        span = target.start, target.end
        shared = groups.get((each.text, each.document, None), {})
        fits = span in passage.spans and shared.get(span, target) == target
        key = each.text, each.document, None if fits else target
        groups.setdefault(key, {})[span] = target
        places.append((key, span))

    asked = {key: passages[key[0]].with_targets([*ts.values()]) for key, ts in groups.items()}
    found = [(key, passage.spans[i]) for key, passage in asked.items() for i in passage.targets]
    index = {place: number for number, place in enumerate(found)}
    targets = np.array([index.get(place, -1) for place in places], np.intp)
    return Reading(list(asked.values()), settings), targets


def target_of(instance: Instance, passage: Passage, raw: bool = False) -> Target:
    """On raw text, the word of the passage that covers most of the instance."""
    start, end = instance.start, instance.end
    spans = passage.spans
    first = bisect_right(spans, start, key=itemgetter(1))
    if touched := range(first, bisect_left(spans, end, key=itemgetter(0))):
        most = max(touched, key=lambda i: min(end, spans[i][1]) - max(start, spans[i][0]))
        if raw or passage.words[most].form == look_up(instance.written).form:
            start, end = spans[most]
    return Target(start, end, None if raw else instance.candidates)
