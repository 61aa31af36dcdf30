"""stsim senses TEXT, or stsim senses --file FILE."""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.cli.files import add_layout_arguments, piped_text, print_notes
from stsim_core.cli.options import add_settings, settings_from
from stsim_core.cli.sense_options import add_sense_arguments, answers_from, corpus_from
from stsim_core.corpora.table import counted
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.identifying import identify
from stsim_core.senses.result import Identification, WordResult
from stsim_core.text.language import NOT_ENGLISH, OVERRULE
from stsim_core.views.markup import shorten


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("source", metavar="TEXT", nargs="?", help="in quotes; - reads the input")
    source.add_argument("--file", help="rows of text, word[, sense], or Senseval XML; prints CSV")
    parser.add_argument(
        "--method",
        action="append",
        help=f"may repeat; NAME or NAME:VARIANT ({', '.join(METHODS.rows)})",
    )
    parser.add_argument("--target", metavar="WORD", help="list every candidate of this word")
    parser.add_argument("--json", action="store_true", help="print a list of rows")
    add_sense_arguments(parser)
    add_layout_arguments(parser)
    add_settings(parser, ("paper", "words", "random", "language", "text"))


def run(arguments: argparse.Namespace) -> None:
    methods = list(dict.fromkeys(arguments.method or ["gloss-context"]))
    if arguments.file is not None:
        _run_on_file(arguments, methods)
        return
    if arguments.text or arguments.word or arguments.sense or arguments.keys:
        raise StsimError("--text, --word, --sense and --keys go with --file. For a word: --target.")
    text = piped_text(arguments.encoding) if arguments.source == "-" else arguments.source
    settings = settings_from(arguments)
    results = [identify(text, m, target=arguments.target, settings=settings) for m in methods]
    if arguments.json:
        rows = [
            _row(method, word)
            for method, result in zip(methods, results, strict=True)
            for word in ([result.target] if result.target else result.words)
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    elif not any(result.tagged for result in results):
        raise StsimError(results[0].problem)
    else:
        print("\n\n".join("\n".join(_lines(result)) for result in results))


def _run_on_file(arguments: argparse.Namespace, methods: list[str]) -> None:
    from stsim_core.evaluation.choices_csv import choice_columns, choices_csv

    results = answers_from(corpus_from(arguments.file, arguments), methods, arguments)
    if blank := int(results[0].refused.sum()):
        print_notes([f"Left blank as {NOT_ENGLISH}: {counted(blank, 'word')}. {OVERRULE}"])
    if arguments.json:
        columns = choice_columns(results, settings_from(arguments))
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    else:
        sys.stdout.write(choices_csv(results, settings_from(arguments)))


def _row(method: str, word: WordResult) -> dict[str, Any]:
    facts = ("text", "start", "end", "sense", "reason", "margin", "tie", "fallback")
    candidates = [{"sense": c.sense, "gloss": c.gloss, "score": c.score} for c in word.candidates]
    return {"method": method, **{f: getattr(word, f) for f in facts}, "candidates": candidates}


def _lines(result: Identification) -> Iterator[str]:
    """The last column is cut to the width of a terminal, but not in a pipe."""
    rows = list(_candidates(result.target) if result.target else _words(result))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    room = shutil.get_terminal_size().columns - sum(widths) - 2 * len(widths)
    yield METHODS[result.method].full_title
    for *cells, gloss in rows:
        last = shorten(gloss, max(room, 30)) if sys.stdout.isatty() else gloss
        yield "  ".join([*map(str.ljust, cells, widths), last]).rstrip()


def _words(result: Identification) -> Iterator[list[str]]:
    yield ["Word", "Sense", "Score", "Margin", "Gloss"]
    for word in result.words:
        written = " ".join(word.text.split())
        if chosen := word.chosen:
            yield [written, chosen.sense, f"{chosen.score:.3f}", _margin(word), chosen.gloss]
        else:
            yield [written, "-", "", "", f"({word.reason})"]


def _candidates(word: WordResult) -> Iterator[list[str]]:
    yield ["Number", "Sense", "Score", "Margin", "Gloss"]
    for each in sorted(word.candidates, key=lambda c: (c.sense != word.sense, -c.score)):
        margin = _margin(word) if each.sense == word.sense else ""
        yield [str(each.number), each.sense, f"{each.score:.3f}", margin, each.gloss]
    if not word.candidates:
        yield ["", "-", "", "", f"({word.reason})"]


def _margin(word: WordResult) -> str:
    if len(word.candidates) == 1:
        return "only sense"
    return "fallback" if word.fallback else "tie" if word.tie else f"{word.margin:.3f}"
