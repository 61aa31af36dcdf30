"""Two senses under each word measure, and every sense of one word against the other's."""

from collections.abc import Sequence

import numpy as np

from stsim_core.base.settings import Settings
from stsim_core.engine.links import Link, link
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.engine.word_pairs import Senses, closest, sense_table
from stsim_core.lexicon import POS_NAMES, wordnet
from stsim_core.views import tables
from stsim_core.views.chains import chains, remark, value_text, working
from stsim_core.views.choosing import measure_row, switch
from stsim_core.views.markup import Html, action, join, tag
from stsim_core.views.sense import sense_label, sense_text

_ROOMY = 9  # the most columns whose heads still lie flat, with a gloss


def words_of_text(number: int, words: Sequence[str], current: str) -> Html:
    """Buttons that make a word of Text 1 the first word, or one of Text 2 the second."""
    buttons = [switch(word, to={f"word{number}": word}, on=word == current) for word in words]
    return tag("div.chips.small", tag("span.soft", f"From Text {number}:"), buttons)


def measures_and_chains(a: int, b: int, measure: str, settings: Settings) -> Html:
    """Every formula with its numbers, beside the drawing for one of them."""
    links = {name: link(a, b, name, settings) for name in WORD_MEASURES}

    def row(name: str, drawn: Link) -> Html:
        about, said = WORD_MEASURES[name], remark(drawn)
        formula = tag("span.soft", about.formula), " = ", working(drawn)
        summary = tag("small.soft", f"{about.summary} Range {about.range}; {about.source}.")
        return measure_row(name, measure, tag("td", formula, said and tag("small", said), summary))

    table = tag("table.rows.word-measures", tag("tbody", (row(*each) for each in links.items())))
    key = (
        "a and b are the two senses, and c their common ancestor. Pick a measure to draw its path."
    )
    drawing = chains(links[measure], links["path"].edges)
    return tag("div.word-panes", tag("div", table, tag("p.small.soft", key)), drawing)


def heatmap(
    a: Senses, b: Senses, picked: tuple[int, int], measure: str, settings: Settings
) -> Html:
    """A block for each part of speech: between two different ones, every value is 0."""
    wn, table = wordnet(), sense_table(a, b, measure, settings)
    top = float(table[np.isfinite(table)].max(initial=0)) or 1

    def label(senses: Senses, k: int) -> tuple[str, int, str, str]:
        return senses.word, k, wn.names[senses.ids[k]], wn.gloss(senses.ids[k])

    names_a, names_b = ([wn.names[sense] for sense in senses.ids] for senses in (a, b))

    def opening(i: int, j: int) -> dict[str, object]:
        senses = {"sense1": names_a[i], "sense2": names_b[j]}
        drawing = f"{names_a[i]} {names_b[j]} {measure}"
        return {"word1": a.word, "word2": b.word, **senses, "link": drawing}

    def cell(i: int, j: int) -> Html:
        value = float(table[i, j])
        text = f"{value:.2f}" if 0 < value < np.inf else value_text(value)
        shade = f"--shade:{min(value / top, 1):.2f}"
        look = "picked" if (i, j) == picked else None
        return tag("td", action(text, to=opening(i, j)), style=shade, cls=look)

    def block(pos: int, rows: Sequence[int], columns: Sequence[int]) -> Html:
        limit = 36 if len(columns) <= _ROOMY else 22
        heads = [
            tag("th", sense_label(*sense, limit), scope="col", title=sense_text(*sense, 200))
            for sense in (label(b, j) for j in columns)
        ]
        body = [
            tables.table_row(sense_label(*label(a, i), 50), (cell(i, j) for j in columns))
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
        action(f"{a.word} {i} and {b.word} {j}", to=opening(i, j), cls="link"),
        f", at {value_text(table[i, j])}. Pick a value to draw its path. ",
    ]
    zeros = (
        f"{across:,} of the {table.size:,} pairs are 0 and not shown: different parts of speech "
        "share no hierarchy."
    )
    flat = table.size > across and not table[i, j] and "Every value is 0. Pick one to see why. "
    said = tag("p.small", bool(table[i, j]) and nearest, flat, bool(across) and zeros)
    return join(said, tag("div.heats", blocks))
