"""stsim score FILE"""

import argparse
import sys

import numpy as np

from stsim_core.cli.files import print_notes
from stsim_core.cli.options import add_settings, settings_from
from stsim_core.cli.pair_options import (
    add_pair_arguments,
    corpus_for,
    pairs_from,
    score,
    systems_from,
)
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.corpora.table import counted
from stsim_core.evaluation.scores_csv import scores_csv
from stsim_core.text.language import NOT_ENGLISH, OVERRULE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE",
        help=f"CSV, TSV, xlsx, Parquet or JSON; - for standard input; or {', '.join(PAIR_SETS)}",
    )
    parser.add_argument("--keys", metavar="FILE", help="a second file with a label for each row")
    add_pair_arguments(parser)
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    wanted, settings = systems_from(arguments), settings_from(arguments)
    pairs, read = pairs_from(arguments)
    scores = score(pairs, wanted, arguments)
    if blank := int(np.isnan(list(scores.values())).any(axis=0).sum()):
        print_notes([f"Left blank as {NOT_ENGLISH}: {counted(blank, 'pair')}. {OVERRULE}"])
    sys.stdout.write(scores_csv(pairs.frame(), scores, settings, corpus_for(arguments), read=read))
