"""Results as a notebook shows them, put together from the pages' views."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from stsim_core.base.blocks import Block, Folded
from stsim_core.debugging.contrast import contrast, ranked
from stsim_core.engine.links import Link
from stsim_core.measures.measure import Trace
from stsim_core.senses.document import Document, DocumentWord
from stsim_core.senses.result import Identification, WordResult
from stsim_core.views.amounts import score_text
from stsim_core.views.chains import chains, link_formula
from stsim_core.views.difference_marks import marked
from stsim_core.views.labelled_text import MOST_LABELLED, labelled_text
from stsim_core.views.markup import Html, join, note, shorten, tag
from stsim_core.views.sense import named_sense
from stsim_core.views.static import embedded, inert
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.why import why
from stsim_core.views.working import draw

# A notebook keeps every output in its file, so these bound what is drawn.
_MOST_WORDS, _MOST_CHARACTERS, _LARGEST_BLOCK = 150, 400, 60_000


def as_output(result: Identification | Document | WordResult | Trace | Link) -> str:
    """Self-contained HTML for a cell's output."""
    match result:
        case Identification():
            return embedded(_text(result))
        case Document():
            return embedded(_document(result))
        case WordResult():
            return embedded(_in_context(result), _reasons(result))
        case Trace():
            return embedded(_working(result))
        case Link():
            return embedded(link_formula(result), chains(result))


def _text(found: Identification) -> Html:
    words, target = found.words[:_MOST_WORDS], found.target
    text = _up_to(found.text, words[-1].end if words else 0)
    return join(
        labelled_text(text, words, picked=target.position if target else None),
        _reasons(target) if target else _about(found, words, len(found.words)),
    )


def _document(found: Document) -> Html:
    words: list[DocumentWord] = []
    for number in range(len(found.sentences)):
        if len(words) < _MOST_WORDS:
            words += found.words_of(number)[: 2 * _MOST_WORDS - len(words)]
    doubts = {word.position: "doubtful" for word in words if word.doubtful}
    total = sum(len(each.passage.words) for each in found.sentences)

    def paragraph(some: Sequence[DocumentWord]) -> Html:
        start, end = found.sentences[some[0].sentence].start, found.sentences[some[-1].sentence].end
        text = _up_to(found.text[start:end], some[-1].end - start)
        return labelled_text(text, some, doubts=doubts, offset=start)

    paragraphs = groupby(words, key=lambda word: found.sentences[word.sentence].paragraph)
    key = bool(doubts) and "Doubtful: another sense came close. "
    return join((paragraph(list(some)) for _, some in paragraphs), _about(found, words, total, key))


def _up_to(text: str, end: int, more: int = 20) -> str:
    return text[:end] + shorten(text[end:], more)


def _about(
    found: Identification | Document, words: Sequence[WordResult], total: int, key: object = None
) -> Html:
    if found.problem:
        return note(found.problem)
    cut = len(words) < total and f"The first {len(words)} of {total:,} words are drawn. "
    tagged = [word for word in words if word.sense]
    hardest = max(tagged, key=lambda word: len(word.candidates), default=None)
    # A written word stands for its first use.
    name = hardest and (hardest.text if found.word(hardest.text) == hardest else hardest.position)
    hint = hardest and [tag("code", f".word({name!r})"), " shows why, and "]
    rows = (table_row(word.text, tag("td", _glossed(word))) for word in tagged[:MOST_LABELLED])
    title = "The senses" if len(tagged) <= MOST_LABELLED else f"The first {MOST_LABELLED} senses"
    said = f"Senses by {found.method}. ", key, cut, hint, tag("code", ".to_frame()"), " lists all."
    return join(tag("p.small.soft", said), bool(tagged) and _folded(title, ("Word", "Sense"), rows))


def _glossed(word: WordResult, sense: str | None = None) -> Html:
    return named_sense(word.form, sense or word.sense or "", 100)


def _folded(title: str, head: Sequence[str], rows: Iterable[Html]) -> Html:
    listing = scrolling(table(head, rows, cls="rows small"), title)
    return tag("details.folded", tag("summary.small", title), listing)


def _in_context(word: WordResult) -> Html:
    word = word.in_sentence if isinstance(word, DocumentWord) else word
    text, reach = word.passage.text, _MOST_CHARACTERS // 2
    start = text.find(" ", word.start - reach, word.start) + 1 if word.start > reach else 0
    near = _up_to(text[start:], word.end - start, reach)
    return labelled_text(near, [word], picked=word.position, offset=start)


def _reasons(word: WordResult) -> Html:
    if not word.sense:
        return note(f"“{word.text}” has no sense: it is {word.reason}.")
    given, said = None, None
    if word.overridden:
        given = word.sense
        said = note("You chose ", named_sense(word.form, given), ". The method's choice follows.")
        word = replace(word, sense=ranked(replace(word, sense=None))[0].sense, overridden=False)
    rows = (
        table_row(_glossed(word, each.sense), tag("td.num", score_text(each.score, word.method)))
        for each in ranked(word)
    )
    # A method's own picture comes with its table of scores.
    scores = word.picture is None and _folded("Every candidate", ("Sense", "Score"), rows)
    return join(said, why(word, contrast(word, given), given), scores)


def _working(trace: Trace) -> Html:
    def bounded(block: Block) -> Html:
        drawn = inert(draw([block]))
        too_large = "This part is too large to draw here. See .to_frame()."
        return drawn if len(drawn) <= _LARGEST_BLOCK else draw([too_large])

    asked = trace.asked
    score = tag("b.num", f"{trace.score:.3f}")
    texts = (
        tag("p", tag("b.ink", f"Text {n} ", cls=role), shorten(text, _MOST_CHARACTERS))
        for n, role, text in zip((1, 2), ("first", "second"), asked.texts, strict=False)
    )
    about = [asked.about, trace.corpus and f"Corpus: {trace.corpus}."]
    return tag(
        "div.working",
        tag("h2", asked.title, ": ", score),
        marked(asked.texts, trace.differences) if asked.texts and trace.differences else texts,
        bool(trace.note) and note(f"{trace.note[:1].upper()}{trace.note[1:]}."),
        map(bounded, trace.blocks()),
        any(about) and draw([Folded("Formula and source", about)]),
    )
