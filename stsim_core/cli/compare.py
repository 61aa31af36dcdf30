"""stsim compare A B."""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from math import isnan

from stsim_core.base.errors import PluginError
from stsim_core.base.settings import Settings
from stsim_core.cli.options import add_settings, settings_from
from stsim_core.evaluation.comparison import Comparison, Scored, default_measures
from stsim_core.evaluation.systems import WITH_WSI
from stsim_core.measures.all_measures import MEASURES
from stsim_core.measures.idf_corpus import NAMED, describe
from stsim_core.measures.special_pairs import differences_of
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import OVERRULE, require_english
from stsim_core.views.export import trace_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="Text 1, in quotes")
    parser.add_argument("b", metavar="B", help="Text 2, in quotes")
    parser.add_argument(
        "--measure",
        action="append",
        help=f"may repeat; NAME or NAME:VARIANT ({', '.join(MEASURES.rows)})",
    )
    parser.add_argument(
        "--method",
        "--senses",
        action="append",
        help=f"the sense method; may repeat ({', '.join(METHODS.rows)})",
    )
    parser.add_argument("--corpus", choices=NAMED, help="for idf (default: glosses)")
    parser.add_argument("--json", action="store_true", help="print a list of rows, with traces")
    add_settings(parser)


def run(arguments: argparse.Namespace) -> None:
    settings, measures = settings_from(arguments), arguments.measure or default_measures()
    comparisons = [
        Comparison(arguments.a, arguments.b, method, None, arguments.corpus, settings)
        for method in arguments.method or [WITH_WSI]
    ]
    results = {
        each.system: (each, row.measure.threshold, comparison)
        for measure in measures
        for comparison in comparisons
        for row in comparison.rows([measure])
        for each in row.scores
    }.values()

    failures = dict.fromkeys(each.note for each, *_ in results if each.failed)
    foreign = [isnan(each.score) and not each.failed for each, *_ in results]
    if all(foreign):
        for number, text in enumerate([arguments.a, arguments.b], 1):
            require_english(text, settings, f"Text {number}")

    if arguments.json:
        listed = [
            {
                "measure": each.system.measure,
                "method": each.system.method or None,
                "score": None if isnan(each.score) else each.score,
                "note": each.note,
                "percentile": each.percentile,
                "threshold": threshold,
                "settings": settings,
                "trace": None if isnan(each.score) else comparison.trace(each.system),
            }
            for each, threshold, comparison in results
        ]
        print(trace_json(listed))
    else:
        _print_table(results)
        if found := differences_of(comparisons[0].pair):
            print("\nWhat differs:", *found, sep="\n  ")
        _print_corpora(measures, arguments.corpus, settings)
        if any(foreign):
            print(OVERRULE)
    if failures:
        raise PluginError("\n".join(failures))


def _print_table(results: Iterable[tuple[Scored, float, Comparison]]) -> None:
    table = [("measure", "senses", "score", "threshold", "MSRP percentile", "")] + [
        (
            each.system.measure,
            each.system.method or "-",
            "-" if isnan(each.score) else f"{each.score:.4f}",
            "-" if MEASURES[each.system.measure].own else f"{threshold:g}",
            "-" if each.percentile is None else f"{each.percentile:.0f}",
            "failed" if each.failed else each.note,
        )
        for each, threshold, _ in results
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def _print_corpora(measures: Iterable[str], chosen: str | None, settings: Settings) -> None:
    corpora: dict[str, list[str]] = defaultdict(list)
    for entry in (MEASURES[name] for name in measures if MEASURES[name].uses_corpus):
        language = None if entry.any_language else "english"
        corpora[describe(1, chosen, settings, language)].append(entry.name)
    for corpus, names in corpora.items():
        print(f"\nCorpus{' for ' + ', '.join(names) if len(corpora) > 1 else ''}: {corpus}.")
