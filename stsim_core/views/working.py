"""The working behind one score: the one renderer of the blocks that traces give."""

from collections.abc import Iterable

from stsim_core.base import blocks
from stsim_core.evaluation.comparison import MeasureRow, Scored
from stsim_core.measures.measure import Measure, Trace
from stsim_core.views.choosing import switch
from stsim_core.views.markup import Html, bar, join, link_button, shorten, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import named_sense
from stsim_core.views.tables import scrolling, table, table_row
from stsim_core.views.vectors import cosine_formula, number, vector_table

MOST_ROWS = 200
_ABOUT_U = (
    "U holds the words of both texts, each in its sense. A text's vector has 1 for its "
    "own words, and for the others the best match that it can offer."
)


def working(row: MeasureRow, shown: Scored, trace: Trace, by_hand: bool = False) -> Html:
    """`by_hand` says that the visitor's overrides are in use, in the row's first score."""
    measure = row.measure
    switches = [
        switch(
            each.system.senses_title + ", and your overrides" * (by_hand and not working),
            to={"working": working},
            on=each is shown,
        )
        for each, working in zip(row.scores, (None, "without"), strict=False)
    ]
    side = "at or above" if shown.score >= measure.threshold else "below"
    about = [
        f"{measure.formula}. Range: {measure.range}. Source: {measure.source}.",
        "" if measure.own else f"The score is {side} its threshold of {measure.threshold:g}.",
        trace.corpus and f"Corpus: {trace.corpus}.",
    ]
    return tag(
        "div.working",
        tag("p", measure.summary),
        len(switches) > 1 and tag("div.chips.small", switches),
        bool(trace.note) and tag("p", f"{trace.note[:1].upper()}{trace.note[1:]}."),
        draw([*trace.blocks(), blocks.Folded("Formula, threshold and source", about)]),
    )


def unfinished(measure: Measure, trace: Trace) -> Html:
    """A working without its last step, for the reader to take."""

    def given(block: blocks.Block) -> Html | None:
        if isinstance(block, blocks.UnionVectors):
            return _vectors(block)
        return None if isinstance(block, blocks.Formula) else _block(block)

    last = blocks.Formula(f"{measure.formula} = ?")
    return tag("div.working", tag("p", measure.summary), map(given, trace.blocks()), _block(last))


def draw(parts: Iterable[blocks.Block]) -> Html:
    """Blocks as HTML, for a page, a handout or a notebook.

    Args:
        parts: What a trace's `blocks` gives.

    >>> print(draw([blocks.Formula("2 / 4", 0.5)]))
    <p class="formula">2 / 4 = <b class="num">0.500</b></p>
    """
    return join(map(_block, parts))


def _block(block: blocks.Block) -> Html:
    match block:
        case str():
            return tag("p.small.soft", block) if block else join()
        case blocks.Formula(text, None):
            return tag("p.formula", text)
        case blocks.Formula(text, result):
            return tag("p.formula", text.replace("-", "−"), " = ", tag("b.num", f"{result:.3f}"))
        case blocks.Listing():
            return _listing(block)
        case blocks.Heatmap():
            return _heatmap(block)
        case blocks.Highlights(title, words, role):
            return tag("div.chips", tag("b", title), (tag("span.chip", w, cls=role) for w in words))
        case blocks.Strip(title, values):
            bars = (tag("i", style=f"--value:{value:.2f}") for value in values)
            label = f"{len(values)} numbers, as bars"
            strip = tag("div.strip", bars, cls=title.role, role="img", aria_label=label)
            return picture(tag("b.small", _inline(title)), strip, name=f"{title.role}-vector")
        case blocks.UnionVectors(vectors):
            return join(_vectors(block), cosine_formula(vectors))
        case blocks.Beside(left, right):
            return tag("div.beside", draw([left, right]))
        case blocks.Folded(title, inner):
            summary = tag("summary.small", title)
            return tag("details.folded", summary, draw(inner), data_keep=title)


def _vectors(block: blocks.UnionVectors) -> Html:
    listing = tag("div.listing", scrolling(vector_table(block.vectors), "The two vectors"))
    return picture(listing, name="vectors", caption=_ABOUT_U)


def _inline(cell: blocks.Inline) -> Html:
    match cell:
        case tuple():
            return join(map(_inline, cell))
        case blocks.Styled(text, "code"):
            return tag("code", text)
        case blocks.Styled(text, role):
            return tag("span.soft" if role == "soft" else f"span.ink.{role}", text)
        case blocks.Amount(text, fraction, role):
            return tag("span.num", bar(fraction, role), f" {text}")
        case blocks.SenseName(name):
            return named_sense("", name)
        case float():
            return join(number(cell))
        case _:
            return join(shorten(str(cell), 130))


def _listing(listing: blocks.Listing) -> Html:
    if not listing.rows:
        return tag("p", listing.empty) if listing.empty else join()
    rows = (
        table_row(_inline(name), (tag("td", _inline(cell)) for cell in cells))
        for name, *cells in listing.rows[:MOST_ROWS]
    )
    drawn = table(map(_inline, listing.head), rows, cls="rows small")
    cut = f" Only the first {MOST_ROWS} rows are drawn." * (len(listing.rows) > MOST_ROWS)
    body, caption = scrolling(drawn, listing.title), listing.caption + cut
    if any(isinstance(cell, blocks.Amount) for cell in listing.rows[0]):
        return picture(body, name=listing.title.lower(), caption=caption, cls="listing")
    return tag("div.listing", body, _block(caption))


def _heatmap(grid: blocks.Heatmap) -> Html:
    """A linked value opens the path between its two senses, or says why it is 0."""

    def label(word: str, remark: str) -> Html:
        return join(shorten(word, 24), bool(remark) and tag("small", remark))

    def cell(i: int, j: int) -> Html:
        value, counts = f"{grid.values[i, j]:.2f}", (i, j) in grid.boxed
        text = {"0.00": "0", "1.00": "1"}.get(value, value[1:])
        body = join(text, counts and tag("span.unseen", " counts"))
        if link := grid.links.get((i, j)):
            body = link_button(body, a=link[0], b=link[1], measure=link[2])
        look = "counts" if counts else "zero" if text == "0" else None
        return tag("td", body, cls=look, style=f"--shade:{value}")

    head = [tag("th.second.ink", tag("span", label(*each)), scope="col") for each in grid.columns]
    rows = (
        table_row(label(*each), (cell(i, j) for j in range(len(head))), cls="first ink")
        for i, each in enumerate(grid.rows)
    )
    drawn = table([tag("td"), *head], rows, cls="word-grid")
    hint = tag("span", " Pick a value to see where it comes from.", data_page_only=True)
    caption = grid.caption, bool(grid.links) and hint
    return picture(scrolling(drawn, "Word against word"), name="words", caption=caption)
