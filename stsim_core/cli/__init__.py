"""The `stsim` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from stsim_core.base.errors import StsimError
from stsim_core.cli.plugin_options import add_plugin_arguments, plugins_from

COMMANDS = {
    "app": "open the app in a browser",
    "senses": "choose a sense for each word of a text or file",
    "compare": "score two texts under several measures",
    "score": "score a file of pairs, as CSV",
    "evaluate": "measure methods or measures against a labelled corpus or file",
    "search": "find the texts of a file that are most like a query, as CSV",
    "duplicates": "group the texts of a file that say nearly the same, as CSV",
    "cluster": "sort the texts of a file into named clusters, as CSV",
    "download": "fetch a public corpus or the sentence encoder",
    "handout": "make worksheets, solutions and answers from a file of pairs",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See {self.prog} --help.\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status. Whatever goes wrong for a user takes one line."""
    atexit.register(gc.freeze)  # collecting pandas' objects at exit takes a tenth of a second
    try:
        _prepare_output()
        try:
            arguments = _parse(sys.argv[1:] if argv is None else argv)
            with plugins_from(arguments):
                arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except StsimError as error:
        return _fail(error)
    except KeyboardInterrupt:
        return _fail("Stopped.", 130)
    except OSError as error:
        if error.filename:
            return _fail(f"{error.filename}: {error.strerror}.")
        # Python would otherwise try the write again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # after `| head`; EINVAL on Windows
            return 1
        return _fail(f"{error.strerror or error}. The output is incomplete.")
    return 0


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="stsim", description="Word senses and the similarity of short texts.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:  # the others' imports would only slow this one down
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            add_plugin_arguments(command, name)
            command.set_defaults(run=module.run)
    return parser.parse_args(argv)


def _prepare_output() -> None:
    if sys.stdout is None:
        raise StsimError("Standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.RawIOBase) and sys.stdout is sys.__stdout__:
            # Unbuffered, Python does not notice that only a part of a text was written.
            sys.stdout = open(sys.stdout.fileno(), "w", buffering=1, closefd=False)  # noqa: SIM115
        # Windows would otherwise refuse some users' text.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _fail(message: object, status: int = 1) -> int:
    print(f"stsim: {message}", file=sys.stderr)
    return status
