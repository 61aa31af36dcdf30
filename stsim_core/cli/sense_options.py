"""What `senses` and `evaluate` share: which sense data to read, and how to answer it."""

import argparse
from collections.abc import Sequence

from stsim_core.cli.files import choices_from, print_note, source_from
from stsim_core.cli.options import progress_bar, settings_from
from stsim_core.corpora.datasets import senses_in
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.evaluation.answers import Answers, answer
from stsim_core.senses.all_methods import METHODS


def add_sense_arguments(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("sense data (columns are worked out unless given)")
    for name, holds in {"text": "the texts", "word": "the words", "sense": "right senses"}.items():
        data.add_argument(f"--{name}", metavar="COLUMN", help=f"of {holds}; a name or position")
    data.add_argument(
        "--keys", metavar="FILE", help="right answers: senses by id, or a label for each row"
    )
    data.add_argument("--raw", action="store_true", help="ignore a corpus's lemmas and tags")


def corpus_from(source: str, arguments: argparse.Namespace) -> SenseCorpus:
    """The columns taken, and what was skipped or guessed, go to standard error."""
    return senses_in(source_from(source, arguments), choices_from(arguments), print_note)


def answers_from(
    corpus: SenseCorpus, methods: Sequence[str], arguments: argparse.Namespace
) -> list[Answers]:
    settings, results = settings_from(arguments), []
    titles = {name: METHODS[name].full_title for name in methods}  # a misspelling fails at once
    for name, title in titles.items():
        with progress_bar(title, "word") as report:
            results.append(answer(corpus, name, settings, raw=arguments.raw, progress=report))
    return results
