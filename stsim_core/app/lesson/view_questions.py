"""What the engine answers: a view's own question, and a lesson's question about a view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from stsim_core import neural
from stsim_core.app.compare import compare_view
from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.compare.compare_view import Compared
from stsim_core.app.debug import debug_view
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.lesson.lesson_file import KINDS, LessonMistake, LessonStep
from stsim_core.app.lesson.lesson_state import LessonState
from stsim_core.app.lesson.view_links import link_to, view_at
from stsim_core.app.page_state import PageState, WordPicked
from stsim_core.app.pair_report.report_state import MsrpState
from stsim_core.app.picked_word import locate
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.steps import steps_of
from stsim_core.app.walkthrough.walk_state import FLOW, WalkState
from stsim_core.app.words import words_view
from stsim_core.app.words.shown_words import shown_pair, shown_words
from stsim_core.app.words.words_state import WordsState
from stsim_core.base.cache import remembered
from stsim_core.base.errors import StsimError
from stsim_core.base.registry import Entry
from stsim_core.base.runner import Cost, call
from stsim_core.base.settings import PAPER
from stsim_core.debugging.question import Question, opinions
from stsim_core.engine.word_pairs import Senses
from stsim_core.evaluation.recorded import recording
from stsim_core.evaluation.systems import WITHOUT_WSI, system
from stsim_core.lexicon import wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.passage import read
from stsim_core.views.markup import Html, shorten
from stsim_core.views.questions import StepQuestion, as_number
from stsim_core.views.sense import sense_line

T = TypeVar("T")

VOTE = "Which sense do you think is right?"
DECIMALS = 2  # unless a lesson says otherwise
NOTHING_ASKED = (
    "This view has no question of its own. Open a step of the walk-through that Guess first asks "
    "about, two senses on Words, a measure on Compare, or a word on Debug."
)


def _accuracy(now: MsrpState) -> StepQuestion | None:
    """Of the first measure named, or else Lin. Recorded scores need no corpus."""
    name = now.measures[0] if now.measures else "lin"
    asked = [system(name, method) for method in (now.senses, WITHOUT_WSI)]
    recorded = recording().scores(asked)
    if not all(each in recorded for each in asked) or now.settings != PAPER or now.split == "train":
        return None
    threshold = now.threshold / 100
    own, without = (
        100 * recording().labels.figures(recorded[each], threshold)["accuracy"].value
        for each in asked
    )
    where = f"on MSRP at the threshold {threshold:g}"
    if now.view == "wsi":
        prompt = f"By how many points does {asked[0].title} beat {asked[1].title} {where}?"
        by_hand = round(own, 1) - round(without, 1)
        return StepQuestion(prompt, "number", own - without, decimals=1, by_hand=by_hand)
    prompt = f"What is the accuracy of {asked[0].title} {where}, in percent?"
    return StepQuestion(prompt, "number", own, decimals=1)


# For each page that asks something: its question, and what that costs.
_ASKERS: dict[type, tuple[Callable[[Any], StepQuestion | None], Callable[[Any], Cost]]] = {
    WalkState: (walk_view.question, walk_view.cost),
    DebugState: (debug_view.question, lambda now: Cost.of([METHODS[now.method]], now.texts)),
    WordsState: (words_view.question, lambda now: Cost.about(0.001)),
    CompareState: (compare_view.question, lambda now: Compared.of(now).cost(now.open or "lin")),
    MsrpState: (_accuracy, lambda now: Cost.about(0.01)),
}


def may_ask(view: PageState) -> bool:
    return type(view) in _ASKERS


def _computed(function: Callable[[Any], T], view: PageState) -> T:
    for entry in _entries(view):
        for model in neural.missing(entry):  # a question must not start its download
            raise StsimError(f"This needs {model.title}: run `stsim download {model.name}`.")
    return call(function, view, cost=_ASKERS[type(view)][1](view))


def _entries(view: PageState) -> Sequence[Entry]:
    """The measures and methods that a view's question runs."""
    if isinstance(view, WalkState):
        return [METHODS[name] for name in view.sense_methods]
    if isinstance(view, CompareState):
        return system(view.open or "lin", view.senses).entries
    return [METHODS[view.method]] if isinstance(view, DebugState) else []


def asked_on(view: PageState) -> StepQuestion | None:
    return _computed(_ASKERS[type(view)][0], view) if type(view) in _ASKERS else None


def sense_asked_on(view: PageState) -> StepQuestion:
    """Which sense the view's word gets, whichever step is open."""
    question = isinstance(view, WordPicked) and asked_on(view.changed({"step": "choice"}))
    if not question or question.kind != "sense":
        raise StsimError("Pick a word with several senses first, on the walk-through or on Debug.")
    return question


def vote_on(view: PageState) -> StepQuestion:
    """With no answer, and with every sense of the word, even those that its method rules out."""
    question, wn = sense_asked_on(view), wordnet()
    every = {wn.names[s]: sense_line(question.word, s) for s in Senses.of(question.word).ids}
    choices = tuple((every | dict(question.choices)).items())
    return replace(question, prompt=VOTE, answer=None, choices=choices, why="")


