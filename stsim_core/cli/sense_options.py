"""What `senses` and `evaluate` share: which sense data to read, and how to answer it."""

import argparse
from collections.abc import Sequence

from stsim_core.base.errors import StsimError
from stsim_core.cli.files import file_or_input, layout_from, print_notes
from stsim_core.cli.options import progress_bar, settings_from
from stsim_core.corpora.all_words import keys_beside, read_xml
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_rows import KNOWN_NAMES, choose_columns, to_corpus
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import Table, read_table
from stsim_core.evaluation.answers import Answers, answer
from stsim_core.senses.all_methods import METHODS


def add_sense_arguments(parser: argparse.ArgumentParser) -> None:
    data = parser.add_argument_group("sense data (columns are worked out unless given)")
    for name, holds in {"text": "the texts", "word": "the words", "sense": "right senses"}.items():
        data.add_argument(f"--{name}", metavar="COLUMN", help=f"of {holds}; a name or position")
    data.add_argument("--keys", metavar="FILE", help="of x.data.xml; by default x.gold.key.txt")
    data.add_argument("--raw", action="store_true", help="ignore a corpus's lemmas and tags")


def is_xml(source: str) -> bool:
    return source.lower().endswith(".xml")


def table_from(source: str, arguments: argparse.Namespace) -> Table:
    return read_table(file_or_input(source, arguments), KNOWN_NAMES, **layout_from(arguments))


def corpus_from(source: str, arguments: argparse.Namespace) -> SenseCorpus:
    """What was skipped or guessed goes to standard error."""
    if source in SENSE_SETS:
        return SENSE_SETS[source].read()
    if is_xml(source) or arguments.keys:
        corpus = read_xml(source, arguments.keys or keys_beside(source))
    else:
        table = table_from(source, arguments)
        columns = choose_columns(table, arguments.text, arguments.word, arguments.sense)
        if columns.doubt:
            raise StsimError(f"{columns.doubt} Choose with --text, --word and --sense.")
        corpus = to_corpus(table, columns)
    print_notes(corpus.notes)
    return corpus


def answers_from(
    corpus: SenseCorpus, methods: Sequence[str], arguments: argparse.Namespace
) -> list[Answers]:
    settings, results = settings_from(arguments), []
    titles = {name: METHODS[name].full_title for name in methods}  # a misspelling fails at once
    for name, title in titles.items():
        with progress_bar(title, "word") as report:
            results.append(answer(corpus, name, settings, raw=arguments.raw, progress=report))
    return results
