"""stsim score FILE"""

import argparse
import sys

from stsim_core.cli.options import add_settings, settings_from
from stsim_core.cli.pair_options import add_pair_arguments, pairs_from, score, systems_from
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.evaluation.scores_csv import scores_csv


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE",
        help=f"CSV, TSV, xlsx or JSON Lines; - for standard input; or {', '.join(PAIR_SETS)}",
    )
    add_pair_arguments(parser)
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    wanted, settings = systems_from(arguments), settings_from(arguments)
    pairs = pairs_from(arguments)
    sys.stdout.write(scores_csv(pairs, score(pairs, wanted, arguments), settings))
