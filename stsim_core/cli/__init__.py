"""The `stsim` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from stsim_core.base.errors import StsimError

COMMANDS = {
    "app": "open the app in a browser",
    "senses": "choose a sense for each word of a text or file",
    "compare": "score two texts under several measures",
    "score": "score a file of pairs, as CSV",
    "evaluate": "measure methods or measures against a labelled corpus or file",
    "download": "fetch a public corpus or the sentence encoder",
    "handout": "make worksheets, solutions and answers from a file of pairs",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = _Parser(prog="stsim", description="Word senses and the similarity of short texts.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # the others' imports would only slow this one down
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows would otherwise refuse some users' text
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except StsimError as error:
        print(f"stsim: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
