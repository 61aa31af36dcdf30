"""The same word decided again: without each context word in turn, or under another setting."""

from dataclasses import dataclass, replace

from stsim_core.base.cache import remembered
from stsim_core.base.settings import Settings
from stsim_core.debugging.question import Question, Verdict, ask, verdicts
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.choice import choose
from stsim_core.text.passage import Passage
from stsim_core.text.reading import Reading

# Each word left out costs one more reading of the text, so a long text tries only the nearest.
_WORDS_READ, _FEWEST_TRIED = 4_000, 6
# Visitors take turns at the heavy methods, a batch each, so no batch may be long.
_CHARACTERS_IN_A_TURN = 5_000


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


@remembered(size=lambda influences: 5_000 + 1_000 * len(influences))
def leave_one_out(question: Question, method: str, position: int) -> tuple[Influence, ...]:
    """What switching off each context word would do to the word at this position."""
    answer = ask(question, method)
    passage, settings = replace(answer.passage, targets=(position,)), answer.passage.settings
    most = max(_WORDS_READ // len(passage.words), _FEWEST_TRIED)
    words = context_words(passage, position)[:most]
    window = {passage.words[p].form for p in Reading([passage], settings).contexts[0].tolist()}
    before = answer.verdicts[position].sense
    step = max(_CHARACTERS_IN_A_TURN // len(passage.text), 1)
    influences = []
    for some in (words[at : at + step] for at in range(0, len(words), step)):
        choices = choose(Reading([_without(passage, w) for w in some], settings), METHODS[method])
        for k, (word, after) in enumerate(zip(some, verdicts(choices), strict=True)):
            scores = tuple(choices.scores[k].tolist())
            influences.append(Influence(word, word in window, after, scores, after.sense != before))
    return tuple(influences)


def _without(passage: Passage, form: str) -> Passage:
    return replace(
        passage,
        settings=replace(passage.settings, drop=passage.settings.drop | {form}),
        content=tuple(p for p in passage.content if passage.words[p].form != form),
        joined_spans=passage.spans,
    )


@remembered(size=lambda verdict: 5_000)
def under(question: Question, method: str, offset: int, settings: Settings) -> Verdict:
    """The verdict under other settings on the word that covers this character."""
    passage = replace(question, settings=settings).passage(method)
    position = next(p for p, (_, end) in enumerate(passage.spans) if offset < end)
    if position not in passage.targets:
        return Verdict(*passage.spans[position], passage.reason(position))
    alone = Reading([replace(passage, targets=(position,))], passage.settings)
    return verdicts(choose(alone, METHODS[method]))[0]


def neighbouring_settings(settings: Settings) -> list[tuple[str, object]]:
    """Single changes worth trying, from settings that hold the method's defaults."""
    windows = [w for w in (1, 2, 3, 5, 10, "all") if w != (settings.window or "all")]
    return [
        *(("window", window) for window in windows),
        ("use_pos", not settings.use_pos),
        ("multiwords", not settings.multiwords),
        ("gloss_examples", not settings.gloss_examples),
        ("stop_list", "smart" if settings.stop_list == "function" else "function"),
    ]
