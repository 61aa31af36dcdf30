"""Two senses under each word measure, and every sense of one word against the other's."""

from collections.abc import Sequence

import numpy as np

from stsim_core.app.words.shown_words import shown_pair, shown_words
from stsim_core.app.words.words_state import WordsState
from stsim_core.base.settings import Settings
from stsim_core.engine.links import Link, link
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses, closest, opposed, sense_table
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.lexicon.relatives import opposites
from stsim_core.views import tables
from stsim_core.views.chains import chains, remark, value_text, working
from stsim_core.views.choosing import measure_row, switch
from stsim_core.views.markup import Html, action, join, note, tag
from stsim_core.views.questions import StepQuestion
from stsim_core.views.sense import named_sense, sense_words

_ROOMY = 9  # the most columns whose heads still lie flat


def words_of_text(number: int, words: Sequence[str], current: str, view: str) -> Html:
    """Buttons that make a word of Text 1 the first word, or one of Text 2 the second."""
    buttons = [switch(w, to={"view": view, f"word{number}": w}, on=w == current) for w in words]
    return tag("div.chips.small", tag("span.soft", f"From Text {number}:"), buttons)


def measures_and_chains(
    a: Senses,
    b: Senses,
    pair: tuple[int, int],
    measure: str,
    settings: Settings,
    locked: bool = False,
) -> Html:
    """Every formula with its numbers, beside the drawing for one. If `locked`, bare formulas."""
    links = {name: link(*pair, name, settings) for name in WORD_MEASURES}
    remarks = {remark(drawn) for drawn in links.values() if not locked}
    common = remarks.pop() if len(remarks) == 1 else None

    def row(name: str, drawn: Link) -> Html:
        about, said = WORD_MEASURES[name], not (common or locked) and remark(drawn)
        formula = tag("span.soft", about.formula), " = ", "?" if locked else working(drawn)
        summary = f"{about.summary} Range {about.range}; {about.source}."
        smalls = said and tag("small", said), name == measure and tag("small.soft", summary)
        return measure_row(name, measure, tag("td", formula, smalls))

    table = tag("table.rows.word-measures", tag("tbody", (row(*each) for each in links.items())))
    drawing = chains(links[measure], links["path"].edges, (a.word, b.word))
    left = tag("div", _opposites(a, b, pair), table, common and note(common))
    return tag("div.word-panes", left, drawing)


def question(now: WordsState) -> StepQuestion | None:
    """What the view of two words asks, as a question of a lesson."""
    if (now.view or now.usual_view) != "measures":
        return None
    words = shown_words(now)
    pair, title = shown_pair(*words), WORD_MEASURES[now.measure].title
    drawn = link(*pair, now.measure, now.settings)
    if not np.isfinite(drawn.value):
        return None
    a, b = (sense_words(word.senses().word, s) for word, s in zip(words, pair, strict=True))
    why = remark(drawn) or f"{title} = {working(drawn).striptags()}."
    return StepQuestion(
        f"What is {title} for “{a}” and “{b}”?", "number", drawn.value, decimals=2, why=why
    )


def _opposites(a: Senses, b: Senses, pair: tuple[int, int]) -> Html | None:
    found = pair if pair[1] in opposites(pair[0]) else opposed(a, b)
    if not found:
        return None
    said = tag("b", f"“{a.word}” and “{b.word}” are opposites")
    if found == pair:
        return note(said, ". WordNet says so, but these measures follow only its hierarchy.")
    to = _pinning(a, b, *found)
    return note(said, " in ", action("two other senses", to=to, cls="link"), ".")


def _pinning(a: Senses, b: Senses, first: int, second: int) -> dict[str, object]:
    names = wordnet().names
    return {"word1": a.word, "word2": b.word, "sense1": names[first], "sense2": names[second]}


def heatmap(
    a: Senses, b: Senses, picked: tuple[int, int], measure: str, settings: Settings
) -> Html:
    """A block for each part of speech: between two different ones, every value is 0."""
    wn, table = wordnet(), sense_table(a, b, measure, settings)
    top = float(table[np.isfinite(table)].max(initial=0)) or 1

    names_a, names_b = ([wn.names[sense] for sense in senses.ids] for senses in (a, b))

    def opening(i: int, j: int) -> dict[str, object]:
        drawing = f"{names_a[i]} {names_b[j]} {measure}"
        return _pinning(a, b, a.ids[i], b.ids[j]) | {"link": drawing}

    def cell(i: int, j: int) -> Html:
        value = float(table[i, j])
        text = f"{value:.2f}" if 0 < value < np.inf else value_text(value)
        shade = f"--shade:{min(value / top, 1):.2f}"
        look = "picked" if (a.ids[i], b.ids[j]) == picked else None
        return tag("td", action(text, to=opening(i, j)), style=shade, cls=look)

    def block(pos: int, rows: Sequence[int], columns: Sequence[int]) -> Html:
        heads = [tag("th", named_sense(b.word, b.ids[j]), scope="col") for j in columns]
        body = [
            tables.table_row(named_sense(a.word, a.ids[i]), (cell(i, j) for j in columns))
            for i in rows
        ]
        look = "crowded" if len(columns) > _ROOMY else None
        grid = tables.table([f"{POS_NAMES[pos].title()}s", *heads], body, cls=look)
        return tag("div.scroll.heat", grid, data_keep=f"heat{pos}")

    pos_a, pos_b = wn.pos[list(a.ids)], wn.pos[list(b.ids)]
    blocks = [
        block(pos, np.flatnonzero(pos_a == pos).tolist(), np.flatnonzero(pos_b == pos).tolist())
        for pos in np.intersect1d(pos_a, pos_b).tolist()
    ]
    across = int((pos_a[:, None] != pos_b).sum())
    i, j = closest(table)
    nearest = [
        "Closest: ",
        action(
            f"{sense_words(a.word, a.ids[i])}, and {sense_words(b.word, b.ids[j])}",
            to=opening(i, j),
            cls="link",
        ),
        f", at {value_text(table[i, j])}. Pick a value to draw its path. ",
    ]
    zeros = (
        f"{across:,} of the {table.size:,} pairs are 0 and not shown: different parts of speech "
        "share no hierarchy."
    )
    flat = table.size > across and not table[i, j] and "Every value is 0. Pick one to see why. "
    said = tag("p.small", bool(table[i, j]) and nearest, flat, bool(across) and zeros)
    return join(said, tag("div.heats", blocks))
