"""What the visitor chose to run: the sense methods, the settings, and raw text or not."""

from dataclasses import dataclass
from functools import partial

from stsim_core.app import controls, menus
from stsim_core.app.benchmark.sense_source import SenseSource
from stsim_core.app.left_out import note_left_out
from stsim_core.app.require_model import require_model
from stsim_core.app.waiting import progress_bar
from stsim_core.base.errors import StsimError
from stsim_core.base.settings import Settings
from stsim_core.evaluation.answers import Answers
from stsim_core.evaluation.choices_csv import choices_csv
from stsim_core.evaluation.jobs import sense_answers, unkept
from stsim_core.evaluation.sense_tables import quick_methods
from stsim_core.senses.all_methods import METHODS

_SECONDS_A_ROW = 5e-5  # of the download


@dataclass(frozen=True, eq=False)
class SenseStudy:
    source: SenseSource
    settings: Settings
    results: dict[str, Answers]  # by the method's spelling

    @property
    def titles(self) -> dict[str, str]:
        return {spelling: METHODS[spelling].full_title for spelling in self.results}

    def csv(self) -> str:
        corrected = self.source.own.corrections if self.source.own else ()
        write = partial(choices_csv, list(self.results.values()), self.settings, tuple(corrected))
        return unkept(write, write, _SECONDS_A_ROW * len(self.source.corpus))


def choose_methods() -> list[str]:
    look = {"label_visibility": "collapsed", "placeholder": "Choose sense methods", "wrap": True}
    methods = menus.several("Sense methods", "methods", METHODS, quick_methods(), bool, **look)
    if any(METHODS[name].needs_model for name in methods) and not require_model():
        return [name for name in methods if not METHODS[name].needs_model]
    return methods


def choose_reading(source: SenseSource) -> tuple[Settings, bool]:
    """The settings, and whether the corpus is read as raw text. Draws into a row."""
    if len(source.parts) > 1:
        controls.select("Part", "part", source.parts, width=270, label_visibility="collapsed")
    raw = source.corpus.tagged and controls.toggle(
        "Raw text",
        "raw",
        help="A corpus tells the method each word's lemma and part of speech, which limits its "
        "candidates. On raw text the method has only the sentence, as it does in use.",
    )
    return controls.settings_button(("paper", "words", "random")), raw


def run_study(source: SenseSource, methods: list[str], settings: Settings, raw: bool) -> SenseStudy:
    if not methods:
        raise StsimError("Choose a sense method to see its results.")
    with progress_bar("words") as waiting:
        name = source.own.id if source.own else source.corpus.name
        results = sense_answers(name, source.corpus, methods, settings, raw, waiting)
    note_left_out(results[methods[0]].refused, "words")
    return SenseStudy(source, settings, results)
