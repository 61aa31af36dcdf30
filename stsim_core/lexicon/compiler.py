"""Princeton's text files -> the arrays. Runs once, when the package is built."""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from stsim_core.base.ragged import Floats, Ragged, starts_of
from stsim_core.base.tokens import TOKEN, is_negated, written_form
from stsim_core.lexicon.lemmas import Lemmas, entry_of, lemma_of
from stsim_core.lexicon.reader import IC_CORPORA, NO_SENSE, RELATIONS
from stsim_core.lexicon.routes import compile_routes
from stsim_core.lexicon.sense_ids import address
from stsim_core.lexicon.store import Stored, StringIndex, Strings, save

_FILES = ("noun", "verb", "adj", "adv")
_POS_OF = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3, "1": 0, "2": 1, "3": 2, "5": 2, "4": 3}

Address = tuple[int, int]  # part of speech, byte offset


@dataclass(frozen=True)
class _Synset:
    address: Address
    kind: str  # n, v, a, s (satellite adjective) or r
    category: int
    lemmas: list[str]
    pointers: list[tuple[str, Address]]
    definition: str
    examples: list[str]


def compile_lexicon(source: Path, ic_source: Path, smart: Sequence[str], folder: Path) -> None:
    synsets = list(_synsets(source))
    ids = {synset.address: sense for sense, synset in enumerate(synsets)}
    exceptions = [
        f"{pos} {line}"
        for pos, name in enumerate(_FILES)
        for line in _lines(source / f"{name}.exc")
    ]
    lemmas = _lemmas(source, ids, exceptions)
    first_sense = [lemmas.candidates(lemmas.analyses(name))[0] for name in lemmas.names]
    links = [
        list(dict.fromkeys((symbol, ids[to]) for symbol, to in synset.pointers))
        for synset in synsets
    ]
    hypernyms = [[to for symbol, to in row if symbol in ("@", "@i")] for row in links]
    symbols = list(RELATIONS)
    categories = [line.split()[1] for line in _lines(source / "lexnames")]
    arrays: dict[str, Stored] = {
        "pos": np.array([*(synset.address[0] for synset in synsets), 4], np.uint8),
        "addresses": np.array([address(*synset.address) for synset in synsets], np.int32),
        "names": Strings.of(_name(s, ids[s.address], lemmas, synsets) for s in synsets),
        "definitions": Strings.of(synset.definition for synset in synsets),
        "examples": Strings.of("\t".join(synset.examples) for synset in synsets),
        "synonyms": Strings.of(" ".join(synset.lemmas) for synset in synsets),
        "category": np.array([synset.category for synset in synsets], np.uint8),
        "category_names": Strings.of(categories),
        "links": Ragged.of([[to for _, to in row] for row in links]),
        "link_relation": np.array([symbols.index(s) for row in links for s, _ in row], np.uint8),
        "lemmas": lemmas.ids.strings,
        "lemma_slots": lemmas.ids.slots,
        "entry_senses": lemmas.senses,
        "exceptions": Strings.of(exceptions),
        "first_sense": np.array([*first_sense, NO_SENSE], np.int32),
        "smart": Strings.of(smart),
        **_sense_keys(source, ids, lemmas),
        **_gloss_words(synsets, lemmas, smart),
        **compile_routes(hypernyms),
        **{
            f"ic_{c}": _ic(ic_source / f"ic-{c}.dat", ids, Ragged.of(hypernyms)) for c in IC_CORPORA
        },
    }
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copyfile(source / "LICENSE", folder / "LICENSE.wordnet")
    shutil.copyfile(ic_source / "README", folder / "README.information-content")
    save(folder, arrays)


def _lines(path: Path) -> list[str]:
    """Without the licence, whose lines are indented."""
    return [line for line in path.read_text("utf-8").splitlines() if line[:1].strip()]


def _synsets(source: Path) -> Iterator[_Synset]:
    for pos, name in enumerate(_FILES):
        for line in _lines(source / f"data.{name}"):
            head, _, gloss = line.partition("|")
            offset, category, kind, size, *rest = head.split()
            end = 2 * int(size, 16)
            pointers = rest[end + 1 : end + 1 + 4 * int(rest[end])]
            yield _Synset(
                address=(pos, int(offset)),
                kind=kind,
                category=int(category),
                lemmas=[re.sub(r"\(\w+\)$", "", lemma) for lemma in rest[:end:2]],
                pointers=[
                    (pointers[i], (_POS_OF[pointers[i + 2]], int(pointers[i + 1])))
                    for i in range(0, len(pointers), 4)
                ],
                definition=re.sub(r'".*?"', "", gloss).strip().strip("; "),
                examples=re.findall(r'"([^"]*)"', gloss),
            )


