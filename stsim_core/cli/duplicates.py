"""stsim duplicates FILE"""

import argparse
import sys

from stsim_core.cli.collection_options import add_collection_arguments, report, study_from
from stsim_core.collections.collection_csv import duplicates_csv
from stsim_core.collections.collection_study import THRESHOLD
from stsim_core.corpora.table import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_collection_arguments(parser)
    lowest = f"the lowest score that joins two texts ({THRESHOLD})"
    parser.add_argument("--threshold", type=float, default=THRESHOLD, help=lowest)


def run(arguments: argparse.Namespace) -> None:
    study = study_from(arguments)
    groups = study.duplicate_groups(arguments.threshold)
    sys.stdout.write(duplicates_csv(study, arguments.threshold)())
    texts = counted(int((groups >= 0).sum()), "text")
    report(study, f"{texts} in {counted(int(groups.max()) + 1, 'group')} of duplicates")
