"""stsim evaluate NAME-or-FILE. Pairs are handled here, and sense data in evaluate_senses."""

import argparse
import json
from pathlib import Path

import numpy as np

from stsim_core.base.errors import StsimError
from stsim_core.cli import evaluate_senses
from stsim_core.cli.files import print_notes
from stsim_core.cli.options import add_settings, settings_from
from stsim_core.cli.pair_options import (
    add_pair_arguments,
    corpus_for,
    pairs_from,
    score,
    systems_from,
)
from stsim_core.cli.sense_options import is_sense_data
from stsim_core.corpora.pair_rows import PairList
from stsim_core.corpora.pair_sets import PAIR_SETS, load_pair_list
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import counted
from stsim_core.evaluation import pair_tables, printed
from stsim_core.evaluation.figures import Labels, left_out
from stsim_core.evaluation.systems import Scoring
from stsim_core.text.language import OVERRULE
from stsim_core.views.tables import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="NAME-or-FILE",
        help=f"pairs ({', '.join(PAIR_SETS)}), senses ({', '.join(SENSE_SETS)}), or a file",
    )
    parser.add_argument("--json", action="store_true", help="print a list of rows, in percent")
    parser.add_argument("--threshold", type=float, help="by default that of each measure's paper")
    parser.add_argument("--fit", action="store_true", help="also fit a threshold on msrp's train")
    add_pair_arguments(parser)
    evaluate_senses.add_arguments(parser)
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    _refuse_misspelt(arguments.source)
    if is_sense_data(arguments):
        evaluate_senses.run(arguments)
        return
    if arguments.threshold is not None and not 0 <= arguments.threshold <= 1:
        raise StsimError("--threshold must be from 0 to 1, as scores are.")
    if arguments.fit and arguments.source != printed.CORPUS:
        raise StsimError("--fit needs a training split with yes-or-no labels, as msrp has.")
    wanted, settings = systems_from(arguments), settings_from(arguments)
    pairs, _ = pairs_from(arguments, labelled=True)
    labels = _labels(pairs)
    if labels.kind == "none":
        raise StsimError(
            "These pairs have no labels. Name their column with --label, give --keys, or use score."
        )
    scores, fitted = score(pairs, wanted, arguments), {}
    if arguments.fit:
        train = load_pair_list(printed.CORPUS, "train")
        fitted = _labels(train).best_thresholds(score(train, wanted, arguments, "train"))

    scoring = Scoring(
        settings,
        (arguments.source, arguments.split or "test"),
        len(pairs),
        asked=corpus_for(arguments),
    )
    results = pair_tables.judge(labels, scores, scoring, fitted.items(), arguments.threshold)
    if blank := max(result.not_english for result in results):
        print_notes([f"{left_out(blank, len(labels.gold), 'labelled pairs')} {OVERRULE}"])
    if arguments.json:
        print(json.dumps([result.as_json() for result in results], indent=2))
        return
    changed = "".join(f", {name}={value}" for name, value in settings.changed().items())
    said = f"{counted(len(labels.gold), 'labelled pair')}{changed}. In percent, with 95% intervals."
    print(f"{said} {scoring.name_corpora(scores)}".strip(), end="\n\n")
    print(as_text(pair_tables.overview(labels, results)))


def _labels(pairs: PairList) -> Labels:
    return Labels(np.array(pairs.labels or [np.nan] * len(pairs), float))


def _refuse_misspelt(source: str) -> None:
    names = [*PAIR_SETS, *SENSE_SETS]
    if source not in names and source.replace("-", "").isalnum() and not Path(source).exists():
        raise StsimError(
            f"No file or corpus is called {source!r}. The corpora are {', '.join(names)}."
        )
