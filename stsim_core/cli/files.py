"""What the commands that read a table share, whether it holds pairs or senses."""

import argparse
import sys
from collections.abc import Collection, Iterable
from dataclasses import fields

from stsim_core.corpora.datasets import DataChoices
from stsim_core.corpora.running_text import read_running_text
from stsim_core.corpora.table import Source, Table


def add_layout_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="has column names")
    group.add_argument("--sheet", help="of a workbook")
    group.add_argument("--encoding", help="such as cp1250")


def source_from(source: str, arguments: argparse.Namespace) -> Source:
    """Standard input for "-", kept so that it can be asked for again."""
    if source == "-" and "input" not in arguments:
        arguments.input = sys.stdin.buffer.read()
    return bytes(arguments.input) if source == "-" else source


def choices_from(arguments: argparse.Namespace) -> DataChoices:
    given = {each.name: vars(arguments).get(each.name) for each in fields(DataChoices)}
    return DataChoices(**{name: value for name, value in given.items() if value is not None})


def table_from(source: str, known: Collection[str], arguments: argparse.Namespace) -> Table:
    return choices_from(arguments).table(source_from(source, arguments), known)


def text_from(source: str, arguments: argparse.Namespace) -> str:
    """A text file or, for "-", standard input: decoded alike, not by the console's code page."""
    text, notes = read_running_text(source_from(source, arguments), arguments.encoding)
    print_notes(notes)
    return text


def print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        print_note(note)


def print_note(note: object) -> None:
    print(f"stsim: {note}", file=sys.stderr)
