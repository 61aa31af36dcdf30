"""stsim cluster FILE"""

import argparse
import sys

from stsim_core.cli.collection_options import (
    add_collection_arguments,
    count,
    report,
    studies_from,
    study_from,
)
from stsim_core.cli.files import print_notes
from stsim_core.collections.agreement import agreement, agreement_table, usual_measures
from stsim_core.collections.collection_csv import clusters_csv
from stsim_core.corpora.table import counted
from stsim_core.evaluation.systems import WITH_WSI, WITHOUT_WSI
from stsim_core.senses.all_methods import METHODS
from stsim_core.views.tables import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_collection_arguments(parser)
    parser.add_argument("--clusters", type=count, help="how many (found unless given)")
    parser.add_argument(
        "--evaluate",
        action="store_true",
        help="print how well each measure finds the labels' groups, with and without WSI; "
        "--measure and --method may then repeat",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.evaluate:
        _evaluate(arguments)
        return
    study = study_from(arguments)
    sys.stdout.write(clusters_csv(study, arguments.clusters)())
    found = counted(len(study.clusters(arguments.clusters).typical), "cluster")
    if len(study.collection.groups[0]) > 1:
        nmi, rand, nearest = (100 * figure for figure in agreement(study, arguments.clusters))
        found += f". Against the labels: NMI {nmi:.1f}, adjusted Rand {rand:.1f}"
        found += f", and {nearest:.1f}% have a nearest text with the same label"
    report(study, found)


def _evaluate(arguments: argparse.Namespace) -> None:
    arguments.measure = arguments.measure or usual_measures()
    arguments.method = [*(arguments.method or [WITH_WSI, *METHODS.own()]), WITHOUT_WSI]
    table, notes = agreement_table(studies_from(arguments), arguments.clusters)
    print(as_text(table))
    print_notes(notes)