def _lemmas(source: Path, ids: dict[Address, int], exceptions: list[str]) -> Lemmas:
    senses: dict[str, list[list[int]]] = defaultdict(lambda: [[], [], [], []])
    for pos, name in enumerate(_FILES):
        for line in _lines(source / f"index.{name}"):
            lemma, _, size, *rest = line.split()
            senses[lemma][pos] = [ids[pos, int(offset)] for offset in rest[-int(size) :]]
    names = sorted(senses)
    by_entry = Ragged.of([row for name in names for row in senses[name]])
    return Lemmas(StringIndex(Strings.of(names)), by_entry, exceptions)


def _name(synset: _Synset, sense: int, lemmas: Lemmas, synsets: list[_Synset]) -> str:
    """NLTK's name for the sense, such as bank.n.01."""
    lemma = synset.lemmas[0].lower()
    siblings = lemmas.senses[entry_of(lemmas.ids[lemma], synset.address[0])].tolist()
    if synset.kind == "s":  # satellites are numbered among themselves
        siblings = [sibling for sibling in siblings if synsets[sibling].kind == "s"]
    return f"{lemma}.{synset.kind}.{siblings.index(sense) + 1:02}"


def _sense_keys(source: Path, ids: dict[Address, int], lemmas: Lemmas) -> dict[str, Stored]:
    """The key and the SemCor count of each sense of each entry."""
    found = {}
    for line in _lines(source / "index.sense"):
        key, offset, _, seen = line.split()
        lemma, _, rest = key.partition("%")
        found[lemmas.ids[lemma], ids[_POS_OF[rest[0]], int(offset)]] = key, int(seen)
    owners = lemma_of(lemmas.senses.rows).tolist()
    rows = [found[pair] for pair in zip(owners, lemmas.senses.values.tolist(), strict=True)]
    return {
        "entry_keys": Strings.of(key for key, _ in rows),
        "entry_counts": np.array([seen for _, seen in rows], np.int32),
    }


def _gloss_words(synsets: list[_Synset], lemmas: Lemmas, smart: Sequence[str]) -> dict[str, Stored]:
    """The base forms in each definition, then in its examples. Stop words are only marked."""
    stop_ids = {word: number for number, word in enumerate(smart)}

    @cache
    def analyse(token: str) -> tuple[int, int] | None:
        form = written_form(token)
        entries = [] if is_negated(form) else lemmas.analyses(form)
        return (lemma_of(entries[0]), stop_ids.get(form, -1)) if entries else None

    rows = [
        [
            (*word, in_example)
            for in_example, text in enumerate([synset.definition, "; ".join(synset.examples)])
            for word in map(analyse, TOKEN.findall(text))
            if word
        ]
        for synset in synsets
    ]
    base, stop, in_example = np.array([word for row in rows for word in row], np.int32).T
    return {
        "gloss_words": Ragged(starts_of([len(row) for row in rows]), np.ascontiguousarray(base)),
        "gloss_stop": stop.astype(np.int16),
        "gloss_in_example": in_example.astype(bool),
    }


def _ic(path: Path, ids: dict[Address, int], hypernyms: Ragged) -> Floats:
    """-ln P(sense). A sense with no count counts as seen once; adjectives and adverbs get 0."""
    counts = np.ones(len(ids) + 1)
    totals = [0.0, 0.0, 1.0, 1.0, 1.0]
    for line in _lines(path)[1:]:
        place, seen, *root = line.split()
        pos = _POS_OF[place[-1]]
        counts[ids[pos, int(place[:-1])]] = float(seen) or 1
        totals[pos] += float(seen) if root else 0
    # The BNC file counts mortify.v.01 but not two senses above it, which would put Lin above 1.
    while (counts[hypernyms.values] < counts[hypernyms.rows]).any():
        np.maximum.at(counts, hypernyms.values, counts[hypernyms.rows])
    return np.log(np.array([*(totals[pos] for pos, _ in ids), 1.0]) / counts)
