"""stsim evaluate NAME-or-FILE. Pairs are handled here, and sense data in evaluate_senses."""

import argparse
import json
from pathlib import Path
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.cli import evaluate_senses
from stsim_core.cli.options import add_settings, settings_from
from stsim_core.cli.pair_options import add_pair_arguments, pairs_from, score, systems_from
from stsim_core.corpora.pair_sets import PAIR_SETS, load_pairs
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import counted
from stsim_core.evaluation import pair_tables, printed
from stsim_core.evaluation.figures import Labels, in_percent, labels_of
from stsim_core.evaluation.systems import Scores, System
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
    about_pairs = arguments.source in PAIR_SETS or arguments.text1
    about_senses = arguments.word or arguments.sense or arguments.keys
    if about_senses or (not about_pairs and evaluate_senses.handles(arguments)):
        evaluate_senses.run(arguments)
        return
    if arguments.threshold is not None and not 0 <= arguments.threshold <= 1:
        raise StsimError("--threshold must be from 0 to 1, as scores are.")
    if arguments.fit and arguments.source != "msrp":
        raise StsimError("--fit needs a training split with yes-or-no labels, as msrp has.")
    wanted, settings = systems_from(arguments), settings_from(arguments)
    pairs = pairs_from(arguments)
    labels = labels_of(pairs)
    if labels.kind == "none":
        raise StsimError(
            "These pairs have no labels. Name their column with --label, or use score."
        )
    scores, fitted = score(pairs, wanted, arguments), None
    if arguments.fit:
        train = load_pairs("msrp", "train")
        fitted = labels_of(train).best_thresholds(score(train, wanted, arguments))

    if arguments.json:
        print(json.dumps(_rows(labels, scores, arguments.threshold, fitted), indent=2))
        return
    beside = printed.rows_for(arguments.source, arguments.split or "test")
    grid = pair_tables.results(labels, scores, beside, fitted, threshold=arguments.threshold)
    changed = "".join(f", {name}={value}" for name, value in settings.changed().items())
    print(
        f"{counted(len(labels.gold), 'labelled pair')}{changed}. In percent, with 95% intervals.\n"
    )
    print(as_text(grid))


def _refuse_misspelt(source: str) -> None:
    names = [*PAIR_SETS, *SENSE_SETS]
    if source not in names and source.replace("-", "").isalnum() and not Path(source).exists():
        raise StsimError(
            f"No file or corpus is called {source!r}. The corpora are {', '.join(names)}."
        )


def _rows(
    labels: Labels, scores: Scores, threshold: float | None, fitted: dict[System, float] | None
) -> list[dict[str, Any]]:
    rows = []
    for each, values in scores.items():
        at = each.threshold if threshold is None else threshold
        row: dict[str, Any] = {"measure": each.measure, "method": each.method or None}
        row["pairs"] = len(labels.gold)
        row |= {"threshold": at} if labels.kind == "binary" else {}
        for name, figure in labels.figures(values, at).items():
            row[name] = in_percent(figure.value)
            row[f"{name}_interval"] = [in_percent(figure.low), in_percent(figure.high)]
        if fitted:
            row["fitted_threshold"] = fitted[each]
            row["fitted_accuracy"] = in_percent(
                labels.confusion(values, fitted[each]).accuracy.value
            )
        rows.append(row)
    return rows
