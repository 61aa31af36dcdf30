"""The XML format of Raganato, Camacho-Collados and Navigli (2017), with its file of keys."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from stsim_core.base.errors import StsimError
from stsim_core.base.limits import check_text
from stsim_core.corpora import formats
from stsim_core.corpora.catalogue import CORPORA
from stsim_core.corpora.file_limits import MAX_ROWS, too_large
from stsim_core.corpora.instances import Instance, SenseCorpus
from stsim_core.corpora.table import Source, load, quote
from stsim_core.lexicon import wordnet

_POS = {"NOUN": 0, "VERB": 1, "ADJ": 2, "ADV": 3}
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
    files = CORPORA["all-words"]
    return read_xml(files.read(f"{stem}.data.xml"), files.read(f"{stem}.gold.key.txt"), name)


def keys_beside(path: str | Path) -> Path | None:
    """The key file that goes with x.data.xml, if there is one: x.gold.key.txt."""
    path = Path(path)
    stem = path.stem.removesuffix(".data")
    found = (path.with_name(stem + end) for end in (".gold.key.txt", ".key.txt", ".key"))
    return next((each for each in found if each.is_file()), None)


def read_xml(data: Source, keys: Source | None = None, name: str = "") -> SenseCorpus:
    """Candidates are the senses of the given lemma and part of speech."""
    try:
        root = ElementTree.fromstring(load(data).lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise StsimError(f"This is not well-formed XML: {error}.") from error
    if sum(1 for _ in root.iterfind(".//{*}instance")) > MAX_ROWS:
        raise too_large("instances")
    gold = {} if keys is None else _read_keys(load(keys))
    sentences = root.iterfind(".//{*}sentence")
    instances = tuple(each for sentence in sentences for each in _instances(sentence, gold))
    if not instances:
        raise StsimError(
            "This XML has no <instance> inside a <sentence>, so it is not in the all-words format."
        )
    ids = {each.id for each in instances}
    if keys is not None and ids.isdisjoint(gold):
        raise StsimError(
            f"The key file names none of the XML's instances, such as {quote(instances[0].id)}. "
            "Give the key file that belongs to it."
        )
    remarks = {
        "Instances without a key, so not evaluated": [
            each.id for each in instances if gold and not each.gold
        ],
        "Keys for no instance": [each for each in gold if each not in ids],
        "Instances whose lemma and part of speech WordNet lacks, so read as written": [
            each.id for each in instances if each.candidates is None
        ],
    }
    notes = [f"{what}: {len(x):,}, such as {quote(x[0])}." for what, x in remarks.items() if x]
    return SenseCorpus(name, instances, tuple(notes))


def _read_keys(data: bytes) -> dict[str, tuple[int, ...]]:
    """Each line holds an instance's id, then its right senses."""
    wn = wordnet()
    gold: dict[str, tuple[int, ...]] = {}
    text = formats.decode(data, formats.detect_encoding(data))
    for number, line in enumerate(text.splitlines(), 1):
        name, *senses = line.split() or ["#"]
        if not name.startswith("#"):
            try:
                gold[name] = gold.get(name, ()) + tuple(map(wn.sense, senses))
            except StsimError as error:
                raise StsimError(f"Line {number} of the key file: {error}") from error
    return gold


def _instances(
    sentence: ElementTree.Element, gold: dict[str, tuple[int, ...]]
) -> Iterator[Instance]:
    lemmas = wordnet().lemmas
    words = [" ".join((word.text or "").replace("_", " ").split()) for word in sentence]
    text = check_text(" ".join(words), f"The sentence {quote(sentence.get('id', ''))}")
    start = 0
    for element, written in zip(sentence, words, strict=True):
        if element.tag.endswith("instance"):
            name, lemma = element.get("id", ""), element.get("lemma", written.lower())
            pos = _POS.get(element.get("pos", "").upper())
            entry = None if pos is None else lemmas.entry(lemma, pos)
            candidates = None if entry is None else lemmas.candidates([entry])
            end = start + len(written)
            yield Instance(name, text, start, end, lemma, gold.get(name, ()), candidates, pos)
        start += len(written) + 1
