"""The same word decided again: without each context word in turn, or under another setting."""

from dataclasses import dataclass, replace

from stsim_core.base.cache import remembered
from stsim_core.base.settings import Settings, spell
from stsim_core.debugging.question import Question, Verdict, ask, verdicts
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import choose
from stsim_core.text.passage import Passage
from stsim_core.text.reading import Reading

# Each word left out costs one more reading of the text, so a long text tries only the nearest.
_WORDS_READ, _FEWEST_TRIED = 4_000, 6

Change = tuple[str, object]  # a setting, and another value for it


@dataclass(frozen=True)
class Influence:
    """The outcome with one context word switched off."""

    word: str
    in_window: bool
    verdict: Verdict
    scores: tuple[float, ...]  # by candidate
    flips: bool


def context_words(passage: Passage, position: int) -> list[str]:
    """The other content words, each once, the nearest first."""
    nearest = sorted(passage.content, key=lambda other: abs(other - position))
    forms = dict.fromkeys(passage.words[other].form for other in nearest)
    return [form for form in forms if form != passage.words[position].form]


def words_to_try(passage: Passage, position: int) -> tuple[str, ...]:
    most = max(_WORDS_READ // len(passage.words), _FEWEST_TRIED)
    return tuple(context_words(passage, position)[:most])


@remembered(size=lambda influences: 5_000 + 1_000 * len(influences))
def leave_one_out(
    question: Question, method: str, position: int, words: tuple[str, ...] | None = None
) -> tuple[Influence, ...]:
    """What switching off each context word would do to the word at this position.

    Args:
        question: The text, with its settings.
        method: A name in `METHODS`.
        position: The word's place among the text's words, from 0.
        words: Those to switch off; by default all, or in a long text the nearest.

    >>> [i.word for i in leave_one_out(Question("The river bank is steep"), "lesk", 2)]
    ['river', 'steep']
    """
    answer = ask(question, method)
    passage, settings = replace(answer.passage, targets=(position,)), answer.passage.settings
    words = words_to_try(passage, position) if words is None else words
    if not words:
        return ()
    window = {passage.words[p].form for p in Reading([passage], settings).contexts[0].tolist()}
    before = answer.verdicts[position].sense
    choices = choose(Reading([_without(passage, w) for w in words], settings), METHODS[method])
    return tuple(
        Influence(w, w in window, after, tuple(choices.scores[k].tolist()), after.sense != before)
        for k, (w, after) in enumerate(zip(words, verdicts(choices), strict=True))
    )


def _without(passage: Passage, form: str) -> Passage:
    return replace(
        passage,
        settings=replace(passage.settings, drop=passage.settings.drop | {form}),
        content=tuple(p for p in passage.content if passage.words[p].form != form),
        joined_spans=passage.spans,
    )


@remembered(size=lambda verdicts: 1_000 * len(verdicts))
def under_each(
    question: Question, method: str, offset: int, changes: tuple[Change, ...]
) -> tuple[Verdict, ...]:
    """After each change, the verdict on the word that covers this character."""
    spelled = question.settings.spelled()
    changed = (Settings.parse(spelled | {name: spell(value)}) for name, value in changes)
    return tuple(_under(replace(question, settings=each), method, offset) for each in changed)


def _under(question: Question, method: str, offset: int) -> Verdict:
    passage = question.passage(method)
    position = next(p for p, (_, end) in enumerate(passage.spans) if offset < end)
    if position not in passage.targets:
        return Verdict(*passage.spans[position], passage.reason(position))
    alone = Reading([replace(passage, targets=(position,))], passage.settings)
    return verdicts(choose(alone, METHODS[method]))[0]


def neighbouring_settings(settings: Settings) -> tuple[Change, ...]:
    """Single changes worth trying, from settings that hold the method's defaults."""
    windows = [w for w in (1, 2, 3, 5, 10, "all") if w != (settings.window or "all")]
    return (
        *(("window", window) for window in windows),
        ("use_pos", not settings.use_pos),
        ("multiwords", not settings.multiwords),
        ("gloss_examples", not settings.gloss_examples),
        ("stop_list", "smart" if settings.stop_list == "function" else "function"),
    )
