"""The lesson's exercises. Each is a view of the app, and an answer that the engine works out."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from stsim_core.app.debug.debug_state import DebugState
from stsim_core.app.page_state import STATES, Changes
from stsim_core.app.pair_report.report_state import MsrpState
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.words.words_state import WordsState
from stsim_core.base.settings import Settings
from stsim_core.corpora.example_pairs import EXAMPLES, PAPER_EXAMPLE
from stsim_core.evaluation.recorded import recording
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI, system
from stsim_core.measures.scoring import similarity
from stsim_core.senses.identifying import identify, word_similarity
from stsim_core.senses.result import WordResult
from stsim_core.views.questions import TOLERANCE

S1, S2 = PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2


@dataclass(frozen=True)
class Exercise:
    title: str
    question: str
    opens: Changes
    answer: Callable[[], float]
    lesson: str  # shown with the answer
    decimals: int = 3

    @property
    def tolerance(self) -> float:
        return {0: 0, 1: 0.2}.get(self.decimals, TOLERANCE)

    def printed(self, answer: float) -> str:
        return f"{answer:.{self.decimals}f}"

    @property
    def link(self) -> str:
        """Relative to the app's address."""
        view = STATES[str(self.opens["page"])]().changed(self.opens)
        return f"{view.page.removeprefix(WalkState.page)}?{urlencode(view.parameters())}"


def _texts(word: str) -> dict[str, str]:
    example = next(example for example in EXAMPLES if example.word == word)
    return {"text1": example.text1, "text2": example.text2}


def _virus() -> WordResult:
    return identify(S1).word("virus")


def _gain_in_accuracy() -> float:
    """What WSI adds on MSRP under Lin, in points."""
    scores = recording().scores([system("lin", WITH_WSI), system("lin", WITHOUT_WSI)])
    with_wsi, without = scores.values()
    return 100 * recording().labels.gains(with_wsi, without, 0.5)["accuracy"].value


def _accuracy_without_wsi(threshold: float) -> float:
    (scores,) = recording().scores([system("lin", WITHOUT_WSI)]).values()
    return 100 * recording().labels.figures(scores, threshold)["accuracy"].value


EXERCISES = (
    Exercise(
        "Two words",
        "Count the edges from “dog” up to the common ancestor and down to “cat”. What is Path?",
        WordsState.opening(sense1="dog.n.01", sense2="cat.n.01", measure="path"),
        lambda: word_similarity("dog.n.01", "cat.n.01"),
        "Four edges, through “carnivore”, give 1 / (4 + 1).",
    ),
    Exercise(
        "One gloss against the context",
        "From V1 and V2, work out the cosine for “virus 1”, a harmful agency.",
        WalkState.opening(step="cosine", word="virus", candidate="1", guess="yes"),
        lambda: _virus().candidates[1].score,
        "Gloss and context share no word, so counting overlaps would give 0. WordNet gives more.",
    ),
    Exercise(
        "Which sense wins?",
        "Which sense number does the method choose for “virus” in the first sentence?",
        WalkState.opening(step="choice", word="virus", guess="yes"),
        lambda: _virus().item.number or 0,
        "The computer virus, as a reader would choose, though by a small margin.",
        decimals=0,
    ),
    Exercise(
        "When it goes wrong",
        "In the second sentence “fish” becomes a person born under Pisces. Find the words that "
        "cause it, then override the sense with fish.n.01. What is the Lin score now?",
        DebugState.opening(side="2", word="fish", expected="fish.n.01"),
        lambda: similarity(S1, S2, overrides=({}, {"fish": "fish.n.01"})),
        "“Person” lies near every living thing, “virus” too. Yet the score hardly moves.",
    ),
    Exercise(
        "WSI can do harm",
        "These two sentences say the same, and score 1 without WSI. What do they score with it?",
        WalkState.opening(settings=None, **_texts("automobile"), step="senses"),
        lambda: similarity(*_texts("automobile").values()),
        "Synonyms match only if both get the right sense, and two words are a poor context.",
    ),
    Exercise(
        "What the stop list hides",
        "These opposites score 1. Switch “not” back on. What do they score now?",
        WalkState.opening(settings=None, **_texts("bridge"), step="words"),
        lambda: similarity(*_texts("bridge").values(), settings=Settings(keep=frozenset({"not"}))),
        "Still high: a set of words can hold “not”, but cannot say what it denies.",
    ),
    Exercise(
        "Does WSI really help?",
        "On MSRP, a corpus of paraphrases, by how many points does WSI raise Lin's accuracy at the "
        "paper's threshold of 0.5?",
        MsrpState.opening(view="wsi"),
        _gain_in_accuracy,
        "So far the paper seems right. But look at AUC, which needs no threshold: it falls.",
        decimals=1,
    ),
    Exercise(
        "Or does it only move the threshold?",
        "Slide the threshold up to 0.69, where the training pairs put it for Lin without WSI. "
        "What is the accuracy without WSI, in percent?",
        MsrpState.opening(view="distributions", measures="lin"),
        lambda: _accuracy_without_wsi(0.69),
        "That beats WSI at 0.5. WSI mostly lowers every score toward a threshold that was too low.",
        decimals=1,
    ),
)


def right_answers() -> tuple[float, ...]:
    return tuple(exercise.answer() for exercise in EXERCISES)
