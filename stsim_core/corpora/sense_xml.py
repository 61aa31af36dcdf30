"""Sense data in XML as a table: all-words corpora, fine or coarse, and Senseval's lexical samples.

The columns are those of sense rows, so one reader says what they mean.
"""

import html
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import MAX_ROWS, too_large
from stsim_core.corpora.table import Table

_NAMES = ("id", "text", "word", "start", "lemma", "pos", "sense")
_Row = tuple[int, str, str, str, int, str, str, str]  # its line, then a cell for each name
_START = re.compile(rb"\W*<(\?xml|!DOCTYPE|!--|(corpus|lexelt|instance|text|sentence|html)[\s>])")
_CONTEXT = re.compile(r"<context>(.*?)<head\b[^>]*>(.*?)</head>(.*?)</context>", re.DOTALL)


def is_xml(data: bytes) -> bool:
    return bool(_START.match(data[:1000].replace(b"\0", b"")))


def xml_table(text: str) -> Table:
    """A row for each instance."""
    if text.count("<instance") > MAX_ROWS:
        raise too_large("instances")
    rows = list(_lexical_sample(text) if "<context>" in text else _all_words(text))
    if not rows:
        raise StsimError(
            "This XML has no <instance> inside a <sentence>, so it is not in the all-words format, "
            "and no <context> with a <head>, as a lexical sample has."
        )
    lines, *columns = zip(*rows, strict=True)
    cells = dict(zip(_NAMES, (tuple(map(str, column)) for column in columns), strict=True))
    filled = {name: column for name, column in cells.items() if any(column) or name == "word"}
    return Table(tuple(filled), tuple(filled.values()), lines, has_header=True)


def _all_words(text: str) -> Iterator[_Row]:
    """Raganato et al. (2017) put each word in an element; the coarse task leaves most bare."""
    for sentence in _parsed(text).iter("sentence"):
        whole, found = _spaced(sentence.text), []
        for child in sentence:
            word = _spaced("".join(child.itertext()))
            if child.tag == "instance":
                found.append((child, word[:-1], len(whole)))
            whole += word + _spaced(child.tail)
        whole = whole[:-1]
        for tag, word, start in found:
            name, lemma, pos = tag.get("id", ""), tag.get("lemma", ""), tag.get("pos", "")
            yield int(tag.attrib["line"]), name, whole, word, start, lemma, pos, ""


def _spaced(text: str | None) -> str:
    """Each word with one space after it."""
    return " ".join([*text.replace("_", " ").split(), ""]) if text and not text.isspace() else ""


def _parsed(text: str) -> Element:
    """Through expat itself, which can tell each element's line."""
    parser, tree = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler = lambda tag, attributes: tree.start(
        tag, attributes | {"line": str(parser.CurrentLineNumber)}
    )
    parser.EndElementHandler, parser.CharacterDataHandler = tree.end, tree.data
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise StsimError(f"This is not well-formed XML: {error}.") from error
    return tree.close()


def _lexical_sample(text: str) -> Iterator[_Row]:
    """Such files look like XML, but often have no root and use undefined entities."""
    line, item = 1, ""
    for part in re.split(r"(?=<(?:instance|lexelt)\s)", text):
        if part.startswith("<lexelt"):
            item = "".join(_values("item", part))
        elif part.startswith("<instance"):
            if not (context := _CONTEXT.search(part)):
                raise StsimError(f"The instance on line {line} has no <context> with a <head>.")
            before, word, after = (
                " ".join(html.unescape(re.sub(r"</?\w[^<>]*>", "", each)).split())
                for each in context.groups()
            )
            name, senses = "".join(_values("id", part)[:1]), " ".join(_values("senseid", part))
            lemma, _, pos = item.partition(".")  # as in "bass.n"
            whole, start = f"{before} {word} {after}".strip(), len(before) + bool(before)
            yield line, name, whole, word, start, lemma, pos, senses
        line += part.count("\n")


def _values(attribute: str, markup: str) -> list[str]:
    return [value for _, value in re.findall(rf"""\s{attribute}\s*=\s*(["'])(.*?)\1""", markup)]
