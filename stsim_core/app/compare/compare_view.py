"""From the Compare page's state to its screen. The runner does the scoring, some rows at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from stsim_core.app.compare.axis import axis, edit, menu_title
from stsim_core.app.compare.compare_state import OWN, CompareState
from stsim_core.app.compare.contrast_pairs import lesson
from stsim_core.app.overrides import DROP_OVERRIDES, ByHand
from stsim_core.app.pair_report.report_state import YourDataState
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.base.cache import remembered
from stsim_core.base.limits import MAX_TEXT_CHARACTERS, check_text
from stsim_core.base.runner import Cost, Waiting, call, call_each
from stsim_core.base.settings import Settings
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.evaluation.comparison import Comparison, MeasureRow, Scored, measure_with
from stsim_core.evaluation.systems import WITHOUT_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.differences.finding import differences
from stsim_core.measures.idf_corpus import NAMED, describe
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import NOT_ENGLISH, refused
from stsim_core.views.choosing import read_as_english
from stsim_core.views.difference_marks import marked
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.picture import picture
from stsim_core.views.questions import StepQuestion
from stsim_core.views.working import unfinished, working

_FEW_TEXTS = 1_000
_SECONDS_A_CHARACTER = 2e-5  # of finding the differences


@dataclass(frozen=True)
class Compared:
    """All that a score depends on."""

    texts: tuple[str, str]
    overrides: tuple[str, str]
    senses: str
    corpus: str | tuple[str, ...] | None
    settings: Settings

    @classmethod
    def of(cls, now: CompareState, own: tuple[str, ...] = ()) -> Self:
        """`own` holds the texts of the visitor's own pairs."""
        corpus = (own or None) if now.corpus == OWN else now.corpus if now.corpus in NAMED else None
        return cls(now.texts, now.overrides, now.senses, corpus, now.settings)

    def by_hand(self) -> ByHand:
        return ByHand.fit(self.texts, self.overrides, self.senses, self.settings)

    def comparison(self) -> Comparison:
        """It grows to many megabytes for long texts, so only its results are remembered."""
        return Comparison(
            *self.texts, self.senses, self.by_hand().senses, self.corpus, self.settings
        )

    def cost(self, spelling: str) -> Cost:
        measure = MEASURES[spelling]
        cost = Cost.of([measure, *[METHODS[self.senses]] * measure.uses_senses], self.texts)
        return replace(cost, heavy=True) if self.corpus and measure.uses_corpus else cost


def view(now: CompareState, pair: Compared, before: Compared | None, waiting: Waiting) -> Html:
    """`before` is the pair before the visitor's last edit."""
    if not now.shown:
        return note("Choose a measure to compare the texts with.")
    for number, text in enumerate(pair.texts, 1):
        check_text(text, f"Text {number}")

    if now.locked:
        return _asked(now, pair, waiting)

    def rows_of(each: Compared) -> list[MeasureRow]:
        cost = Cost.each(map(each.cost, now.shown))
        scores = call_each(_scores, each, rows=now.shown, cost=cost, waiting=waiting)
        measures = (measure_with(name, each.corpus, each.settings) for name in now.shown)
        return list(map(MeasureRow, measures, scores))

    rows, was, edited, steps = rows_of(pair), [], None, None
    if before and max(map(len, before.texts)) <= MAX_TEXT_CHARACTERS:
        was, side = rows_of(before), int(before.texts[0] == pair.texts[0])
        undo = {
            f"text{side + 1}": before.texts[side],
            f"override{side + 1}": before.overrides[side],
        }
        edited = edit(before.texts, pair.texts, rows, was, undo)
    if now.open and not rows[now.shown.index(now.open)].refused:
        without, cost = now.working == "without", pair.cost(now.open)
        steps = call(_working, pair, now.open, without, cost=cost, waiting=waiting)
    by_hand = ByHand(({}, {}), ())
    if any(pair.overrides):
        reading = Cost.of([METHODS[WITHOUT_WSI]], pair.texts)
        by_hand = call(Compared.by_hand, pair, cost=reading, waiting=waiting)
    return join(
        call(_marks, pair.texts, pair.settings, cost=_marks_cost(pair), waiting=waiting),
        lesson(pair.texts),
        edited,
        _about_overrides(by_hand, METHODS[pair.senses].full_title),
        map(note, _remarks(now, pair, rows)),
        picture(
            axis(rows, was, now.open, steps, bool(by_hand)),
            name="measures",
            caption=_footnote(pair, rows),
        ),
    )


