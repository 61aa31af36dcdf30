"""What several commands share: a flag for each setting, and a progress bar."""

import argparse
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from stsim_core.base.batches import Progress
from stsim_core.base.settings import OPTIONS, Settings, allowed


def add_settings(parser: argparse.ArgumentParser, groups: Collection[str] | None = None) -> None:
    flags = parser.add_argument_group("settings (the paper's by default)")
    for name, option in OPTIONS.items():
        if groups is None or option.group in groups:
            values = allowed(name) or "words, with spaces between"
            text = f"{option.help} ({values})"
            flags.add_argument(f"--{name.replace('_', '-')}", metavar="VALUE", help=text)


def settings_from(arguments: argparse.Namespace) -> Settings:
    return Settings.parse({n: v for n, v in vars(arguments).items() if v is not None})


@contextmanager
def progress_bar(title: str, unit: str = "pair") -> Iterator[Progress]:
    """On standard error, and only once a job has taken long enough to need it."""
    bar: Any = None
    due = monotonic() + 0.5  # a shorter job is spared the import too

    def report(done: int, total: int) -> None:
        nonlocal bar
        if bar is not None:
            bar.total = total
            bar.update(done - bar.n)
        elif done < total and monotonic() > due:
            from tqdm import tqdm

            bar = tqdm(desc=title, unit=unit, initial=done, total=total, leave=False)

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()
