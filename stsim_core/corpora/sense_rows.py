"""Sense data from a table: a text, a word in it and, if known, the word's right sense."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from string import punctuation
from typing import Any

from stsim_core.base.cache import cached_property
from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.corpora import twa
from stsim_core.corpora.data_file import asked_columns
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.item_columns import ItemColumns
from stsim_core.corpora.label_values import MISSING
from stsim_core.corpora.pair_rows import named_texts
from stsim_core.corpora.stamps import free_name, last_stamp
from stsim_core.corpora.table import Column, Table, name_key, on_lines, quote
from stsim_core.corpora.word_places import (
    COUNTED_AS,
    POSITION_NAMES,
    find_places,
    holds_numbers,
    sample_rows,
    span_at,
    spans_of,
    whole_number,
)
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.lemmas import pos_of
from stsim_core.text.multiwords import entries_of
from stsim_core.text.words import look_up

TEXT_NAMES = ("text", "sentence", "context", "passage", "example", "usage")
WORD_NAMES = ("word", "targetword", "target", "ambiguousword", "token", "lemma", "term")
SENSE_NAMES = ("sense", "rightsense", "correctsense", "goldsense", "synset", "sensekey", "gold")
SENSE_NAMES_TOO = ("key", "expected", "answer", "label")
_FIRST_TEXTS = tuple(name + "1" for name in TEXT_NAMES)  # of two in a row, as WiC has
KNOWN_NAMES = frozenset(
    {*TEXT_NAMES, *WORD_NAMES, *SENSE_NAMES, *SENSE_NAMES_TOO, "start", "position", "id"}
    | {name + side for name in TEXT_NAMES for side in "12"}
)

_NO_LABEL = MISSING | {"unknown", "u"}
# WordNet's letters, and the Universal and Penn tags.
_POS = re.compile(r"(n|noun|nn\w*)|(v|verb|vb\w*)|([asj]|adj\w*|jj\w*)|(r|adv\w*|rb\w*)", re.I)
_EXTRAS = ("id", "end", "lemma", "pos", "candidates", "document")
_ALL_WORDS_ID = re.compile(r"(.*d\d+)\.s\d+\.t\d+")  # its document, sentence and token
_TWO_POSITIONS = re.compile(r"\d+-\d+")
_NOT_EVALUATED = "; such a word gets a sense but is not evaluated."
_MISPLACED = "The word is not at the place given on {}; the nearest was taken."
_REPEATED = (
    "The word occurs more than once on {}, and the first was taken. A column named start can give "
    "its place, in characters from 0."
)


@dataclass(frozen=True)
class SenseColumns:
    """Indices into a table's columns."""

    text: int
    word: int  # of the words, or of their positions or offsets
    sense: int | None
    doubt: str = ""  # why this is only a guess, if it is
    both: bool = True  # also read a second text that goes with `text`
    predicted: tuple[int, ...] = ()  # other systems' senses


@dataclass(frozen=True, eq=False, kw_only=True)
class SenseRows(SenseCorpus):
    """Keeps its table, so that results can be written back in the same form."""

    table: Table
    columns: SenseColumns
    rows: tuple[int, ...]  # by instance: its row in the table
    took: str  # which columns were read, for the user

    @cached_property
    def item_columns(self) -> ItemColumns:
        at = self.columns
        return ItemColumns(self.table, self.rows, (at.text, at.word), at.sense, at.predicted)


def holds_senses(table: Table) -> bool:
    """Whether this is sense data, and not pairs of texts."""
    every = range(len(table.names))
    named = table.find(TEXT_NAMES) is not None and table.find(WORD_NAMES[:2]) is not None
    if named or _sense_like(table, every):
        return True
    numbers = [i for i in every if holds_numbers(table.columns[i])]
    if named_texts(table) or not 0 < len(numbers) < len(every):
        return False
    columns = choose_columns(table)
    if columns.word in numbers:
        return len(numbers) == len(every) - 1
    return not columns.doubt and find_places(table, columns.text, columns.word) is not None


