"""What the visitor chose to run: the systems, the settings, and raw text or not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from stsim_core.app import controls, menus, state
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.benchmark.instance_list import instance_list
from stsim_core.app.benchmark.own_senses import correct, undo
from stsim_core.app.benchmark.sense_source import SenseSource
from stsim_core.app.board import board, warn
from stsim_core.app.contest.contest_tabs import Contest
from stsim_core.app.contest.latecomers import Latecomers, can_wait, installed
from stsim_core.app.contest.predictions_box import PredictionsBox
from stsim_core.app.left_out import note_left_out
from stsim_core.app.page_parts import fine_print, systems_panel
from stsim_core.app.require_corpus import require_corpus
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import progress_bar
from stsim_core.base.cache import once
from stsim_core.base.errors import StsimError
from stsim_core.base.ragged import Ints
from stsim_core.base.runner import Waiting
from stsim_core.base.settings import Settings
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.predictions import SENSE
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation import predicted
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.choices_csv import choices_csv
from stsim_core.evaluation.jobs import sense_answers, unkept
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.sense_scores import sense_outcomes
from stsim_core.evaluation.slices import sense_facets
from stsim_core.evaluation.systems import System
from stsim_core.senses.all_methods import METHODS

_SECONDS_A_ROW = 5e-5  # of the download
_MOST_FOR_SLOW = 10_000  # words on which slow methods run unasked


@dataclass(eq=False)
class SenseStudy:
    source: SenseSource
    methods: Sequence[str]
    settings: Settings
    raw: bool
    box: PredictionsBox
    results: dict[str, Answers] = field(default_factory=dict)  # by the system's spelling

    @property
    def titles(self) -> dict[str, str]:
        return {
            name: name if each.given else METHODS[name].full_title
            for name, each in self.results.items()
        }

    @property
    def ours(self) -> list[Answers]:
        return [each for each in self.results.values() if not each.given]

    @property
    def contest(self) -> Contest:
        own, facets = self.source.own, partial(sense_facets, self.source.corpus)
        data = self.source.id, tuple(own.corrections.items()) if own else ()
        return Contest(data, "words", (), self.outcomes, facets, self.list_words)

    def outcomes(self, figure: str = "") -> Outcomes:
        return sense_outcomes(list(self.results.values()))

    def run(self, late: Latecomers) -> None:
        source, corpus = self.source, self.source.corpus
        entries = [METHODS[name] for name in self.methods]
        methods = installed(entries)
        if len(methods) < len(entries):
            require_model(*entries)
        slow = [name for name in methods if can_wait(METHODS[name])]

        def job(some: list[str], waiting: Waiting) -> dict[str, Answers]:
            asked = source.id, corpus, some, self.settings, self.raw
            return sense_answers(*asked, waiting, lambda error: warn(str(error)))

        with progress_bar("words") as waiting:
            found = job([name for name in methods if name not in slow], waiting)
        if slow:
            found |= late.if_ready(", ".join(METHODS[n].title for n in slow), partial(job, slow))
        self.results = {name: found[name] for name in methods if name in found}
        reserved = [*METHODS.rows, *[*predicted.PUBLISHED_FILES] * self._published]
        others = self.box.systems(source.id, corpus.item_columns, reserved, predicted.given_senses)
        if self._published and require_corpus(predicted.PUBLISHED_ANSWERS):
            others = [*others, *_published(corpus)]
            terms = CORPORA[predicted.PUBLISHED_ANSWERS]
            fine_print(f"{terms.title}, {terms.credit}. Licence: {terms.licence}.")
        self.results |= {name: predicted.as_answers(corpus, name, sense) for name, sense in others}
        if not self.results:
            late.wait()
            raise StsimError("Choose a sense method under Systems to see its results.")
        if self.raw:
            fine_print("On raw text: the methods are told no lemma or part of speech.")
        note_left_out(next(iter(self.results.values())).refused, "words")

    @property
    def _published(self) -> bool:
        """They were told each word's lemma, so they are no match for raw text."""
        papers = state.of(BenchmarkState).papers
        return papers and not self.raw and predicted.has_published(self.source.corpus)

    def list_words(self, numbers: Ints, shown: Sequence[System], name: str) -> None:
        """`name` is the state's field for the page of the list."""
        compared = [self.results[each.spelling] for each in shown]
        page, every = getattr(state.current(), name), list(self.results.values())
        listed = instance_list(compared, every, numbers, name, page, self.settings, self.source.own)
        board(listed, key=f"list_{name}", on_change=_heard)

    def csv(self) -> str:
        corrected = self.source.own.corrections if self.source.own else ()
        write = partial(choices_csv, self.ours, self.settings, tuple(corrected))
        return unkept(write, write, _SECONDS_A_ROW * len(self.source.corpus))


def _heard(event: dict[str, Any]) -> None:
    if "correct" in event:
        correct(event["correct"], event["sense"])
    elif "undo" in event:
        undo(event["undo"])
    else:
        state.update(event)


@once(maxsize=len(SENSE_SETS))
def _published(corpus: SenseCorpus) -> list[tuple[str, Ints]]:
    files = predicted.PUBLISHED_FILES
    return [predicted.given_senses(predicted.published(name, corpus))[0] for name in files]


def choose(source: SenseSource) -> SenseStudy:
    """Draws into a horizontal container."""
    corpus, box = source.corpus, PredictionsBox(SENSE, source.corpus.name)
    if len(source.parts) > 1:
        controls.select("Part", "part", source.parts, width=150, label_visibility="collapsed")
    usual = installed(each for each in METHODS if len(corpus) <= _MOST_FOR_SLOW or not each.slow)
    with systems_panel():
        methods = menus.several("Sense methods", "methods", METHODS, usual, wrap=True)
        raw = corpus.tagged and controls.toggle(
            "Raw text",
            "raw",
            help="A corpus tells the method each word's lemma and part of speech, which limits its "
            "candidates. On raw text the method has only the sentence, as it does in use.",
        )
        box.draw()
    settings = controls.settings_button(("paper", "words", "random"))
    if corpus.meanings or predicted.has_published(corpus):
        controls.toggle("Beside the papers", "papers")
    return SenseStudy(source, methods, settings, raw, box)
