"""The sense corpora that have a name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from stsim_core.corpora.all_words import read_all, read_held_out, read_semeval2007
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_rows import KNOWN_NAMES, choose_columns, to_corpus
from stsim_core.corpora.table import read_table
from stsim_core.corpora.twa import read_twa


def read_sample() -> SenseCorpus:
    table = read_table(Path(__file__).with_name("sample_senses.tsv"), KNOWN_NAMES)
    return SenseCorpus("sense-sample", to_corpus(table, choose_columns(table)).instances)


@dataclass(frozen=True)
class SenseSet:
    title: str
    read: Callable[[], SenseCorpus]
    download: str | None  # the public corpus that it is read from


SENSE_SETS = {
    "twa": SenseSet("TWA", read_twa, "twa"),
    "all-words": SenseSet("ALL", read_all, "all-words"),
    "all-words-held-out": SenseSet("ALL without SemEval-2007", read_held_out, "all-words"),
    "semeval2007": SenseSet("SemEval-2007", read_semeval2007, "all-words"),
    "sense-sample": SenseSet("The built-in sample (model-labelled)", read_sample, None),
}