def question(now: CompareState) -> StepQuestion | None:
    """The open measure's score. It costs what `Compared.cost` says of that measure."""
    if not now.open or now.corpus == OWN:  # a visitor's own pairs are nobody else's
        return None
    (row,) = Compared.of(now).comparison().rows([now.open])
    shown = row.scores[-1 if now.working == "without" else 0]
    prompt = f"What do the two texts score under {shown.system.title}?"
    return None if row.refused else StepQuestion(prompt, "number", shown.score, decimals=2)


def _asked(now: CompareState, pair: Compared, waiting: Waiting) -> Html:
    """Other measures' scores would hint at the answer, so only the open working shows."""
    if not now.open:
        return note("The scores are hidden while the question is open.")
    without, cost = now.working == "without", pair.cost(now.open)
    steps = call(_unfinished, pair, now.open, without, cost=cost, waiting=waiting)
    return join(tag("h2", menu_title(MEASURES[now.open])), steps)


@remembered(size=len)
def _unfinished(pair: Compared, measure: str, without: bool) -> Html:
    comparison = pair.comparison()
    (row,) = comparison.rows([measure])
    return unfinished(row.measure, comparison.trace(row.scores[-1 if without else 0].system))


def _marks_cost(pair: Compared) -> Cost:
    return Cost.about(sum(map(len, pair.texts)) * _SECONDS_A_CHARACTER)


@remembered(size=len)
def _marks(texts: tuple[str, str], settings: Settings) -> Html:
    if settings.language != "english" or any(refused(texts, settings)):
        return join()
    return marked(texts, differences(*texts))


@remembered(size=lambda rows: 1_000 * len(rows))
def _scores(pair: Compared, measures: tuple[str, ...]) -> tuple[tuple[Scored, ...], ...]:
    return tuple(row.scores for row in pair.comparison().rows(measures))


@remembered(size=len)
def _working(pair: Compared, measure: str, without: bool) -> Html:
    comparison = pair.comparison()
    (row,) = comparison.rows([measure])
    shown, link = row.scores[-1 if without else 0], None
    if measure in WORD_MEASURES:
        by_hand = shown is row.scores[0] or not any(pair.overrides)
        senses = shown.system.method
        to = WalkState.opening(step="score", measure=measure, senses=senses, by_hand=by_hand)
        link = tag("p.onward.small", action("Walk through it step by step", to=to, cls="link"))
    return join(working(row, shown, comparison.trace(shown.system), bool(pair.by_hand())), link)


def _about_overrides(by_hand: ByHand, method: str) -> Html:
    said = f"Where a score uses the senses of {method}, those that you set by hand come first. "
    remove = action("Remove them", to=DROP_OVERRIDES, cls="link")
    return join(by_hand.messages, bool(by_hand) and note(said, remove))


def _remarks(now: CompareState, pair: Compared, rows: Sequence[MeasureRow]) -> list[object]:
    noted: dict[str, dict[str, None]] = {}
    for row in rows:
        for each in row.scores:
            noted.setdefault("" if each.failed else each.note, {})[menu_title(row.measure)] = None
    remarks: list[object] = [
        f"{', '.join(titles) if len(titles) < len(rows) else 'Every measure'}: {said}."
        for said, titles in noted.items()
        if said not in ("", NOT_ENGLISH)
    ]
    if NOT_ENGLISH in noted:
        foreign = refused(pair.texts, pair.settings)
        which = "The texts are" if all(foreign) else f"Text {foreign.index(True) + 1} is"
        said = (
            f"{which} {NOT_ENGLISH}, so only the measures that work in any language give a score. "
            "Choose the language under Settings. "
        )
        remarks.insert(0, (said, read_as_english()))
    elif pair.settings.language != "english":
        titles = dict.fromkeys(menu_title(r.measure) for r in rows if not r.measure.any_language)
        remarks += [f"These still read the texts as English: {', '.join(titles)}."] * bool(titles)
    if now.corpus == OWN and not pair.corpus:
        load = action("Load some", to=YourDataState.opening(data="own"), cls="link")
        remarks.append(("You have no pairs loaded, so the corpus is the built-in one. ", load))
    elif isinstance(pair.corpus, tuple) and len(pair.corpus) < _FEW_TEXTS:
        remarks.append(
            f"Your pairs have {len(pair.corpus):,} texts, which say little about how rare a term "
            f"is. Below {_FEW_TEXTS:,}, the built-in corpus is the safer choice."
        )
    return remarks


def _footnote(pair: Compared, rows: Sequence[MeasureRow]) -> Html:
    own = " on the Sentence pairs page" * isinstance(pair.corpus, tuple)
    return join(
        term("WSI"),
        " chooses each word's sense from its context. Scales differ, so compare the percentiles: "
        "the share of ",
        term("MSRP"),
        "'s test pairs that scored lower, where we have them on record. ",
        any(row.measure.uses_corpus for row in rows)
        and f"Corpus here: {describe(1, pair.corpus, pair.settings)}{own}.",
    )
