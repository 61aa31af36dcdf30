"""stsim evaluate, on sense data."""

import argparse
import json

from stsim_core.base.errors import StsimError
from stsim_core.cli.files import print_notes
from stsim_core.cli.options import settings_from
from stsim_core.cli.sense_options import (
    add_sense_arguments,
    answers_from,
    corpus_from,
)
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import counted
from stsim_core.evaluation import sense_tables
from stsim_core.evaluation.figures import left_out
from stsim_core.evaluation.sense_scores import PUBLISHED_ON, judge_senses
from stsim_core.senses.all_methods import METHODS
from stsim_core.text.language import OVERRULE
from stsim_core.views.tables import as_text

add_arguments = add_sense_arguments


def run(arguments: argparse.Namespace) -> None:
    if arguments.split:
        raise StsimError(f"Sense data takes no --split. Name one of: {', '.join(SENSE_SETS)}.")
    if arguments.measure or arguments.fit or arguments.threshold is not None:
        raise StsimError("Sense data takes --method, and not --measure, --threshold or --fit.")
    corpus = corpus_from(arguments.source, arguments)
    if not corpus.labelled.any():
        raise StsimError(
            "This data has no right senses. Name their column with --sense or their file with "
            "--keys, or use senses --file."
        )
    answers = answers_from(corpus, arguments.method or sense_tables.quick_methods(), arguments)
    results = list(map(judge_senses, answers))
    if blank := results[0].not_english:
        print_notes([f"{left_out(blank, int(corpus.labelled.sum()), 'labelled words')} {OVERRULE}"])
    if arguments.json:
        print(json.dumps([result.as_json() for result in results], indent=2))
        return

    facts = [SENSE_SETS[corpus.name].title] if corpus.name else []
    facts += [
        counted(int(corpus.labelled.sum()), "labelled word"),
        *["as raw text"] * arguments.raw,
    ]
    facts += [f"{name}={value}" for name, value in settings_from(arguments).changed().items()]
    print(f"{', '.join(facts)}. In percent, with 95% intervals.\n")
    print(as_text(sense_tables.overview(corpus, results)))
    for result in results:
        if result.paper:
            title = METHODS[result.system.method].full_title
            print(f"\nTable 1 for {title}, beside the paper's own\n")
            print(as_text(sense_tables.table_1(corpus, result)))
    if corpus.name == PUBLISHED_ON and not arguments.raw:
        print(f"\n{as_text(sense_tables.published())}")
