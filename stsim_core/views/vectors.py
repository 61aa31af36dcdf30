"""U, V1 and V2 as one aligned table, and the cosine with its numbers filled in."""

from collections.abc import Collection
from typing import Literal

from stsim_core.engine.union_set import Cell, Item, Vectors
from stsim_core.views.markup import Html, join, link_button, shorten, tag
from stsim_core.views.questions import Place
from stsim_core.views.sense import sense_text
from stsim_core.views.tables import table

BLANK = "?"


def number(value: float) -> str:
    """Three decimals, rounded; an exact 0 or 1 is written short."""
    return f"{value:.0f}" if value in (0, 1) else f"{value:.3f}"


def item_name(item: Item, senses: bool) -> str:
    return f"{item.word} {item.number}" if senses and item.sense else item.word


def fits_one_band(trace: Vectors, senses: bool) -> bool:
    """Whether a projector shows all of U side by side. Part 1 shares the width with Algorithm 1."""
    return len(trace.union) <= (14 if senses else 11)


def vector_table(
    trace: Vectors,
    sides: tuple[str, str] = ("Text 1", "Text 2"),
    *,
    senses: bool = True,
    products: bool = False,
    hidden: Collection[Place] = (),
    style: Literal["page", "sheet"] = "page",
    printed: dict[str, tuple[float, float]] | None = None,
) -> Html:
    """Each cell names the word that gave its value; on a page, it opens the path to that word.

    `senses` shows sense numbers and names, `hidden` cells are left for the reader to work out,
    and `printed` gives a paper's two values by `item_name`.
    """
    heads = ["U", f"V1\n{sides[0]}", f"V2\n{sides[1]}", *["V1 × V2"] * products]
    rows, roomy = [], fits_one_band(trace, senses)
    for u, (item, product) in enumerate(zip(trace.union, trace.products, strict=True)):
        name = item_name(item, senses)
        title = item.sense and sense_text(item.word, item.number, item.sense, item.gloss or "", 200)
        below = senses and (
            tag("small.soft.name", item.sense or "not in WordNet"),
            roomy and tag("small.soft", shorten(item.gloss or "", 26)),
        )
        cells = [tag("th", name, below, scope="row", data_row=heads[0], title=title)]
        for v, (role, cell) in enumerate([("first", trace.v1[u]), ("second", trace.v2[u])]):
            if (v, u) in hidden:
                blank = tag("b", BLANK if style == "page" else "\xa0"), tag("small", "\xa0")
                cells.append(tag("td.asked", blank, cls=role, data_row=heads[v + 1]))
                continue
            paper = printed and name in printed and f"paper {printed[name][v]:g}"
            body = _entry(cell, senses, style), tag("small", tag("i", paper)) if paper else None
            shade = f"--shade:{cell.value:.2f}"
            cells.append(tag("td", body, cls=role, style=shade, data_row=heads[v + 1]))
        if products:
            shown = "" if {(0, u), (1, u)} & set(hidden) else number(product)
            cells.append(tag("td.num", shown, data_row=heads[3]))
        rows.append(tag("tr", cells))
    look = "vectors" if roomy or style == "sheet" else "vectors tight"
    titles = [text.replace("\n", ": ") for text in heads]
    return table(titles, rows, cls=look, style=f"--words:{len(rows)}")


def _entry(cell: Cell, senses: bool, style: str) -> Html:
    source = item_name(cell.source, senses) if cell.source else "no match"
    body = join(tag("b.num", number(cell.value)), tag("small", "itself" if cell.member else source))
    if style == "sheet" or cell.member or not cell.item.sense or not cell.nearest:
        return body
    return link_button(body, a=cell.item.sense, b=cell.nearest.sense or "", measure=cell.measure)


def cosine_formula(trace: Vectors, result: str | None = None) -> Html:
    """`result` stands in for the cosine itself."""
    first, second = trace.norms
    if not first * second:
        return tag("p.formula", "One side has no words, so the score is ", tag("b", "0"), ".")
    return tag(
        "p.formula",
        "cosine = V1·V2 / (|V1| × |V2|) = ",
        tag("span.num", f"{trace.dot:.3f} / ("),
        tag("span.first.ink.num", f"{first:.3f}"),
        " × ",
        tag("span.second.ink.num", f"{second:.3f}"),
        ") = ",
        tag("b.num", f"{trace.cosine:.3f}" if result is None else result),
    )


def cosine_sums(trace: Vectors) -> Html:
    """The three sums behind the cosine, term by term."""

    def length(name: str, role: str, cells: tuple[Cell, ...], norm: float) -> Html:
        ones = sum(cell.value == 1 for cell in cells)
        squares = [f"{ones} × 1²", *(f"{c.value:.3f}²" for c in cells if 0 < c.value < 1)]
        label = tag("b.ink", f"|{name}|", cls=role)
        return tag("p", label, f" = √({' + '.join(squares)}) = ", tag("b", f"{norm:.3f}"))

    terms = " + ".join(number(product) for product in trace.products if product) or "0"
    return tag(
        "div.small",
        tag("p", tag("b", "V1·V2"), f" = {terms} = ", tag("b", f"{trace.dot:.3f}")),
        length("V1", "first", trace.v1, trace.norms[0]),
        length("V2", "second", trace.v2, trace.norms[1]),
    )
