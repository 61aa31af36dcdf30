"""The download of a document's senses, which the sense reader takes back."""

from collections.abc import Iterator, Sequence

from stsim_core.base.settings import Settings
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.stamps import Columns, stamped
from stsim_core.senses.document import Document, DocumentWord
from stsim_core.text.words import look_up

_ROLES = {role: role for role in ("text", "word", "sense")}
_NAMES = "document text word start end document_start document_end candidates sense"


def document_csv(documents: Sequence[Document], settings: Settings, name: str = "1") -> str:
    """A row for each word that got a sense, and columns for each method's reading of one text.

    `start` and `end` count characters in the row's sentence, and `document_start` and
    `document_end` in the whole text. `sense` is for the right sense, so it holds overrides only.
    """
    by_span = [{(w.start, w.end): w for w in _tagged(document)} for document in documents]
    first = {span: word for words in reversed(by_span) for span, word in words.items()}
    spans = sorted(first)
    rows = [(name, *_row(first[span])) for span in spans]
    own: Columns = {title: [row[i] for row in rows] for i, title in enumerate(_NAMES.split())}
    added: Columns = {}
    for document, words in zip(documents, by_span, strict=True):
        choices = [_choice(words[span]) if span in words else ("", "", "") for span in spans]
        for i, title in enumerate(("", " margin", " decided by")):
            added[document.method + title] = [choice[i] for choice in choices]
    columns = stamped(own, added, settings.spelled() | _ROLES, range(len(spans)))
    return to_csv(columns, zip(*columns.values(), strict=True))


def _tagged(document: Document) -> Iterator[DocumentWord]:
    for number in range(len(document.sentences)):
        yield from (word for word in document.words_of(number) if word.sense)


def _row(word: DocumentWord) -> tuple[object, ...]:
    """Candidates are listed for a phrase, whose words alone would not give them."""
    read = word.in_sentence
    phrase = look_up(read.text).form != word.form or not read.text.isalnum()
    candidates = " ".join(each.sense for each in word.candidates) if phrase else ""
    place = read.passage.text, read.text, read.start, read.end, word.start, word.end
    return *place, candidates, word.sense if word.overridden else ""


def _choice(word: DocumentWord) -> tuple[object, ...]:
    """The method's own, whatever overrides it."""
    sense = max(word.candidates, key=lambda c: c.score).sense if word.overridden else word.sense
    return sense, round(word.margin, 9), ("fallback" if word.fallback else "tie") * word.tie