def choose_columns(
    table: Table,
    text: Column | None = None,
    word: Column | None = None,
    sense: Column | None = None,
    predicted: tuple[int, ...] = (),
) -> SenseColumns:
    """The columns that were asked for, or that a download names, and the likeliest for the rest."""
    asked = {"text": text, "word": word, "sense": sense}
    given = asked_columns(table, asked, "a text and a word from it")
    free, doubts = [i for i in range(len(table.names)) if i not in (*given, *predicted)], []

    def pick(at: int | None, names: Iterable[str], likely: list[int], role: str) -> int | None:
        """By name, and else by content."""
        if at is not None:
            return at
        named = [i for name in names for i in free if name_key(table.names[i]) == name]
        found = [i for i in named if i in likely] or named or likely
        if len(found) > 1 and (not named or (role == "the sense" and found[1] in likely)):
            doubts.append(f"Any of {table.listed(found)} could be {role}.")
        if found:
            free.remove(found[0])
        return next(iter(found), None)

    labels = _sense_like(table, free)
    names = (*SENSE_NAMES, "sense1", *(n for n in SENSE_NAMES_TOO if table.find([n]) in labels))
    gold = pick(given[2], names if len(free) > given[:2].count(None) else (), labels, "the sense")
    longest = sorted(free, key=lambda i: -sum(len(c.split()) for c in table.columns[i][:500]))
    if len(longest) > 1 and _two_positions(table) is not None:
        longest = sorted(longest[:2])
    texts = pick(given[0], TEXT_NAMES + _FIRST_TEXTS, longest[:1], "the text")
    if texts is None or (not free and given[1] is None):
        raise StsimError(f"A column of texts and one of words are needed: {table.listed()}.")
    numbers = [i for i in free if holds_numbers(table.columns[i])]
    inside = [i for i in free if i not in numbers and _mostly(table, i, _occurs, texts)]
    words = pick(given[1], (*WORD_NAMES, "word1"), inside, "the word")
    if words is None:
        places = [name + side for name in (*COUNTED_AS, *POSITION_NAMES) for side in ("", "1")]
        numbers = [i for i in numbers if not _counts_rows(table, i, places)]
        free = [i for i in free if i in numbers] or free
        words = pick(None, places, numbers, "the word's position") if numbers else None
    if words is None:
        doubts.append(f"No column holds words that stand in {table.listed([texts])}.")
    both = given[0] is None and not last_stamp(table)
    words = free[0] if words is None else words
    return SenseColumns(texts, words, gold, " ".join(doubts), both, predicted)


def to_corpus(table: Table, columns: SenseColumns, name: str = "") -> SenseRows:
    """The instances, with a note on every row that was skipped or is in doubt."""
    table, columns, second = _one_text_a_row(table, columns)
    table = _indented(table, columns.text)
    places = find_places(table, columns.text, columns.word)
    by_place = places is not None and places.column == columns.word
    extras = {key: table.find([key]) for key in _EXTRAS}
    at = extras | {"text": columns.text, "word": columns.word, "sense": columns.sense}
    at["place"] = places.column if places else None
    cells = [[""] * len(table) if i is None else table.columns[i] for i in at.values()]
    numbering, doubt = None, ""
    if columns.sense is not None:
        numbering, doubt = _numbering(table.columns[columns.sense])
    senses_of = cache(partial(_senses_of, numbering))  # a corpus repeats its words
    found: dict[int, Instance] = {}
    remarks: dict[str, list[int]] = defaultdict(list)
    for row, (line, *values) in enumerate(zip(table.lines, *cells, strict=True)):
        cell = dict(zip(at, values, strict=True))
        text = check_text(cell["text"], f"The text on line {line}")
        offset = places.offset(text, cell["place"]) if places else None
        if by_place:
            spans = span_at(text, offset, whole_number(cell["end"]))
        else:
            spans = spans_of(text, cell["word"], offset)
        if not spans:
            remarks["Skipped {}: the word is missing, or is not in the text."].append(line)
            continue
        start, end = spans[0]
        if offset is None:
            if len(spans) > 1:
                remarks[_REPEATED].append(line)
        elif (by_place and (start < offset or text[offset].isspace())) or (
            len(spans) > 1 and abs(start - offset) > end - start
        ):
            remarks[_MISPLACED].append(line)
        word = text[start:end]
        if not by_place and word.lower() != cell["word"].lower():  # a lemma, or typed with marks
            word = unicodedata.normalize("NFKC", cell["word"]).strip(punctuation)
        known_as = cell["id"] if cell["id"][:1].isalpha() else f"line {line}"
        word, labels = cell["lemma"] or word.lower(), (cell["sense"], cell["candidates"])
        gold, limit, pos, problems = senses_of(word, text[start:end], cell["pos"], *labels)
        indent = len(text) - len(text.lstrip())
        trimmed = text[indent:], start - indent, end - indent
        document = cell["document"] or "".join(_ALL_WORDS_ID.findall(known_as))
        found[row] = Instance(known_as, *trimmed, word, gold, limit or None, pos, document)
        for problem in problems:
            remarks[problem].append(line)
    if not found:
        raise StsimError(
            f"No row's word is in its text: line {table.lines[0]} has the word "
            f"{quote(table.columns[columns.word][0])}. Check which columns hold them."
        )

    roles = {"text": "the text" + second, "word": "the word", "pos": "the part of speech"}
    roles |= {"place": f"the word's place (in {places.unit})"} if places else {}
    roles |= {"candidates": "the candidates", "sense": "the right sense"}
    used = {index: role for key, role in roles.items() if (index := at[key]) is not None}
    took = ", ".join(f"{table.listed([index])} as {role}" for index, role in used.items())
    instances = tuple(found.values())
    notes = [remark.format(on_lines(lines)) for remark, lines in remarks.items()]
    return SenseRows(
        name,
        instances,
        (*table.notes, *[doubt] * bool(doubt and not last_stamp(table)), *notes),
        tagged=extras["pos"] is not None or extras["candidates"] is not None,
        meanings=twa.meanings_in(instances),
        table=table,
        columns=columns,
        rows=tuple(found),
        took=f"Took {took}{', and no column as the right sense' * (columns.sense is None)}.",
    )


