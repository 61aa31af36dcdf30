"""Results as pandas tables, for `to_frame`."""

from dataclasses import asdict, fields, is_dataclass
from typing import Any

import pandas as pd

from stsim_core.engine.links import Link
from stsim_core.engine.union_set import Cell, Vectors
from stsim_core.measures.measure import Trace, WordGrid
from stsim_core.measures.overlap import OverlapTrace
from stsim_core.senses.document import Document
from stsim_core.senses.result import Identification, WordResult

_OF_A_WORD = "text", "start", "end", "position", "form", "sense", "key"
_OF_THE_CHOICE = "margin", "tie", "fallback", "overridden"


def as_frame(result: Identification | Document | WordResult | Trace | Link) -> pd.DataFrame:
    match result:
        case Identification():
            return _words(result.words)
        case Document():
            return _words(result.words, "sentence", "doubtful")
        case WordResult():
            rows = [
                (each.sense, each.number, each.gloss, each.score, each.sense == result.sense)
                for each in result.candidates
            ]
            return pd.DataFrame(rows, columns=["sense", "number", "gloss", "score", "chosen"])
        case Trace():
            return _main_table(result)
        case Link():
            return pd.DataFrame(
                {"chain": side, **asdict(step), "shared": step.depth <= result.shared}
                for side, chain in (("a", result.chain_a), ("b", result.chain_b))
                for step in chain
            )


def _words(words: tuple[WordResult, ...], *more: str) -> pd.DataFrame:
    def row(word: WordResult) -> list[object]:
        chosen = word.chosen
        return [
            *(getattr(word, name) for name in _OF_A_WORD),
            chosen and chosen.gloss,
            chosen and chosen.score,
            len(word.candidates),
            word.reason and str(word.reason),
            *(getattr(word, name) for name in (*_OF_THE_CHOICE, *more)),
        ]

    names = [*_OF_A_WORD, "gloss", "score", "candidates", "reason", *_OF_THE_CHOICE, *more]
    return pd.DataFrame(list(map(row, words)), columns=names)


def _main_table(trace: Trace) -> pd.DataFrame:
    """The first of the family's own fields that makes a table, or else just the score."""
    if isinstance(trace, OverlapTrace):
        first, second = set(trace.first), set(trace.second)
        rows = [(t, t in first, t in second) for t in dict.fromkeys(trace.first + trace.second)]
        return pd.DataFrame(rows, columns=["term", "first", "second"])
    for each in fields(trace)[len(fields(Trace)) :]:
        match getattr(trace, each.name):
            case Vectors(v1=v1, v2=v2):
                both = zip(v1, v2, strict=True)
                entries = [(a.item.word, a.item.sense, *_entry(a), *_entry(b)) for a, b in both]
                names = ["word", "sense", "v1", "v1_from", "v2", "v2_from"]
                return pd.DataFrame(entries, columns=names)
            case WordGrid(down, across, values):
                return pd.DataFrame(values, list(down.words), list(across.words), copy=True)
            case dict(parts) if parts:
                return pd.DataFrame(parts.items(), columns=["part", "value"])
            case tuple(records) if records and is_dataclass(records[0]):
                return pd.DataFrame(map(_record, records))
    return pd.DataFrame({"score": [trace.score]})


def _entry(cell: Cell) -> tuple[float, str | None]:
    return cell.value, cell.source.word if cell.source else None


def _record(record: Any) -> dict[str, object]:
    """Its fields, and what it works out from them."""
    derived = (name for name, it in vars(type(record)).items() if isinstance(it, property))
    return asdict(record) | {name: getattr(record, name) for name in derived}
