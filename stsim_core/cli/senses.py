"""stsim senses TEXT, stsim senses FILE.txt, or stsim senses --file FILE."""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import MAX_TEXT_CHARACTERS
from stsim_core.cli.files import add_layout_arguments, print_notes, table_from, text_from
from stsim_core.cli.options import add_settings, progress_bar, settings_from
from stsim_core.cli.sense_options import add_sense_arguments, answers_from, corpus_from
from stsim_core.corpora.sense_rows import KNOWN_NAMES, choose_columns, holds_senses
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import counted
from stsim_core.senses.all_methods import METHODS
from stsim_core.senses.document import Document
from stsim_core.senses.identifying import identify
from stsim_core.senses.reading_documents import identify_document
from stsim_core.senses.result import Identification, WordResult
from stsim_core.text.language import NOT_ENGLISH, OVERRULE
from stsim_core.views.markup import shorten

_TEXT_FILES = (".txt", ".text", ".md", ".rst")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "source",
        metavar="TEXT",
        nargs="?",
        help="in quotes, or a text file; - or none reads a pipe",
    )
    source.add_argument(
        "--file", help="rows of text, word[, sense], Senseval XML or running text; prints CSV"
    )
    parser.add_argument(
        "--method",
        action="append",
        help=f"may repeat; NAME or NAME:VARIANT ({', '.join(METHODS.rows)})",
    )
    parser.add_argument("--target", metavar="WORD", help="list every candidate of this word")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print a list of rows")
    output.add_argument("--csv", action="store_true", help="print rows that --file takes back")
    add_sense_arguments(parser)
    add_layout_arguments(parser)
    add_settings(parser, ("paper", "words", "random", "language", "text"))


def run(arguments: argparse.Namespace) -> None:
    methods = list(dict.fromkeys(arguments.method or METHODS.own() or ["gloss-context"]))
    if arguments.file is not None and _holds_rows(arguments):
        _run_on_file(arguments, methods)
        return
    if _names_columns(arguments):
        raise StsimError("--text, --word, --sense and --keys go with --file. For a word: --target.")
    if arguments.csv and arguments.target:
        raise StsimError("--csv gives every word, and --target one. Leave one of them out.")
    text, running = _text(arguments)
    as_csv = arguments.csv or (arguments.file and not (arguments.json or arguments.target))
    whole = len(text) > MAX_TEXT_CHARACTERS or as_csv or (running and not arguments.target)
    results = [_identified(text, method, whole, arguments) for method in methods]
    if arguments.json:
        rows = [
            _row(method, word)
            for method, (result, target) in zip(methods, results, strict=True)
            for word in ([target] if target else result.words)
        ]
        print(json.dumps(rows, indent=2, ensure_ascii=False))
    elif all(result.problem for result, _ in results):
        raise StsimError(results[0][0].problem)
    elif as_csv:
        from stsim_core.evaluation.document_csv import document_csv

        documents = [result for result, _ in results if isinstance(result, Document)]
        sys.stdout.write(document_csv(documents, settings_from(arguments)))
    else:
        print("\n\n".join("\n".join(_lines(*result)) for result in results))


def _names_columns(arguments: argparse.Namespace) -> bool:
    return bool(arguments.text or arguments.word or arguments.sense or arguments.keys)


def _holds_rows(arguments: argparse.Namespace) -> bool:
    """Whether --file is sense data. A text file may be that or running text."""
    source, suffix = arguments.file, Path(arguments.file).suffix.lower()
    if _names_columns(arguments) or source in SENSE_SETS or suffix not in ("", *_TEXT_FILES):
        return True
    try:
        table = table_from(source, KNOWN_NAMES, arguments)
        return holds_senses(table) or not choose_columns(table).doubt
    except StsimError:
        return False


def _text(arguments: argparse.Namespace) -> tuple[str, bool]:
    """The text, and whether it came from a file or a pipe."""
    source = arguments.source if arguments.file is None else arguments.file
    if source is None and sys.stdin.isatty():
        raise StsimError("Give a text in quotes or a text file, or pipe one in.")
    if arguments.file is None and source not in (None, "-") and not _is_path(source):
        return source, False
    return text_from(source or "-", arguments), True


def _is_path(source: str) -> bool:
    """A bare word is a text, even where a file has its name; notes.txt is not, even if missing."""
    if source.lower().endswith(_TEXT_FILES) and " " not in source:
        return True
    return not source.isalpha() and os.path.exists(source)  # noqa: PTH110 (no error if too long)


def _identified(
    text: str, method: str, as_document: bool, arguments: argparse.Namespace
) -> tuple[Identification | Document, WordResult | None]:
    """The result, and the target in it."""
    settings, target = settings_from(arguments), arguments.target
    if not as_document:
        found = identify(text, method, target=target, settings=settings)
        return found, found.target
    with progress_bar(METHODS[method].full_title, "sentence") as report:
        document = identify_document(text, method, settings=settings, progress=report)
    if foreign := sum(not each.passage.english for each in document.sentences):
        print_notes([f"Left out as {NOT_ENGLISH}: {counted(foreign, 'sentence')}. {OVERRULE}"])
    return document, document.word(target) if target else None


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


def _lines(result: Identification | Document, target: WordResult | None) -> Iterator[str]:
    """The last column is cut to the width of a terminal, but not in a pipe."""
    rows = list(_candidates(target) if target else _words(result))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:-1]
    room = shutil.get_terminal_size().columns - sum(widths) - 2 * len(widths)
    yield METHODS[result.method].full_title
    for *cells, gloss in rows:
        last = shorten(gloss, max(room, 30)) if sys.stdout.isatty() else gloss
        yield "  ".join([*map(str.ljust, cells, widths), last]).rstrip()


def _words(result: Identification | Document) -> Iterator[list[str]]:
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
