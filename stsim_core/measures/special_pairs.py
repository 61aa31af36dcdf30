"""What holds under every measure, for a text in another language, of stop words alone, or empty.

Scores and traces are asked for here, not from a measure directly.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from stsim_core.base.ragged import Bools, Floats
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN
from stsim_core.measures.differences.difference import TextDifference
from stsim_core.measures.measure import Measure, Trace
from stsim_core.measures.pairs import Pairs
from stsim_core.text.language import NOT_ENGLISH, refused, require_english
from stsim_core.text.passage import only_stop_words, read

STOP_WORDS_KEPT = "compared with the stop words kept"


def scores_of(pairs: Pairs, measure: Measure) -> Floats:
    """A score for each pair, or NaN where a text is not English and the measure needs that."""
    scores = np.full(len(pairs), np.nan)
    readable, kept = ~_foreign(pairs, measure).any(axis=1), _stopped(pairs, measure).any(axis=1)
    for keeping in (False, True):
        if len(rows := np.flatnonzero(readable & (kept == keeping))):
            scores[rows] = measure.score(pairs.part(rows.tolist(), keeping), measure.variant)
    scores[readable & _wordless(pairs, measure).any(axis=1)] = 0
    return scores


def as_compared(pair: Pairs, measure: Measure) -> Pairs:
    """One pair with the settings under which this measure compares it, or `NotEnglish`."""
    for number in np.flatnonzero(_foreign(pair, measure)).tolist():
        require_english(pair.texts[number], pair.settings, f"Text {number + 1}")
    return pair.part([0], bool(_stopped(pair, measure).any()))


def score_of(pair: Pairs, measure: Measure) -> float:
    """One pair's score, or `NotEnglish`."""
    as_compared(pair, measure)
    return float(scores_of(pair, measure)[0])


def trace_of(pair: Pairs, measure: Measure) -> Trace:
    """The working behind `score_of`, with the pair's note and what differs between its texts."""
    trace = measure.explain(as_compared(pair, measure), measure.variant)
    score = 0.0 if _wordless(pair, measure).any() else trace.score
    (note,) = notes_of(pair, measure, [score])
    note = "; ".join(filter(None, [note, trace.note]))
    return replace(trace, score=score, note=note, differences=differences_of(pair))


def differences_of(pair: Pairs) -> tuple[TextDifference, ...]:
    """None are looked for in another language than English."""
    from stsim_core.measures.differences.finding import findings_of  # slow to import

    if pair.settings.language != "english" or any(refused(pair.texts, pair.settings)):
        return ()
    return findings_of(pair)[0].differences


def notes_of(pairs: Pairs, measure: Measure, scores: ArrayLike) -> list[str]:
    """For each pair, why it has no score, or 0, or was compared in another way; mostly ""."""
    foreign, wordless = _foreign(pairs, measure), _wordless(pairs, measure)
    stopped, zero = _stopped(pairs, measure), np.asarray(scores) == 0

    def note(row: int) -> str:
        if foreign[row].any():
            return NOT_ENGLISH
        if wordless[row].any():
            return f"text {wordless[row].argmax() + 1} has no words"
        if stopped[row].any():
            return f"{STOP_WORDS_KEPT}, as text {stopped[row].argmax() + 1} has no other words"
        return _why_zero(pairs, measure, row) if zero[row] else ""

    return list(map(note, range(len(pairs))))


def special_texts(pairs: Pairs, measure: Measure) -> Bools:
    """For each text: whether the measure finds it not English, wordless, or all stop words."""
    return np.c_[*(test(pairs, measure).ravel() for test in (_foreign, _wordless, _stopped))]


def _why_zero(pairs: Pairs, measure: Measure, row: int) -> str:
    if measure.own:
        return ""
    if not (measure.any_language or measure.needs_model):
        for number, text in enumerate(pairs.texts[2 * row : 2 * row + 2], 1):
            passage = read(text, _settings(pairs, measure))
            if not passage.content:
                return f"every content word of text {number} is switched off"
            if not passage.targets:
                return f"WordNet knows no content word of text {number}"
    return "a score of 0 means that the measure found nothing in common"


def _settings(pairs: Pairs, measure: Measure) -> Settings:
    return pairs.settings.or_else(pairs.method.defaults) if measure.uses_senses else pairs.settings


# Each of these gives a row for each pair, and a column for each of its texts.


def _foreign(pairs: Pairs, measure: Measure) -> Bools:
    if measure.any_language:
        return np.zeros((len(pairs), 2), bool)
    return pairs.remember("foreign", lambda: _paired(refused(pairs.texts, pairs.settings)))


def _wordless(pairs: Pairs, measure: Measure) -> Bools:
    if measure.baseline or measure.own:
        return np.zeros((len(pairs), 2), bool)
    return pairs.remember("wordless", lambda: _paired([not TOKEN.search(t) for t in pairs.texts]))


def _stopped(pairs: Pairs, measure: Measure) -> Bools:
    settings = _settings(pairs, measure)
    other_language = measure.any_language and settings.language != "english"
    if measure.baseline or measure.own or other_language:
        return np.zeros((len(pairs), 2), bool)
    return pairs.remember(
        ("stopped", settings), lambda: _paired(only_stop_words(pairs.texts, settings))
    )


def _paired(flags: list[bool]) -> Bools:
    return np.array(flags, bool).reshape(-1, 2)
