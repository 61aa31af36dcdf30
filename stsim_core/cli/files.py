"""What the commands that read a table share, whether it holds pairs or senses."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from stsim_core.corpora.decoding import decode
from stsim_core.corpora.table import Source


def add_layout_arguments(group: argparse._ActionsContainer) -> None:
    group.add_argument("--header", action=argparse.BooleanOptionalAction, help="has column names")
    group.add_argument("--sheet", help="of a workbook")
    group.add_argument("--encoding", help="such as cp1250")


def layout_from(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("header", "sheet", "encoding")}


def file_or_input(source: str, arguments: argparse.Namespace) -> Source:
    """Standard input for "-", kept so that `evaluate` can first see what kind of data it holds."""
    if source != "-":
        return source
    if "input" not in arguments:
        arguments.input = sys.stdin.buffer.read()
    return bytes(arguments.input)


def piped_text(encoding: str | None = None) -> str:
    """Standard input, decoded as a file would be, and not by the console's code page."""
    text, notes = decode(sys.stdin.buffer.read(), encoding)
    print_notes(notes)
    return text


def print_notes(notes: Iterable[object]) -> None:
    for note in notes:
        print(f"stsim: {note}", file=sys.stderr)
