"""stsim download NAME"""

import argparse
import sys

from stsim_core import neural
from stsim_core.cli.options import progress_bar
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.fetching import download


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="+",
        choices=[*CORPORA, *neural.MODELS],
        metavar="NAME",
        help=f"a corpus ({', '.join(CORPORA)}), or a model ({', '.join(neural.MODELS)})",
    )
    parser.epilog = "Corpora go to the folder that STSIM_DATA names, or to your cache folder."


def run(arguments: argparse.Namespace) -> None:
    for name in arguments.names:
        if name in neural.MODELS:
            print(neural.MODELS[name].fetch())
            continue
        corpus = CORPORA[name]
        print(f"{corpus.title} ({corpus.credit}). Licence: {corpus.licence}.", file=sys.stderr)
        with progress_bar(name, unit="%") as report:
            print(download(corpus, lambda share: report(round(100 * share), 100)))
