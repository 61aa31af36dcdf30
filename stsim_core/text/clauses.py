"""The clause that tells one use of a word from another in the same sentence."""

import re

from stsim_core.base.tokens import Span

CONJUNCTIONS = ("and", "but", "while", "whereas", "although", "though", "because")
_OPENERS = (*CONJUNCTIONS, "or", "so", "when", "until", "that", "who", "which")
_PAUSE = re.compile(rf"[,;:]\s|—|\b(?:{'|'.join(_OPENERS)})\b", re.IGNORECASE)


def own_clause(sentence: str, word: Span) -> Span:
    """The sentence, cut at the pause that is most nearly halfway to each other use of the word.

    >>> text = "A mouse ran off, and I clicked the mouse twice."
    >>> [text[slice(*own_clause(text, word))] for word in [(2, 7), (35, 40)]]
    ['A mouse ran off, ', ' I clicked the mouse twice.']
    """
    start, end = word
    written = sentence[start:end]
    singular = written.removesuffix("s") if len(written) > 3 else written
    uses = [*re.finditer(rf"\b{re.escape(singular)}s?\b", sentence, re.IGNORECASE)]
    before = max((use.end() for use in uses if use.end() <= start), default=start)
    after = min((use.start() for use in uses if use.start() >= end), default=end)
    opening, closing = _pause(sentence, before, start), _pause(sentence, end, after)
    return opening.end() if opening else 0, closing.start() if closing else len(sentence)


def _pause(sentence: str, start: int, end: int) -> re.Match[str] | None:
    pauses = _PAUSE.finditer(sentence, start, end)
    return min(pauses, key=lambda pause: abs(2 * pause.start() - start - end), default=None)
