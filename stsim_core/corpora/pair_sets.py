"""The named sets of pairs: MSRP, STS-B and the built-in sample."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from stsim_core.base.errors import StsimError
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.pair_rows import KNOWN_NAMES, PairList, choose_columns, to_pair_list

if TYPE_CHECKING:
    import pandas as pd

SAMPLE_FILE = Path(__file__).with_name("sample_pairs.tsv")

_MSRP = {split: (f"msr_paraphrase_{split}.txt",) for split in ("test", "train")}


@dataclass(frozen=True)
class PairSet:
    title: str
    splits: Mapping[str, tuple[str, ...]]  # the files of each split; the first is the default
    has_kinds: bool = False  # each pair says what it tests


PAIR_SETS = {
    "msrp": PairSet("MSRP", {**_MSRP, "all": _MSRP["train"] + _MSRP["test"]}),
    "stsb": PairSet("STS-B", {s: (f"stsb-en-{s}.csv",) for s in ("test", "dev", "train")}),
    "sample": PairSet("Built-in sample (model-labelled)", {"all": (SAMPLE_FILE.name,)}, True),
}


def load_pairs(name: str, split: str | None = None) -> pd.DataFrame:
    """A split as `read_pairs` gives it: by default the test split, or all of the sample."""
    return load_pair_list(name, split).frame()


def load_pair_list(name: str, split: str | None = None) -> PairList:
    splits = PAIR_SETS[name].splits
    split = split or next(iter(splits))
    if split not in splits:
        raise StsimError(f"{name} has no split {split!r}. Choose from {', '.join(splits)}.")
    files = [CORPORA[name].read(f) if name in CORPORA else SAMPLE_FILE for f in splits[split]]
    tables = [open_data(file, KNOWN_NAMES, encoding="utf-8") for file in files]
    parts = [to_pair_list(table, choose_columns(table))[0] for table in tables]
    if len(parts) == 1:
        return parts[0]
    pairs = PairList(pair for part in parts for pair in part)
    pairs.labels = [label for part in parts for label in part.labels or ()]
    return pairs
