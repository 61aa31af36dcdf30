"""The unified all-words evaluation of Raganato, Camacho-Collados and Navigli (2017)."""

from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.data_file import with_keys
from stsim_core.corpora.instances import SenseCorpus
from stsim_core.corpora.sense_rows import SenseColumns, to_corpus
from stsim_core.corpora.sense_xml import xml_table

_DEVELOPMENT = "semeval2007."  # how the ids of ALL's usual development part begin


def read_all() -> SenseCorpus:
    return _published("all-words", "ALL")


def read_semeval2007() -> SenseCorpus:
    return _published("semeval2007", "semeval2007")


def read_held_out() -> SenseCorpus:
    """ALL without SemEval-2007, on which methods are tuned."""
    kept = (each for each in read_all().instances if not each.id.startswith(_DEVELOPMENT))
    return SenseCorpus("all-words-held-out", tuple(kept))


def _published(name: str, stem: str) -> SenseCorpus:
    data, keys = (CORPORA["all-words"].read(stem + end) for end in (".data.xml", ".gold.key.txt"))
    table = with_keys(xml_table(data.decode()), keys.decode(), from_xml=True)
    text, word, sense = map(table.position, ("text", "word", "sense"))
    return SenseCorpus(name, to_corpus(table, SenseColumns(text, word, sense)).instances)
