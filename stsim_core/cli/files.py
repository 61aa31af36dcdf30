"""What the commands that read a table share, whether it holds pairs or senses."""

import argparse
import sys
from collections.abc import Container, Iterable

from stsim_core.base.errors import StsimError
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.decoding import decode
from stsim_core.corpora.table import Table


def add_layout_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="has column names")
    group.add_argument("--sheet", help="of a workbook")
    group.add_argument("--encoding", help="such as cp1250")


def table_from(source: str, known: Container[str], arguments: argparse.Namespace) -> Table:
    """Standard input for "-", kept so that `evaluate` can first see what kind of data it holds."""
    if source == "-" and "input" not in arguments:
        arguments.input = sys.stdin.buffer.read()
    flags = {name: vars(arguments).get(name) for name in ("keys", "header", "sheet", "encoding")}
    return open_data(arguments.input if source == "-" else source, known, **flags)


def refuse_file_flags(name: str, arguments: argparse.Namespace) -> None:
    """A named corpus has its own columns and right answers, so such a flag would do nothing."""
    flags = ("keys", "text1", "text2", "label", "yes", "text", "word", "sense", "sheet", "encoding")
    for flag in flags:
        if isinstance(getattr(arguments, flag, None), str | list):
            raise StsimError(f"--{flag} is for a file of your own, and {name} is a named corpus.")


def piped_text(encoding: str | None = None) -> str:
    """Standard input, decoded as a file would be, and not by the console's code page."""
    text, notes = decode(sys.stdin.buffer.read(), encoding)
    print_notes(notes)
    return text


def print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        print(f"stsim: {note}", file=sys.stderr)
