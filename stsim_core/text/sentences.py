"""Running text as sentences, with hard-wrapped lines rejoined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stsim_core.base.ragged import Ints
from stsim_core.base.tokens import Span
from stsim_core.text.multiwords import entries_of
from stsim_core.text.stop_words import is_function_word
from stsim_core.text.words import look_up

LONGEST = 600  # characters: a longer sentence is cut where it pauses
_WIDEST = 80  # lines are seldom wrapped at more
_LINE = re.compile(r"\S(?:[^\n\r\f\v\x85\u2028\u2029]*\S)?")
_BLANK_LINE = re.compile(r"\n\s*\n|\r[ \t]*\r|[\f\u2029]")
_ITEM = re.compile(r"(?:[-*•‣◦–]|#+|\d{1,2}[.)]|[a-z]\))\s")
_PAUSES = [re.compile(rf"{mark}\s") for mark in (r"[.!?]\W?", "[;:]", ",", "")]
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class PlacedSentence:
    text: str  # on one line, with its broken words mended
    places: Ints  # by character: its offset in the document
    paragraph: int  # from 0; a heading and a list's item are paragraphs too

    def in_document(self, start: int, end: int) -> Span:
        return int(self.places[start]), int(self.places[end - 1]) + 1


def split_sentences(document: str) -> list[PlacedSentence]:
    r"""The sentences in order. Only white space and the hyphens of broken words are left out.

    >>> [each.text for each in split_sentences("Dr. Lee saw the govern-\nment\nfall. She left.")]
    ['Dr. Lee saw the government fall.', 'She left.']
    """
    from sentencex import get_sentence_boundaries

    found = []
    for number, runs in enumerate(_paragraphs(document)):
        text = re.sub(r"\s", " ", "".join(document[start:end] for start, end in runs))
        places = np.concatenate([np.arange(*run) for run in runs])
        bounds = get_sentence_boundaries("en", _SURROGATE.sub("?", text))
        starts = [each["start_index"] for each in bounds[1:]]
        if starts and _ITEM.fullmatch(text, 0, starts[0]):  # "1." is no sentence
            del starts[0]
        for bound in pairwise([0, *starts, len(text)]):
            for start, end in _short_enough(text, *bound):
                if line := _LINE.search(text, start, end):
                    found.append(PlacedSentence(line[0], places[slice(*line.span())], number))
    return found


def _paragraphs(document: str) -> Iterator[list[Span]]:
    """Each as the stretches of the document that make it up, when laid end to end."""
    lines = list(_LINE.finditer(document))
    runs: list[Span] = []
    for i, line in enumerate(lines):
        start, end = line.span()
        after = lines[i + 1] if i + 1 < len(lines) else None
        width = min(max(len(near[0]) for near in lines[max(i - 3, 0) : i + 4]), _WIDEST)
        if after and _runs_on(line[0], document[end : after.start()], after[0], width):
            runs.append((start, end + _joint(line[0], after[0])))
        else:
            yield [*runs, (start, end)]
            runs = []


def _runs_on(line: str, gap: str, after: str, width: int) -> bool:
    """Whether a line was only wrapped, and does not end a paragraph, a heading or an item."""
    last, first = line.rsplit(maxsplit=1)[-1], after.split(maxsplit=1)[0]
    unfinished = last[-1] in ",-\xad" or (last.islower() and is_function_word(last))
    if _ITEM.match(after) and not (unfinished and first[0].isdigit()):
        return False
    if _BLANK_LINE.search(gap):  # as at a page break, or in double spacing
        return first.islower() and (unfinished or (last[-1].isalnum() and len(line) > 0.7 * width))
    return unfinished or first[0].islower() or len(line) + len(first) > 0.7 * width


def _joint(line: str, after: str) -> int:
    """Characters to add at a line's end: 1 for a space, 0 after a hyphen, -1 to drop that too."""
    broken = re.search(r"([^\W\d_]+)[-‐\xad]$", line[-40:])
    rest = re.match(r"\w+", after)
    if not broken or not rest or rest[0] in ("and", "or"):  # as in "pre- and post-war"
        return 1
    if line[-1] == "\xad":
        return -1
    head, tail = broken[1], rest[0]
    if _is_word(head + tail):
        return -1
    compound = entries_of(f"{head}-{tail}") or _is_word(tail) or not tail.islower()
    return 0 if compound else -1


def _is_word(written: str) -> bool:
    word = look_up(written)
    return bool(word.entries) or is_function_word(word.form)


def _short_enough(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST:
        limit = start + LONGEST
        pauses = ([m.end() for m in p.finditer(text, start + LONGEST // 4, limit)] for p in _PAUSES)
        cut = next(filter(None, pauses), [limit])[-1]
        yield start, cut
        start = cut
    yield start, end
