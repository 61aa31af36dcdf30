"""Traces as JSON, and vectors as CSV and LaTeX."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.engine.links import Link
from stsim_core.engine.union_set import Cell, Item, Vectors
from stsim_core.senses.result import WordResult
from stsim_core.views.table_files import latex_text
from stsim_core.views.vectors import number

# Properties that belong in a trace, beside the fields.
_DERIVED: dict[type, tuple[str, ...]] = {Item: ("sense",), Vectors: ("dot", "norms")}


def trace_json(trace: object) -> str:
    """Any result or trace. A single word's result includes the evidence for its candidates."""
    plain = _plain(trace)
    if isinstance(trace, WordResult):
        plain["trace"] = _plain(trace.trace)
    return json.dumps(plain, indent=1, ensure_ascii=False, allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, Settings):
        return value.spelled()
    if is_dataclass(value):
        names = [f.name for f in fields(value) if f.repr] + [*_DERIVED.get(type(value), ())]
        plain = {name: _plain(getattr(value, name)) for name in names}
        return plain | _path(value.link) if isinstance(value, Cell) else plain
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _path(link: Link | None) -> dict[str, Any]:
    return {"path": [step.sense for step in link.path], "reason": link.reason} if link else {}


def vectors_csv(trace: Vectors) -> str:
    def entry(cell: Cell) -> tuple[float, str]:
        return cell.value, cell.source.word if cell.source else ""

    rows = (
        (a.item.word, a.item.sense or "", *entry(a), *entry(b))
        for a, b in zip(trace.v1, trace.v2, strict=True)
    )
    return to_csv(("word", "sense", "V1", "V1 from", "V2", "V2 from"), rows)


def vectors_latex(trace: Vectors, senses: bool = False) -> str:
    def name(item: Item) -> str:
        return f"{item.word} ({item.sense})" if senses and item.sense else item.word

    rows = [
        rf"{latex_text(name(a.item))} & {number(a.value)} & {number(b.value)} \\"
        for a, b in zip(trace.v1, trace.v2, strict=True)
    ]
    head = [r"\begin{tabular}{lrr}", r"$U$ & $V_1$ & $V_2$ \\", r"\hline"]
    foot = [r"\hline", rf"\multicolumn{{3}}{{r}}{{$\cos(V_1, V_2) = {trace.cosine:.3f}$}} \\"]
    return "\n".join([*head, *rows, *foot, r"\end{tabular}", ""])