def _senses_of(
    numbering: Mapping[str, int] | None, word: str, written: str, tag: str, label: str, among: str
) -> tuple[tuple[int, ...], tuple[int, ...], int | None, list[str]]:
    """A row's right senses, candidates and part of speech, and remarks that have {} for the line.

    `numbering` holds the file's own reading of names with two senses; None if it has no labels.
    """
    wn, known = wordnet(), _POS.fullmatch(tag)
    pos = known.lastindex - 1 if known and known.lastindex else None
    gold, unknown = _senses(label, numbering or {})
    limit, stray = _senses(among, numbering or {})
    problems = ["WordNet 3.0 lacks a candidate given on {}; it was left out."] * stray
    if meaning := twa.meaning(word, label):
        (gold, limit), unknown = meaning, False
    if pos is not None and not limit:
        entry = wn.lemmas.entry(word, pos)
        own = [entry] if entry is not None else entries_of(written) or look_up(written).entries
        limit = wn.lemmas.candidates(e for e in own if pos_of(e) == pos)
        if not limit:
            problems.append("WordNet lacks the word in the part of speech given on {}.")
    limit = limit or wn.lemmas.candidates(entries_of(written))
    if unknown:
        what = "; the other senses count." if gold else _NOT_EVALUATED
        problems.append("WordNet 3.0 has no such sense as that on {}" + what)
    elif numbering is not None and not gold:
        problems.append("No sense is given on {}" + _NOT_EVALUATED)
    if gold and set(gold).isdisjoint(limit or look_up(written).candidates):
        problems.append("The right sense is not one of the word's senses on {}.")
    return gold, limit, int(wn.pos[gold[0]]) if gold and pos is None else pos, problems


def _indented(table: Table, text: int) -> Table:
    """With the texts' leading spaces back, which offsets count and a download must keep."""
    cells = zip(table.lines, table.columns[text], strict=True)
    texts = tuple(" " * table.indents.get((line, cell), 0) + cell for line, cell in cells)
    return replace(
        table, columns=(*table.columns[:text], texts, *table.columns[text + 1 :]), indents={}
    )


