"""What `score` and `evaluate` share: which pairs to read, and how to score them."""

from __future__ import annotations

import argparse
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from stsim_core.base.errors import StsimError
from stsim_core.cli.files import add_layout_arguments, file_or_input, layout_from, print_notes
from stsim_core.cli.options import progress_bar, settings_from
from stsim_core.corpora.pair_rows import read_pairs
from stsim_core.corpora.pair_sets import PAIR_SETS, load_pairs
from stsim_core.evaluation.printed import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, Scores, System, score_systems, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS

if TYPE_CHECKING:
    import pandas as pd


def add_pair_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--measure",
        action="append",
        help="may repeat; NAME or NAME:VARIANT; the paper's six by default "
        f"({', '.join(MEASURES.rows)})",
    )
    parser.add_argument(
        "--method",
        action="append",
        help=f"sense method; may repeat; first-sense is without WSI ({', '.join(METHODS.rows)})",
    )
    parser.add_argument("--split", help="of msrp (test, train, all) or stsb (test, dev, train)")
    add_file_arguments(parser)


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    file = parser.add_argument_group("reading a file (worked out unless given)")
    for name in ("text1", "text2"):
        file.add_argument(f"--{name}", metavar="COLUMN", help="a name, or a position from 1")
    file.add_argument("--label", metavar="COLUMN", default=True, help="the same")
    file.add_argument("--no-label", dest="label", action="store_false", help="ignore any labels")
    add_layout_arguments(file)


def pairs_from(arguments: argparse.Namespace) -> pd.DataFrame:
    if arguments.source in PAIR_SETS:
        return load_pairs(arguments.source, arguments.split)
    if arguments.split:
        raise StsimError("--split is for the corpora msrp and stsb, not for a file.")
    return pairs_from_file(arguments)


def pairs_from_file(arguments: argparse.Namespace) -> pd.DataFrame:
    """From the file that `arguments.source` names, or standard input for "-"."""
    source = file_or_input(arguments.source, arguments)
    columns = {name: getattr(arguments, name) for name in ("text1", "text2", "label")}
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", UserWarning)
        pairs = read_pairs(source, **columns, **layout_from(arguments))
    print_notes(note.message for note in notes)
    return pairs


def systems_from(arguments: argparse.Namespace) -> list[System]:
    return systems(arguments.measure or WORD_MEASURES, arguments.method or [WITH_WSI])


def score(pairs: pd.DataFrame, wanted: Sequence[System], arguments: argparse.Namespace) -> Scores:
    with progress_bar("Scoring") as report:
        return score_systems(pairs, wanted, settings_from(arguments), report)
