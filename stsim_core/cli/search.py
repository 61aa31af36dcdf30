"""stsim search FILE QUERY..."""

import argparse
import sys

from stsim_core.base.limits import check_text
from stsim_core.cli.collection_options import add_collection_arguments, count, studies_from
from stsim_core.cli.files import print_notes
from stsim_core.collections.collection_csv import search_csv
from stsim_core.text.language import require_english


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_collection_arguments(parser)
    parser.add_argument("queries", nargs="+", metavar="QUERY", help="a text to look for")
    parser.add_argument("-k", "--k", type=count, default=5, help="texts for each query (5)")
    parser.epilog = "--measure and --method may repeat, for a list under each."


def run(arguments: argparse.Namespace) -> None:
    queries = tuple(dict.fromkeys(check_text(query, "A query") for query in arguments.queries))
    studies = studies_from(arguments)
    if not any(study.scorer.measure.any_language for study in studies):
        for query in queries:
            require_english(query, studies[0].settings, "A query")
    sys.stdout.write(search_csv(studies, queries, arguments.k)())
    print_notes(filter(None, (study.shortlisting(len(queries), arguments.k) for study in studies)))
