"""Sense data from a table: a text, a word in it and, if known, the word's right sense."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import MAX_TEXT_CHARACTERS, check_text
from stsim_core.base.settings import Settings
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.table import Column, Table, name_key, on_lines, quote
from stsim_core.lexicon import wordnet
from stsim_core.text.multiwords import entries_of
from stsim_core.text.passage import Span, read
from stsim_core.text.words import look_up

TEXT_NAMES = ("text", "sentence", "context", "passage", "example", "usage")
WORD_NAMES = ("word", "targetword", "target", "ambiguousword", "token", "lemma", "term")
SENSE_NAMES = ("sense", "rightsense", "correctsense", "goldsense", "synset", "sensekey", "gold")
SENSE_NAMES_TOO = ("key", "expected", "answer", "label")
KNOWN_NAMES = frozenset({*TEXT_NAMES, *WORD_NAMES, *SENSE_NAMES, *SENSE_NAMES_TOO, "start", "id"})

_SENSE = re.compile(r"[^\s,;|(\[]+?(?:\.[nvasr]\.\d+|%[1-5]:[^\s,;|'\")\]]+)", re.IGNORECASE)
_NO_LABEL = {"", "na", "nan", "null", "none", "unknown"}
_SAMPLE_ROWS = 60


@dataclass(frozen=True)
class SenseColumns:
    """Indices into a table's columns."""

    text: int
    word: int
    sense: int | None
    doubt: str = ""  # why this is only a guess, if it is


@dataclass(frozen=True, eq=False, kw_only=True)
class SenseRows(SenseCorpus):
    """Keeps its table, so that results can be written back in the same form."""

    table: Table
    columns: SenseColumns
    rows: tuple[int, ...]  # by instance: its row in the table


def holds_senses(table: Table) -> bool:
    """Whether this is sense data, and not pairs of texts."""
    named = table.find(TEXT_NAMES) is not None and table.find(WORD_NAMES[:2]) is not None
    return named or bool(_sense_like(table, range(len(table.names))))


def choose_columns(
    table: Table,
    text: Column | None = None,
    word: Column | None = None,
    sense: Column | None = None,
) -> SenseColumns:
    """The columns that were asked for, and the likeliest for the rest."""
    if len(table.names) < 2:
        raise StsimError(
            "Found only one column. Put a text and a word from it in each row, with a tab, comma "
            "or semicolon between them."
        )
    given = [None if column is None else table.position(column) for column in (text, word, sense)]
    free, doubts = [i for i in range(len(table.names)) if i not in given], []

    def pick(asked: int | None, names: Iterable[str], likely: list[int], role: str) -> int | None:
        """By name, and else by content."""
        if asked is not None:
            return asked
        named = [i for name in names for i in free if name_key(table.names[i]) == name]
        if not named and len(likely) > 1:
            doubts.append(f"Any of {table.listed(likely)} could be {role}.")
        found = next(iter([i for i in named if i in likely] or named or likely), None)
        if found is not None:
            free.remove(found)
        return found

    # A downloaded file also has each method's choices, which are no labels.
    labels = [i for i in _sense_like(table, free) if f"{table.names[i]} margin" not in table.names]
    names = SENSE_NAMES + tuple(n for n in SENSE_NAMES_TOO if table.find([n]) in labels)
    gold = pick(given[2], names if len(free) > given[:2].count(None) else (), labels, "the sense")
    longest = sorted(free, key=lambda i: -sum(len(c.split()) for c in table.columns[i][:500]))
    texts = pick(given[0], TEXT_NAMES, longest[:1], "the text")
    if texts is None or (not free and given[1] is None):
        raise StsimError(f"A column of texts and one of words are needed: {table.listed()}.")
    inside = [i for i in free if _mostly(table, i, _occurs, texts)]
    words = pick(given[1], WORD_NAMES, inside, "the word")
    if words is None:
        doubts.append(f"No column holds words that stand in {table.listed([texts])}.")
    return SenseColumns(texts, free[0] if words is None else words, gold, " ".join(doubts))


