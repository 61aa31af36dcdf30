"""stsim evaluate NAME-or-FILE"""

import argparse
import json

from stsim_core.base.plugin_files import submitted
from stsim_core.cli.files import choices_from, print_note, source_from
from stsim_core.cli.options import add_settings, progress_bar, settings_from
from stsim_core.cli.pair_options import add_pair_arguments
from stsim_core.cli.sense_options import add_sense_arguments
from stsim_core.corpora.pair_sets import PAIR_SETS
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.evaluation.evaluating import Experiment, evaluation_of
from stsim_core.evaluation.predicted import PUBLISHED_ANSWERS
from stsim_core.views.table_files import as_csv, as_latex
from stsim_core.views.tables import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="NAME-or-FILE",
        help=f"pairs ({', '.join(PAIR_SETS)}), senses ({', '.join(SENSE_SETS)}), or a file",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a list of rows, in percent")
    for name, write in {"csv": as_csv, "latex": as_latex}.items():
        said = f"print the table, or with --by the slices, as {name}"
        form.add_argument(f"--{name}", dest="write", action="store_const", const=write, help=said)
    parser.add_argument(
        "--predictions",
        action="append",
        metavar="FILE-or-COLUMN",
        help=f"another system's scores or senses; may repeat; or {PUBLISHED_ANSWERS}",
    )
    parser.add_argument("--against", metavar="NAME", help="compare every system with this one")
    parser.add_argument("--by", metavar="COLUMN", help="also give results for each of its values")
    parser.add_argument("--threshold", type=float, help="by default that of each measure's paper")
    parser.add_argument("--fit", action="store_true", help="also fit a threshold on msrp's train")
    add_pair_arguments(parser)
    add_sense_arguments(parser)
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    plain = ("against", "by", "threshold", "fit", "raw", "corpus")
    found = evaluation_of(
        Experiment(
            source=source_from(arguments.source, arguments),
            choices=choices_from(arguments),
            measures=arguments.measure,
            methods=arguments.method,
            submitted=submitted,
            predictions=[("", each) for each in arguments.predictions or ()],
            settings=settings_from(arguments),
            say=print_note,
            watch=progress_bar,
            **{name: getattr(arguments, name) for name in plain},
        )
    )
    if arguments.json:
        print(json.dumps(found.rows(), indent=2))
    elif arguments.write:
        print(arguments.write(found.slices.table() if found.slices else found.table), end="")
    else:
        for title, table in found.tables.items():
            said = f"\n{title}" if title else f"{found.about}\n{found.key}".strip()
            print(said, as_text(table), sep="\n\n")
