"""What `search`, `duplicates` and `cluster` share: which texts to read, and under what measure."""

import argparse
from collections import Counter
from functools import partial

from stsim_core.base.errors import StsimError
from stsim_core.cli.files import add_layout_arguments, choices_from, print_notes, source_from
from stsim_core.cli.options import add_settings, progress_bar, settings_from
from stsim_core.collections.collection_study import CollectionStudy, default_measure
from stsim_core.collections.stages import InTurn
from stsim_core.corpora import text_rows
from stsim_core.corpora.stamps import NOTE_COLUMN
from stsim_core.corpora.text_rows import COLLECTION_SETS, TextCollection
from stsim_core.evaluation.systems import WITH_WSI, systems
from stsim_core.measures.all_measures import MEASURES
from stsim_core.senses.all_methods import METHODS


def add_collection_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE",
        help="a text on each line, or CSV, TSV, xlsx, Parquet or JSON; - for standard input; "
        f"or {', '.join(COLLECTION_SETS)}",
    )
    parser.add_argument(
        "--measure",
        action="append",
        help="a plug-in's; else embedding if the encoder is installed, else tfidf "
        f"({', '.join(MEASURES.rows)})",
    )
    parser.add_argument(
        "--method",
        action="append",
        help=f"sense method; first-sense is without WSI ({', '.join(METHODS.rows)})",
    )
    parser.add_argument("--split", help="of banking77 (test, train)")
    file = parser.add_argument_group("reading a file (worked out unless given)")
    file.add_argument("--text", metavar="COLUMN", help="a name, or a position from 1")
    file.add_argument("--label", metavar="COLUMN", default=True, help="the texts' groups")
    file.add_argument("--no-label", dest="label", action="store_false", help="ignore any labels")
    add_layout_arguments(file)
    add_settings(parser)


def count(word: str) -> int:
    """For argparse, which names this function in its refusal."""
    if int(word) < 1:
        raise ValueError
    return int(word)


def _collection(arguments: argparse.Namespace) -> TextCollection:
    if arguments.source in COLLECTION_SETS:
        choices_from(arguments).refuse_for(arguments.source)
        return text_rows.load_collection(arguments.source, arguments.split)
    if arguments.split:
        raise StsimError("--split is for banking77, not for a file.")
    layout = {name: getattr(arguments, name) for name in ("header", "sheet", "encoding")}
    table = text_rows.open_texts(source_from(arguments.source, arguments), **layout)
    columns = text_rows.choose_text_columns(table, arguments.text, arguments.label)
    if columns.doubt:
        raise StsimError(f"{columns.doubt} Choose with --text.")
    print_notes([text_rows.took_texts(table, columns)] * (len(table.names) > 1) + [*table.notes])
    return text_rows.to_collection(table, columns)


def studies_from(arguments: argparse.Namespace) -> list[CollectionStudy]:
    """One for each measure under each sense method."""
    settings, stages = settings_from(arguments), InTurn(partial(progress_bar, unit="part"))
    # A plug-in's sense method needs a measure that uses senses.
    usual = "lin" if METHODS.own() and not arguments.method else default_measure(settings)
    measures = arguments.measure or MEASURES.own() or [usual]
    wanted = systems(measures, arguments.method or METHODS.own() or [WITH_WSI])
    collection = _collection(arguments)
    return [CollectionStudy(collection, each, settings, stages) for each in wanted]


def study_from(arguments: argparse.Namespace) -> CollectionStudy:
    study, *others = studies_from(arguments)
    if others:
        raise StsimError("Give one --measure and one --method here.")
    return study


def report(study: CollectionStudy, found: str) -> None:
    """On standard error: what was found, and what the reader should know of it."""
    marks = Counter(mark for marks in study.marks() if marks for mark in marks.split("; "))
    marked = ", ".join(f"{number:,} {mark}" for mark, number in marks.items())
    notes = f"{study.system.title}: {found}.", marks and f"Marked in {NOTE_COLUMN!r}: {marked}."
    print_notes(filter(None, [*notes, study.shortlisting()]))