def to_corpus(table: Table, columns: SenseColumns, name: str = "") -> SenseRows:
    """The instances, with a note on every row that was skipped or is in doubt."""
    wn, instances, rows = wordnet(), [], []
    remarks: dict[str, list[int]] = defaultdict(list)
    starts = table.find(["start"])
    for row, line in enumerate(table.lines):
        text, word = table.columns[columns.text][row], table.columns[columns.word][row]
        offset = "" if starts is None else table.columns[starts][row]
        spans = _spans(check_text(text, f"The text on line {line}"), word, offset)
        if not spans:
            remarks["Skipped {}: the word is missing, or is not in the text."].append(line)
            continue
        if len(spans) > 1:
            remarks[
                "The word occurs more than once on {}, and the first was taken. A column named "
                "start can give its place, in characters from 0."
            ].append(line)
        cell = "" if columns.sense is None else table.columns[columns.sense][row]
        gold = _senses(cell)
        if columns.sense is not None and not gold:
            blank = name_key(cell) in _NO_LABEL
            what = "No sense is given" if blank else "WordNet 3.0 has no such sense as that"
            remarks[what + " on {}; such a word gets a sense but is not evaluated."].append(line)
        (start, end), pos = spans[0], int(wn.pos[gold[0]]) if gold else None
        phrase = wn.lemmas.candidates(entries_of(text[start:end])) or None
        own = phrase or look_up(text[start:end]).candidates
        if gold and not set(gold) & set(own):
            remarks["The right sense is not one of the word's senses on {}."].append(line)
        instances.append(
            Instance(f"line {line}", text, start, end, word.lower(), gold, phrase, pos)
        )
        rows.append(row)
    if not instances:
        raise StsimError(
            f"No row's word is in its text: line {table.lines[0]} has the word "
            f"{quote(table.columns[columns.word][0])}. Check which columns hold them."
        )
    notes = (*table.notes, *(remark.format(on_lines(at)) for remark, at in remarks.items()))
    return SenseRows(name, tuple(instances), notes, table=table, columns=columns, rows=tuple(rows))


def _spans(text: str, word: str, offset: str) -> list[Span]:
    """Just the occurrence that begins at the offset, if one does."""
    start = int(offset) if offset.isdecimal() and len(offset) < 9 else None
    if word and start is not None and text.startswith(word, start):
        return [(start, start + len(word))]
    spans = _occurrences(text, word)
    return [span for span in spans if span[0] == start] or spans


def _occurrences(text: str, word: str) -> list[Span]:
    """Where the word stands as written, or else in an inflected form."""
    passage, lemmas = read(text), wordnet().lemmas
    with suppress(StsimError):
        return passage.locate(word)
    lemma = lemmas.ids.get("_".join(word.lower().split()))
    if lemma is not None and "_" in lemmas.names[lemma]:
        passage = read(text, Settings(multiwords=True))
    pairs = zip(passage.spans, passage.words, strict=True)
    return [span for span, known in pairs if any(entry // 4 == lemma for entry in known.entries)]


def _senses(cell: str) -> tuple[int, ...]:
    """One or more names or keys; none if any of them is unknown."""
    wn = wordnet()
    with suppress(StsimError):
        return (wn.sense(cell),)
    with suppress(StsimError):
        return tuple(wn.sense(name.strip("'\"")) for name in _SENSE.findall(cell))
    return ()


def _occurs(word: str, text: str) -> bool:
    short = len(word.split()) <= 4 and len(text) <= MAX_TEXT_CHARACTERS
    return short and not word.isdecimal() and bool(_occurrences(text, word))


def _sense_like(table: Table, among: Iterable[int]) -> list[int]:
    def is_sense(cell: str) -> bool:
        return len(cell) < 500 and ("." in cell or "%" in cell) and bool(_senses(cell))

    return [i for i in among if _mostly(table, i, is_sense)]


def _mostly(table: Table, column: int, test: Callable[..., bool], *others: int) -> bool:
    """Whether most of a sample of the column's filled cells pass, with their row's `others`."""
    rows = [row for row, cell in enumerate(table.columns[column]) if cell]
    rows = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    passed = sum(test(*(table.columns[i][row] for i in (column, *others))) for row in rows)
    return 2 * passed >= len(rows) > 0