def _one_text_a_row(table: Table, columns: SenseColumns) -> tuple[Table, SenseColumns, str]:
    """A row with two texts becomes two rows, which gain columns for their own text and place.

    WiC comes with sentence1, start1, sentence2 and so on, or with no names and positions as "2-1".
    """
    names, cells = table.names, table.columns
    twins = {
        i: (name[:-1].rstrip(" _"), cells[i], cells[names.index(name[:-1] + "2")])
        for i, name in enumerate(names)
        if name.endswith("1") and name[:-1] + "2" in names and table.has_header
    }
    if (at := _two_positions(table)) is not None:
        parts = [cell.partition("-") for cell in cells[at]]
        twins[at] = "position", [part[0] for part in parts], [part[2] for part in parts]
        if columns.text + 1 < len(cells):
            twins.setdefault(
                columns.text, ("sentence", cells[columns.text], cells[columns.text + 1])
            )
    if not columns.both or columns.text not in twins:
        return table, columns, ""

    def by_turns(first: Sequence[Any], second: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(chain.from_iterable(zip(first, second, strict=True)))

    moved = {old: new for new, old in enumerate(twins, len(names))}
    doubled = replace(
        table,
        names=(*names, *(free_name(name, names) for name, _, _ in twins.values())),
        columns=(*(by_turns(c, c) for c in cells), *(by_turns(a, b) for _, a, b in twins.values())),
        lines=by_turns(table.lines, table.lines),
    )
    text, word = (moved.get(i, i) for i in (columns.text, columns.word))
    sense = None if columns.sense is None else moved.get(columns.sense, columns.sense)
    columns = SenseColumns(text, word, sense, predicted=columns.predicted)
    return doubled, columns, " (each of a row's two in turn)"


def _two_positions(table: Table) -> int | None:
    every = range(len(table.names))
    return next((i for i in every if all(map(_TWO_POSITIONS.fullmatch, table.columns[i]))), None)


def _counts_rows(table: Table, index: int, place_names: Sequence[str]) -> bool:
    column, key = table.columns[index], name_key(table.names[index])
    if key in place_names and key != "index":
        return False
    return len(column) > 2 and any(
        all(cell == str(n) for n, cell in enumerate(column, first)) for first in (0, 1)
    )


def _names(cell: str) -> list[str]:
    """The ids in a cell, which may hold a list, or senses as NLTK prints them."""
    bare = re.sub(r"Synset\((\S+?['\"])\)", r"\1", cell) if "(" in cell else cell
    return [name.strip("'\"") for name in re.findall(r"[^\s,;|\[\]]+", bare)]


def _senses(cell: str, numbering: Mapping[str, int] = {}) -> tuple[tuple[int, ...], bool]:
    """The senses that a cell names, and whether it holds something else in their place."""
    if not cell or (len(cell) < 9 and name_key(cell) in _NO_LABEL):
        return (), False
    found, unknown = [], False
    for name in _names(cell):
        try:
            found.append(numbering[name] if name in numbering else wordnet().sense(name))
        except StsimError:  # a word without a number is a remark
            unknown = unknown or any(map(str.isdecimal, name))
    return tuple(found), unknown or not found


def _numbering(cells: Iterable[str]) -> tuple[dict[str, int], str]:
    satellites = (cell for cell in cells if ".s." in cell.lower())
    return wordnet().ids.in_one_file(chain.from_iterable(map(_names, satellites)))


def senses_in_cells(cells: Sequence[str]) -> tuple[dict[str, tuple[tuple[int, ...], bool]], str]:
    """By distinct cell: its senses, and whether it holds something else. Then any doubt."""
    numbering, doubt = _numbering(cells)
    return {cell: _senses(cell, numbering) for cell in dict.fromkeys(cells)}, doubt


def is_sense(cell: str) -> bool:
    senses, unknown = _senses(cell[:500])
    return 2 * len(senses) >= len(cell[:500].split()) and bool(senses) and not unknown


def _occurs(word: str, text: str) -> bool:
    return len(word.split()) <= 4 and bool(spans_of(text, word))


def _sense_like(table: Table, among: Iterable[int]) -> list[int]:
    """Not the candidates, nor a method's choices in a download, which their margins follow."""
    after = (*table.names[1:], "")
    ours = {i for i in among if " margin" in after[i] or table.names[i] == "candidates"}
    return [i for i in among if i not in ours and _mostly(table, i, is_sense)]


def _mostly(table: Table, column: int, test: Callable[..., bool], *others: int) -> bool:
    """Whether most of a sample of the column's filled cells pass, with their row's `others`."""
    rows = sample_rows(table.columns[column])
    passed = sum(test(*(table.columns[i][row] for i in (column, *others))) for row in rows)
    return 2 * passed >= len(rows) > 0
