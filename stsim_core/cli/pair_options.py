"""What `score` and `evaluate` share: which pairs to read, and how to score them."""

import argparse
from collections.abc import Sequence

from stsim_core.cli.files import add_layout_arguments, choices_from, print_note, source_from
from stsim_core.cli.options import progress_bar, settings_from
from stsim_core.corpora.datasets import pairs_in
from stsim_core.corpora.pair_rows import PairColumns, PairList
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.corpora.table import Table
from stsim_core.evaluation.printed import WORD_MEASURES
from stsim_core.evaluation.systems import WITH_WSI, Scores, System, score_systems, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import NAMED, benchmark_corpus
from stsim_core.measures.pairs import CorpusChoice
from stsim_core.senses.all_methods import METHODS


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
    parser.add_argument("--corpus", choices=NAMED, help="for idf (default: glosses; msrp's own)")
    add_file_arguments(parser)


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    file = parser.add_argument_group("reading a file (worked out unless given)")
    for name in ("text1", "text2"):
        file.add_argument(f"--{name}", metavar="COLUMN", help="a name, or a position from 1")
    file.add_argument("--label", metavar="COLUMN", default=True, help="the same")
    file.add_argument("--no-label", dest="label", action="store_false", help="ignore any labels")
    file.add_argument(
        "--yes", action="append", metavar="CLASS", help="a label that counts as yes; may repeat"
    )
    add_layout_arguments(file)


def pairs_from(arguments: argparse.Namespace) -> tuple[PairList, tuple[Table, PairColumns] | None]:
    """The pairs, and the file's table and columns if they are from a user's file."""
    pairs = pairs_in(source_from(arguments.source, arguments), choices_from(arguments), print_note)
    return pairs, None if arguments.source in PAIR_SETS else pairs.read


def systems_from(arguments: argparse.Namespace) -> list[System]:
    measures = arguments.measure or [*WORD_MEASURES, *MEASURES.own()]
    return systems(measures, arguments.method or [WITH_WSI])


def corpus_for(arguments: argparse.Namespace) -> CorpusChoice:
    """The corpus for idf that was asked for, or else the named set's own."""
    if arguments.corpus or arguments.source not in PAIR_SETS:
        return arguments.corpus
    return benchmark_corpus(arguments.source, arguments.split, settings_from(arguments))


def score(pairs: PairList, wanted: Sequence[System], arguments: argparse.Namespace) -> Scores:
    with progress_bar("Scoring") as report:
        return score_systems(pairs, wanted, settings_from(arguments), report, corpus_for(arguments))
