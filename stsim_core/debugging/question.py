"""A text put to a sense method, and the method's verdict on each word."""

from dataclasses import dataclass

from stsim_core.base.cache import remembered
from stsim_core.base.errors import PluginError
from stsim_core.base.ragged import Ragged
from stsim_core.base.settings import PAPER, Settings
from stsim_core.lexicon import wordnet
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import NEAR_TIE, Choices, choose
from stsim_core.senses.result import Identification, identification
from stsim_core.text.passage import Passage, Reason, Target, read
from stsim_core.text.reading import Reading


@dataclass(frozen=True)
class Question:
    text: str
    settings: Settings = PAPER
    targets: tuple[Target, ...] = ()  # a benchmark's; by default, every content word

    def passage(self, method: str) -> Passage:
        passage = read(self.text, self.settings.or_else(METHODS[method].defaults))
        return passage.with_targets(self.targets) if self.targets else passage


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a method made of one word: a sense, or the reason for none."""

    start: int
    end: int
    reason: Reason | None = None
    sense: str | None = None
    number: int = 0
    gloss: str = ""
    score: float = 0.0
    doubt: str | None = None  # "fallback", "tie" or "near tie"


@dataclass(frozen=True, eq=False)
class Answer:
    """It keeps no `Reading`, whose contexts grow with the square of the text's length."""

    method: str
    passage: Passage
    scores: Ragged  # by target and candidate
    verdicts: tuple[Verdict, ...]  # by position

    def in_full(self) -> Identification:
        choices = Choices(Reading([self.passage], self.passage.settings), self.scores)
        return identification(choices, 0, METHODS[self.method])


@remembered(size=lambda answer: 100 * len(answer.passage.text))
def ask(question: Question, method: str) -> Answer:
    passage = question.passage(method)
    choices = choose(Reading([passage], passage.settings), METHODS[method])
    tagged = dict(zip(passage.targets, verdicts(choices), strict=True))
    words = (
        tagged.get(position) or Verdict(*span, passage.reason(position))
        for position, span in enumerate(passage.spans)
    )
    return Answer(method, passage, choices.scores, tuple(words))


def opinions(asked: tuple[tuple[Question, str], ...]) -> tuple[tuple[Verdict, ...] | str, ...]:
    """For each question and method, the verdict on every word, or why a user's function failed."""

    def opinion(question: Question, method: str) -> tuple[Verdict, ...] | str:
        try:
            return ask(question, method).verdicts
        except PluginError as error:
            return str(error)

    return tuple(opinion(*each) for each in asked)


def verdicts(choices: Choices) -> list[Verdict]:
    """One for each target of the batch."""
    wn = wordnet()
    spans = [p.spans[position] for p in choices.reading.passages for position in p.targets]
    if not spans:
        return []
    sense, number, margin = choices.sense.tolist(), choices.number.tolist(), choices.margin
    tie, fallback = choices.tie, choices.fallback

    def verdict(t: int) -> Verdict:
        scores = choices.scores[t]
        best = float(scores[number[t]])
        doubts = {
            "fallback": fallback[t],
            "tie": tie[t],
            "near tie": margin[t] < NEAR_TIE * abs(best),
        }
        doubt = next((name for name, holds in doubts.items() if holds and len(scores) > 1), None)
        name, gloss = wn.names[sense[t]], wn.gloss(sense[t])
        return Verdict(*spans[t], None, name, number[t], gloss, best, doubt)

    return [verdict(t) for t in range(len(spans))]
