"""One pair of texts under several measures, with and without WSI."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan, nan

from stsim_core import neural
from stsim_core.base.cache import cached_property
from stsim_core.base.errors import PluginError
from stsim_core.base.settings import PAPER, Settings
from stsim_core.evaluation.recorded import percentile
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, System, system
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import corpus_in_use, threshold_with
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import CorpusChoice, Pairs
from stsim_core.measures.scoring import PairOverrides, one_pair
from stsim_core.measures.special_pairs import notes_of, scores_of, trace_of
from stsim_core.senses.all_methods import METHODS

# Of each row, the first that is installed.
_DEFAULTS = "lin, svsm, tfidf, dice, mihalcea, li, embedding, alignment, blend blend:quick"
# A corpus -> the settings under which MSRP's test pairs were recorded with it.
_RECORDED_WITH: dict[object, dict[str, str]] = {"msrp": {}, "glosses": {"idf": "outside"}}


def default_measures() -> list[str]:
    """One of each family, our best if their models are there, and the user's own."""
    rows = (row.split() for row in _DEFAULTS.split(","))
    ready = (next((name for name in row if not neural.missing(MEASURES[name])), "") for row in rows)
    return [*filter(None, ready), *MEASURES.own()]


@dataclass(frozen=True)
class Scored:
    system: System
    score: float  # NaN if it `failed`, or a text is not English and the measure reads nothing else
    percentile: float | None  # among MSRP's test pairs, if recorded with the same corpus
    note: str = ""  # why there is no score, or 0, or how it was reached otherwise than usual
    failed: bool = False  # a user's function did, and the note says how


@dataclass(frozen=True)
class MeasureRow:
    measure: Measure  # with its threshold for this corpus
    scores: tuple[Scored, ...]  # with the sense method and then without WSI, or just one

    @property
    def refused(self) -> bool:
        """It has no score, as a text is not English or a user's function failed."""
        return isnan(self.scores[0].score)


def measure_with(spelling: str, corpus: CorpusChoice, settings: Settings) -> Measure:
    """With its threshold for this corpus."""
    measure = MEASURES[spelling]
    return replace(measure, threshold=threshold_with(measure, corpus, settings))


class Comparison:
    """Each score and trace is worked out when asked for. Not for sharing between threads."""

    def __init__(
        self,
        a: str,
        b: str,
        senses: str = WITH_WSI,
        overrides: PairOverrides = None,
        corpus: CorpusChoice = None,
        settings: Settings = PAPER,
    ) -> None:
        self.pair = one_pair(a, b, senses, overrides, corpus, settings)

    @cached_property
    def _without_wsi(self) -> Pairs:
        return replace(self.pair, method=METHODS[WITHOUT_WSI], overrides=())

    def _pair(self, chosen: System) -> Pairs:
        return self.pair if chosen.method in ("", self.pair.method.spelling) else self._without_wsi

    def _scored(self, chosen: System) -> Scored:
        pair, measure = self._pair(chosen), MEASURES[chosen.measure]
        try:
            scores = scores_of(pair, measure)
        except PluginError as error:
            return Scored(chosen, nan, None, str(error), failed=True)
        (note,), (score,) = notes_of(pair, measure, scores), scores.tolist()
        return Scored(chosen, score, self._percentile(chosen, score), note)

    def _percentile(self, chosen: System, score: float) -> float | None:
        measure, settings = MEASURES[chosen.measure], self.pair.settings
        language = settings.language if measure.any_language else "english"
        corpus = corpus_in_use(self.pair.job.corpus, settings, language)
        changes = _RECORDED_WITH.get(corpus) if measure.uses_corpus else {}
        if changes is None or isnan(score):
            return None
        return percentile(chosen.measure, chosen.method or WITHOUT_WSI, score, **changes)

    def rows(self, measures: Sequence[str]) -> list[MeasureRow]:
        def row(spelling: str) -> MeasureRow:
            both = (system(spelling, each) for each in (self.pair.method.spelling, WITHOUT_WSI))
            measure = measure_with(spelling, self.pair.job.corpus, self.pair.settings)
            return MeasureRow(measure, tuple(map(self._scored, dict.fromkeys(both))))

        return [row(each) for each in dict.fromkeys(MEASURES[name].spelling for name in measures)]

    def trace(self, chosen: System) -> Trace:
        """Raises `NotEnglish` where the score is NaN."""
        return trace_of(self._pair(chosen), MEASURES[chosen.measure])
