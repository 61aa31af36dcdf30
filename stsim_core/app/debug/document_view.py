"""A document as prose with its doubtful words marked, and one word's evidence and other uses."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby

from stsim_core.app.debug.candidates import candidate_list
from stsim_core.app.debug.debug_state import DebugState
from stsim_core.base.batches import batches
from stsim_core.debugging.contrast import contrast
from stsim_core.debugging.spelling import overrides_in, with_override
from stsim_core.senses.document import Document, DocumentWord
from stsim_core.views.labelled_text import labelled_text
from stsim_core.views.markup import Html, action, in_excerpt, join, note, tag
from stsim_core.views.sense import named_sense, sense_tag
from stsim_core.views.why import why

_PAGE_CHARACTERS = 2_500
_USES, _AROUND = 5, 34  # listed for each sense; characters each side


def word_at(document: Document, offset: int) -> DocumentWord | None:
    words = document.words_of(_sentence_at(document, offset))
    return next((word for word in words if word.start <= offset < word.end), None)


def _sentence_at(document: Document, offset: int) -> int:
    """The first that has not ended by then."""
    number = bisect_right(document.sentences, offset, key=lambda sentence: sentence.end)
    return min(number, len(document.sentences) - 1)


def picked_word(document: Document, at: int | None) -> DocumentWord:
    """The word at this offset, or else a doubtful one near it."""
    if at is not None and (word := word_at(document, at)):
        return word
    return _first_doubtful(document, _sentence_at(document, at or 0))


def _first_doubtful(document: Document, start: int) -> DocumentWord:
    """In this sentence, or in the next that has words."""
    numbers = [*range(start, len(document.sentences)), *range(start)]
    worded = (words for words in map(document.words_of, numbers) if words)
    return max(next(worded), key=lambda word: (word.doubtful, bool(word.sense)))


def prose(document: Document, picked: DocumentWord) -> Html:
    """The page that holds the picked word."""
    pages, page = _page(document, picked.sentence)
    words = {number: document.words_of(number) for number in page}
    doubts = {w.position: "doubtful" for some in words.values() for w in some if w.doubtful}

    def paragraph(numbers: Sequence[int]) -> Html:
        start, end = document.sentences[numbers[0]].start, document.sentences[numbers[-1]].end
        return labelled_text(
            document.text[start:end],
            [word for number in numbers for word in words[number]],
            picked=picked.position,
            picking=lambda word: {"at": word.start},
            doubts=doubts,
            labels=False,
            offset=start,
        )

    def turn(label: str, by: int) -> Html:
        number = pages.index(page) + by
        there = 0 <= number < len(pages)
        to = {"at": _first_doubtful(document, pages[number][0]).start if there else None}
        return action(label, to=to, disabled=not there, data_id=label)

    paragraphs = groupby(page, key=lambda number: document.sentences[number].paragraph)
    turns = len(pages) > 1 and [
        turn("Previous", -1),
        turn("Next", 1),
        tag("span.soft", f"Page {pages.index(page) + 1} of {len(pages)}."),
    ]
    foreign = sum(not sentence.passage.english for sentence in document.sentences)
    key = f"? marks the {len(doubts)} words here for which another sense came close."
    unread = bool(foreign) and f" Sentences left unread as not English: {foreign}."
    body = (paragraph(list(numbers)) for _, numbers in paragraphs)
    return join(
        tag("div.scroll.prose", body, data_keep=f"page {page[0]}"),
        tag("div.chips.small", turns, tag("span.soft", key, unread)),
    )


def uses(document: Document, picked: DocumentWord, all_of: str) -> Html | None:
    """The word's uses in the whole document, by sense. Those of `all_of` are listed in full."""
    by_sense = document.uses(picked.position) if picked.sense else {}
    if sum(map(len, by_sense.values())) < 2:
        return tag("p.small.soft", "This is its only use in the document.") if by_sense else None

    def use(position: int) -> Html:
        word = document.word(position)
        said = in_excerpt(document.text, word.start, word.end, _AROUND)
        current = position == picked.position and "true"
        return tag("li", action(said, to={"at": word.start}, cls="value", aria_current=current))

    def group(sense: str, positions: list[int]) -> Html:
        shown = positions[: 40 * _USES if sense == all_of else _USES]
        left = len(positions) - len(shown)
        more = action(
            f"{left:,} more", to={"all_uses": sense}, cls="link", disabled=sense == all_of
        )
        head = tag("p", named_sense(picked.form, sense), f" ({len(positions):,})")
        return join(head, tag("ul", map(use, shown), bool(left) and tag("li", more)))

    groups = (group(*each) for each in by_sense.items())
    return tag("section.word-uses.small", tag("h2", "Its uses in this document"), groups)


def evidence(excerpt: Document, start: int, expected: str | None, spelled: str) -> Html:
    """`excerpt` is the document with only the word's sentence, and without the overrides."""
    word = word_at(excerpt, start)
    assert word
    if not word.sense:
        return note(tag("b", f"“{word.text}” has no sense: it is {word.reason}."))
    forced = overrides_in(spelled).get(start)
    found, sentence = contrast(word, expected or forced), excerpt.sentences[0]
    buttons = []
    if found.rival and found.rival.sense != forced:
        to = {"corrected": with_override(spelled, start, found.rival.sense)}
        label = f"Override with “{sense_tag(word.form, found.rival.id)}”"
        buttons.append(action(label, to=to, data_id="override"))
    if forced:
        to = {"corrected": with_override(spelled, start, None)}
        buttons.append(action("Undo the override", to=to, data_id="override"))
    alone = DebugState.opening(
        text1=sentence.text, word=word.in_sentence.start, method=excerpt.method, alone=True
    )
    buttons.append(action("Debug this sentence by itself", to=alone, cls="link"))
    wanted = (expected,) if expected else ()
    return join(
        why(word, found, expected, tag("div.chips.remedies", buttons)),
        candidate_list(word, wanted, forced, f"document {start}"),
    )


def _page(document: Document, sentence: int) -> tuple[list[range], range]:
    lengths = [len(each.text) for each in document.sentences]
    pages = [range(*s.indices(len(lengths))) for s in batches(lengths, most=_PAGE_CHARACTERS)]
    return pages, next(page for page in pages if sentence in page)
