"""--plugin and its limits, which every command takes."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf

from stsim_core.base.errors import PluginError
from stsim_core.base.own_function import PluginLimits
from stsim_core.cli.files import print_notes

_TIME_LIMITS = {"evaluate": 300}  # by command; the others have none unless asked
_SHOW_PROBLEMS = "app", "evaluate"  # these go on without a file that does not load, and say so


def add_plugin_arguments(parser: argparse.ArgumentParser, command: str) -> None:
    parser.set_defaults(command=command)
    flags = parser.add_argument_group("your own functions (they run as you, in no sandbox)")
    flags.add_argument(
        "--plugin",
        action="append",
        metavar="FILE",
        help="a Python file with measures or sense methods, or a folder of them; may repeat",
    )
    for name, unit, default, what in [
        ("time", "SECONDS", _TIME_LIMITS.get(command, inf), "for all of a function's work"),
        ("call", "SECONDS", PluginLimits.call, "for one word or pair"),
        ("memory", "MB", PluginLimits.megabytes, "for each file's process"),
    ]:
        said = f"{what} (default: {default:g})".replace("inf)", "none)")
        flags.add_argument(
            f"--{name}-limit", type=_positive, metavar=unit, default=default, help=said
        )


@contextmanager
def plugins_from(arguments: argparse.Namespace) -> Iterator[None]:
    """Their functions are listed, and their processes live, for as long as the command runs."""
    if not arguments.plugin:
        yield
        return
    # Imported here, so that a command without plug-ins starts sooner.
    from stsim_core.base.plugin_files import PLUGINS
    from stsim_core.base.plugin_process import close_processes

    serving, total = arguments.command == "app", arguments.time_limit
    call = min(arguments.call_limit, total)
    limits = PluginLimits(call, inf if serving else total, arguments.memory_limit)
    try:
        PLUGINS.load(arguments.plugin, limits)
        if PLUGINS.problems() and arguments.command not in _SHOW_PROBLEMS:
            raise PluginError(PLUGINS.problems()[0])
        print_notes([*PLUGINS.renamed(), *PLUGINS.problems()])
        if serving:
            close_processes()  # a worker starts its own
        yield
    finally:
        PLUGINS.load([], limits)


def _positive(written: str) -> float:
    with suppress(ValueError):
        if float(written) > 0:
            return float(written)
    raise argparse.ArgumentTypeError(f"{written!r:.40} is not a number above 0")
