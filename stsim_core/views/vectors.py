"""U, V1 and V2 as one aligned table, and the cosine with its numbers filled in."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import hypot
from typing import Literal

from stsim_core.base.blocks import enough_decimals
from stsim_core.engine.union_set import Cell, Item, Vectors
from stsim_core.views.markup import Html, join, link_button, tag
from stsim_core.views.sense import sense_link, sense_tag
from stsim_core.views.tables import table

BLANK = "?"
Place = tuple[int, int]  # which vector (0 or 1), and which word of U


def number(value: float) -> str:
    """Three decimals, rounded; an exact 0 or 1 is written short."""
    return f"{value:.0f}" if value in (0, 1) else f"{value:.3f}"


def item_names(trace: Vectors) -> dict[Item, str]:
    """Each member of U by its word, with a star for each earlier sense of that word."""
    seen, names = Counter[str](), {}
    for item in trace.union:
        names[item] = item.word + "*" * seen[item.word]
        seen[item.word] += 1
    return names


def vector_table(
    trace: Vectors,
    sides: tuple[str, str] = ("Text 1", "Text 2"),
    *,
    senses: bool = True,
    products: bool = False,
    hidden: Collection[Place] = (),
    style: Literal["page", "sheet"] = "page",
    printed: Mapping[Item, tuple[float, float]] | None = None,
) -> Html:
    """Each cell names the word that gave its value; on a page, it opens the path to that word.

    `senses` names each sense, `hidden` cells are left for the reader to work out,
    and `printed` gives a paper's two values.
    """
    heads = ["U", f"V1\n{sides[0]}", f"V2\n{sides[1]}", *["V1 × V2"] * products]
    rows, names = [], item_names(trace)
    for u, (item, product) in enumerate(zip(trace.union, trace.products, strict=True)):
        below: object = senses and tag("small.soft", "not in WordNet")
        if senses and item.sense:
            link = tag("small.name", sense_link(item.word, item.id))
            below = tag("small", sense_tag(item.word, item.id)), link
        cells = [
            tag(
                "th",
                names[item],
                below,
                scope="row",
                data_row=heads[0],
                title=item.gloss if senses else None,
            )
        ]
        for v, (role, cell) in enumerate([("first", trace.v1[u]), ("second", trace.v2[u])]):
            if (v, u) in hidden:
                blank = tag("b", BLANK if style == "page" else "\xa0"), tag("small", "\xa0")
                cells.append(tag("td.asked", blank, cls=role, data_row=heads[v + 1]))
                continue
            paper = printed and item in printed and f"paper {printed[item][v]:g}"
            body = _entry(cell, names, style), tag("small", tag("i", paper)) if paper else None
            shade = f"--shade:{cell.value:.2f}"
            cells.append(tag("td", body, cls=role, style=shade, data_row=heads[v + 1]))
        if products:
            shown = "" if {(0, u), (1, u)} & set(hidden) else number(product)
            cells.append(tag("td.num", shown, data_row=heads[3]))
        rows.append(tag("tr", cells))
    look = "vectors tight" if style == "page" and len(rows) > 11 else "vectors"
    letters = min(max(map(len, names.values()), default=0), 24)  # so that no word breaks
    titles = [text.replace("\n", ": ") for text in heads]
    return table(titles, rows, cls=look, style=f"--words:{len(rows)};--letters:{letters}")


def _entry(cell: Cell, names: Mapping[Item, str], style: str) -> Html:
    source = names[cell.source] if cell.source else "no match"
    body = join(tag("b.num", number(cell.value)), tag("small", "itself" if cell.member else source))
    if style == "sheet" or cell.member or not cell.item.sense or not cell.nearest:
        return body
    return link_button(body, a=cell.item.sense, b=cell.nearest.sense or "", measure=cell.measure)


def cosine_of(dot: float, norms: tuple[float, float], cosine: float) -> Html:
    """The formula with its numbers."""
    shown = enough_decimals([dot, *norms], lambda v: v[0] / (v[1] * v[2] or 1), cosine)
    return tag(
        "p.formula",
        "cosine = V1·V2 / (|V1| × |V2|) = ",
        tag("span.num", f"{shown[0]} / ("),
        tag("span.first.ink.num", shown[1]),
        " × ",
        tag("span.second.ink.num", shown[2]),
        ") = ",
        tag("b.num", f"{cosine:.3f}"),
    )


def cosine_formula(trace: Vectors) -> Html:
    if not all(trace.norms):
        return tag("p.formula", "One side has no words, so the score is ", tag("b", "0"), ".")
    return cosine_of(trace.dot, trace.norms, trace.cosine)


def cosine_sums(trace: Vectors) -> Html:
    return sums_of([cell.value for cell in trace.v1], [cell.value for cell in trace.v2])


def sums_of(v1: Sequence[float], v2: Sequence[float]) -> Html:
    """The three sums behind a cosine, term by term."""

    def length(name: str, role: str, entries: Sequence[float]) -> Html:
        norm = hypot(*entries)
        squares = _added(enough_decimals(entries, lambda v: hypot(*v), norm), "²")
        label = tag("b.ink", f"|{name}|", cls=role)
        return tag("p", label, f" = √({squares}) = ", tag("b", f"{norm:.3f}"))

    products = [a * b for a, b in zip(v1, v2, strict=True)]
    terms = _added(enough_decimals(products, sum, dot := sum(products)))
    return tag(
        "div.small.sums",
        tag("p", tag("b", "V1·V2"), f" = {terms} = ", tag("b", f"{dot:.3f}")),
        length("V1", "first", v1),
        length("V2", "second", v2),
    )


def _added(terms: Sequence[str], power: str = "") -> str:
    """Equal terms are gathered, and zeros left out."""
    counts = Counter(term for term in terms if term != "0")
    return " + ".join(f"{n} × " * (n > 1) + term + power for term, n in counts.items()) or "0"
