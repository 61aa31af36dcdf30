"""SemCor 3.0 in NLTK's XML form, for training and tuning. It is read from the data folder."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from xml.etree import ElementTree
from zipfile import ZipFile

from stsim_core.base.errors import StsimError
from stsim_core.corpora.catalogue import data_folder
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.lexicon import wordnet


@dataclass(frozen=True)
class Tagged:
    """A word, or several that the annotators read as one."""

    start: int
    end: int
    tag: str  # Penn Treebank's
    lemma: str
    senses: tuple[int, ...]
    is_name: bool


@dataclass(frozen=True)
class Sentence:
    document: str
    text: str
    words: tuple[Tagged, ...]
    complete: bool  # in the other documents only verbs were annotated


def sentences(verbs_only_too: bool = False) -> Iterator[Sentence]:
    with ZipFile(data_folder() / "semcor" / "semcor.zip") as archive:
        for name in sorted(archive.namelist()):
            complete = "brownv" not in name
            if name.endswith(".xml") and (complete or verbs_only_too):
                for sentence in ElementTree.fromstring(archive.read(name)).iter("s"):
                    yield Sentence(name[-10:-4], *_read(sentence), complete)


def read_semcor(every: int = 1, verbs_only_too: bool = False) -> SenseCorpus:
    """The instances of every n-th sentence, as in the all-words format. Names are left out."""
    wn, instances = wordnet(), []
    for number, sentence in enumerate(list(sentences(verbs_only_too))[::every]):
        for word in sentence.words:
            pos = int(wn.pos[word.senses[0]]) if word.senses and not word.is_name else None
            if pos is not None and (entry := wn.lemmas.entry(word.lemma, pos)) is not None:
                name = f"{sentence.document}.{number}.{word.start}"
                place = sentence.text, word.start, word.end
                candidates = wn.lemmas.candidates([entry])
                instances.append(
                    Instance(
                        name, *place, word.lemma, word.senses, candidates, pos, sentence.document
                    )
                )
    return SenseCorpus("semcor", tuple(instances))


def _read(sentence: ElementTree.Element) -> tuple[str, tuple[Tagged, ...]]:
    text, words = "", []
    for element in sentence:
        written, lemma = (element.text or "").replace("_", " "), element.get("lemma", "")
        if element.tag == "wf":
            senses = []
            for code in element.get("lexsn", "").split(";"):
                with suppress(StsimError):  # no sense was given, or WordNet 3.0 has lost it
                    senses.append(wordnet().sense(f"{lemma}%{code}"))
            span, tag = (len(text), len(text) + len(written)), element.get("pos", "")
            words.append(Tagged(*span, tag, lemma, tuple(senses), "pn" in element.attrib))
        text += written + " "
    return text.rstrip(), tuple(words)