def comes_later(view: PageState, asked: PageState) -> bool:
    """Whether a view of the same subject builds on the answer to the other's question."""
    if not (isinstance(view, WalkState) and isinstance(asked, WalkState)):
        return view.page != asked.page
    names = [step.name for step in steps_of(walk_view.family(view))]
    last = asked.step if asked.step in names and asked.step != FLOW else "choice"
    return last in names and view.step in names[names.index(last) + 1 :]


def given_on(view: PageState) -> Html | None:
    """What the view gives a student to work from, on paper."""
    if isinstance(view, WordsState):
        first, second = words = shown_words(view)
        senses, pair = (first.senses(), second.senses()), shown_pair(*words)
        return words_view.measures_and_chains(*senses, pair, view.measure, view.settings, True)
    return _computed(walk_view.given, view) if isinstance(view, WalkState) else None


def pinned(view: PageState) -> PageState:
    """With what it shows by default spelled out, since hiding an answer may change the default."""
    return _computed(walk_view.pinned, view) if isinstance(view, WalkState) else view


def methods_on(question: StepQuestion, view: PageState) -> dict[str, str | None]:
    """The sense that each method which can run gives a question's word, by the method's title."""
    assert question.place
    text, start, _ = question.place
    assert isinstance(view, WalkState | DebugState)
    own, chosen = METHODS[view.method], {}
    for method in (own if each.name == own.name else each for each in METHODS):
        if not neural.missing(method):
            asked = ((Question(text, view.settings), method.spelling),)
            (verdicts,) = call(opinions, asked, cost=Cost.of([method], [text]))
            if not isinstance(verdicts, str):  # why somebody's own method failed
                there = (each.sense for each in verdicts if each.start <= start < each.end)
                chosen[method.full_title] = next(there, None)
    return chosen


def opened(step: LessonStep, address: str) -> PageState:
    """Its view. A hidden answer needs no Guess first, which would then ask for it again."""
    view = view_at(step.link) if step.link else LessonState(lesson=address.rpartition(".")[0])
    return view.changed({"question": address if step.link else None}).changed(
        {"guess": None} if step.hides else {}
    )


@remembered(size=lambda question: 100 * len(question.choices))
def posed(step: LessonStep) -> StepQuestion:
    """A step's question with its answer, or a `LessonMistake`."""
    if step.computed or step.asks == "sense":
        key = "answer_link" if step.answer_link else "link"
        try:
            question = _from_view(view_at(getattr(step, key)), step)
        except StsimError as error:
            raise LessonMistake(str(error), key) from error
    else:
        choices = tuple((str(n), choice) for n, choice in enumerate(step.choices, 1))
        question = StepQuestion("", "choice" if choices else "number", None, choices)
    if not step.computed:
        question = replace(question, answer=_given(step, question))
    why = step.explanation or question.why
    return replace(question, prompt=step.question, decimals=decimals(step), why=why)


def decimals(step: LessonStep) -> int:
    return DECIMALS if step.decimals is None else step.decimals


def check(step: LessonStep) -> None:
    """For mistakes that a page would pass over, and those that only the engine finds."""
    for key in ("link", "answer_link"):
        if problem := _misfit(view_at(getattr(step, key))):
            raise LessonMistake(problem, key)
    if step.question:
        posed(step)


def _misfit(view: PageState) -> str | None:
    if isinstance(view, WalkState):
        names = [step.name for step in steps_of(walk_view.family(view))]
        if view.step not in names:
            return f"This method has no step “{view.step}”. It has {', '.join(names)}."
    if isinstance(view, WordsState):
        return next((word.problem for word in shown_words(view) if word.problem), None)
    if isinstance(view, WordPicked) and view.word:
        # Methods differ in whether they read "hot dog" as one word.
        both = (replace(view.settings, multiwords=joined) for joined in (False, True))
        if not any(locate([read(t, s) for t in view.texts], view.side, view.word) for s in both):
            return f"The link's word, “{shorten(view.word)}”, is not in its texts."
    return None


def _from_view(view: PageState, step: LessonStep) -> StepQuestion:
    if not step.computed:
        return vote_on(view)
    question = sense_asked_on(view) if step.asks == "sense" else asked_on(view)
    if not question:
        raise StsimError(f"{NOTHING_ASKED} Or give the answer yourself.")
    if question.kind != step.asks:
        raise StsimError(f"This view asks for {KINDS[question.kind]}, not for {KINDS[step.asks]}.")
    return question


def _given(step: LessonStep, question: StepQuestion) -> float | str | None:
    if step.answer is None:
        return None
    written = str(step.answer)
    if step.asks == "number":
        found: float | str | None = as_number(written)
    elif step.asks == "sense":
        found = question.read(written)
    else:
        same = (key for key, label in question.choices if label.casefold() == written.casefold())
        found = next(same, None)
    if found is None:
        wanted = {"sense": f"a sense of “{question.word}”", "choice": "the text of one choice"}
        raise LessonMistake(f"The answer must be {wanted.get(step.asks, 'a number')}.", "answer")
    return found


def as_step(view: PageState) -> LessonStep:
    """The view's own question, or else one for the teacher to reword."""
    view = pinned(view)
    link, question = link_to(view), asked_on(view)
    if not question:
        prompt, choices = "Is this what you expected?", ("Yes", "No")
        return LessonStep(link=link, question=prompt, asks="choice", choices=choices, opinion=True)
    places = question.decimals if question.kind == "number" else None
    return LessonStep(link=link, question=question.prompt, asks=question.kind, decimals=places)
