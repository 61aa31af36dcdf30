"""Where a row's word stands in its text, given as a word, an offset or a token's position."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.base.settings import Settings
from stsim_core.base.tokens import TOKEN, Span
from stsim_core.corpora.table import Table, name_key
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import lemma_of
from stsim_core.text.passage import read
from stsim_core.text.stop_words import is_function_word
from stsim_core.text.words import look_up

OFFSET_NAMES = ("start", "offset", "begin", "charstart", "startchar")
POSITION_NAMES = ("position", "index", "tokenindex", "wordindex", "targetindex")
# Names that say how a column counts, with where its count of words starts.
COUNTED_AS = dict.fromkeys(OFFSET_NAMES) | {"positionfrom0": 0, "positionfrom1": 1}
_SAMPLE_ROWS = 60
_WHOLE = re.compile(r"(\d{1,8})([.,]0*)?")


@dataclass(frozen=True)
class Places:
    """A column of numbers that point into the texts."""

    column: int
    tokens_from: int | None  # where the count of space-separated tokens starts; None: characters

    @property
    def unit(self) -> str:
        return "characters from 0" if self.tokens_from is None else f"words from {self.tokens_from}"

    def offset(self, text: str, cell: str) -> int | None:
        place = whole_number(cell)
        if place is None or self.tokens_from is None:
            return place
        starts = [match.start() for match in re.finditer(r"\S+", text)]
        place -= self.tokens_from
        return starts[place] if 0 <= place < len(starts) else None


def whole_number(cell: str) -> int | None:
    """Also as 22.0, which is how pandas writes a column that has gaps."""
    found = _WHOLE.fullmatch(cell)
    return int(found[1]) if found else None


def sample_rows(column: Sequence[str]) -> list[int]:
    rows = [row for row, cell in enumerate(column) if cell]
    return rows[:: len(rows) // _SAMPLE_ROWS + 1]


def holds_numbers(column: Sequence[str]) -> bool:
    rows = sample_rows(column)
    return 2 * sum(whole_number(column[row]) is not None for row in rows) > len(rows)


def find_places(table: Table, text: int, word: int) -> Places | None:
    """The column and the way of counting that point at the word most often."""
    texts, words = table.columns[text], table.columns[word]
    if holds_numbers(words):
        return _without_words(table, text, word)
    if (start := table.find(OFFSET_NAMES)) is not None:  # usually exact, which saves trying others
        at = [(row, whole_number(table.columns[start][row])) for row in sample_rows(words)]
        if all(n is not None and texts[row].startswith(words[row], n) for row, n in at):
            return Places(start, None)

    def evidence(way: Places) -> tuple[float, bool]:
        cells, hits = table.columns[way.column], []
        for row in sample_rows(cells):
            at = way.offset(texts[row], cells[row])
            spans = spans_of(texts[row], words[row], at)
            hits.append(at is not None and any(0 <= start - at <= 1 for start, _ in spans))
        key = name_key(re.sub(r" \(\d+\)$", "", table.names[way.column]))
        named = key in (OFFSET_NAMES if way.tokens_from is None else POSITION_NAMES)
        # An offset that is a little out still tells occurrences apart.
        return max(sum(hits) / len(hits), 0.75 * (named and way.tokens_from is None)), named

    numbers = [i for i, column in enumerate(table.columns) if holds_numbers(column)]
    scores = {way: evidence(way) for way in (Places(i, u) for i in numbers for u in (None, 0, 1))}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] >= 0.75 else None


def _without_words(table: Table, text: int, column: int) -> Places:
    """With no word to check places against, the count that clearly points at content words."""
    if (key := name_key(table.names[column])) in COUNTED_AS:
        return Places(column, COUNTED_AS[key])
    texts, cells = table.columns[text], table.columns[column]
    rows = sample_rows(cells)
    ways = (Places(column, unit) for unit in (0, 1, None))
    at = {way: {row: way.offset(texts[row], cells[row]) for row in rows} for way in ways}
    hits = {way: {row for row in rows if _content_word(texts[row], at[way][row])} for way in at}
    best, *others = sorted(at, key=lambda way: -len(hits[way]))
    for way in others:
        if at[way] != at[best] and len(hits[best] - hits[way]) <= 3 * len(hits[way] - hits[best]):
            raise StsimError(
                f"The places in {table.listed([column])} may count {best.unit} or {way.unit}. "
                "Name that column 'position from 0' or 'position from 1' if it counts words, or "
                "'start' if characters, or add a column with the word."
            )
    return best


def _content_word(text: str, start: int | None) -> bool:
    if start is None or text[:start][-1:].isalnum():
        return False
    token = TOKEN.search(text[start:].partition(" ")[0])
    word = look_up(token[0]) if token else None
    return word is not None and bool(word.candidates) and not is_function_word(word.form)


def spans_of(text: str, word: str, offset: int | None = None) -> list[Span]:
    """Where the word stands as written, or else in an inflected form, nearest the offset first.

    An offset may be a little out, as cells lose invisible characters when they are read.
    """
    if word and offset is not None and text.startswith(word, offset):
        end = offset + len(word)
        if not (text[offset - 1 : offset].isalnum() or text[end : end + 1].isalnum()):
            return [(offset, end)]
    spans = _occurrences(text, word) if word and len(text) <= MAX_TEXT_CHARACTERS else []
    return spans if offset is None else sorted(spans, key=lambda span: abs(span[0] - offset))


def span_at(text: str, start: int | None, end: int | None) -> list[Span]:
    """The words from `start` to `end` if both are their edges, or else the one word at `start`."""
    if start is None:
        return []
    spans = [match.span() for match in TOKEN.finditer(text)]
    if end and start < end <= len(text) and start in dict(spans) and not text[end - 1].isspace():
        return [(start, end)]
    reach = start + len(text[start:].partition(" ")[0]) + 1
    return [span for span in spans if start < span[1] and span[0] <= reach][:1]


def _occurrences(text: str, word: str) -> list[Span]:
    passage, lemmas = read(text), wordnet().lemmas
    with suppress(StsimError):
        spans = passage.locate(word)
        if not word.isalnum():  # every one of a phrase, and with its marks: "U.S."
            exact = re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
            return [match.span() for match in exact] or spans
        return spans
    lemma = lemmas.ids.get("_".join(word.lower().split()))
    if lemma is not None and "_" in lemmas.ids.strings[lemma]:
        passage = read(text, Settings(multiwords=True))
    pairs = zip(passage.spans, passage.words, strict=True)
    return [span for span, known in pairs if any(lemma_of(e) == lemma for e in known.entries)]
