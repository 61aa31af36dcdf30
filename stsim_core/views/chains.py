"""Two hypernym chains, the ancestor where they meet, and the path that a word measure takes."""

import re
from collections.abc import Sequence

from stsim_core.engine.links import ChainStep, Link
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.lexicon import wordnet
from stsim_core.views.markup import Html, join, note, shorten, tag


def value_text(value: float) -> str:
    return "∞" if value == float("inf") else f"{value:.3f}" if value else "0"


def working(link: Link) -> Html:
    """The formula with its numbers filled in, and its value."""
    value = value_text(link.value)
    return join(link.working not in ("", value) and f"{link.working} = ", tag("b.num", value))


def remark(link: Link) -> str | None:
    """Why a value is 0, or is not 0 where one would expect it."""
    if link.reason:
        return f"It is 0 because {link.reason}."
    if link.chain_a[-1] == link.chain_b[-1]:
        return "Both are the same sense."
    if not link.shared:
        return "These verbs have no common ancestor, so IC(c) counts as 0."
    return None


def link_formula(link: Link, entry: float | None = None) -> Html:
    """`entry` is what a vector holds for this pair, which is said where it is another number."""
    measure = WORD_MEASURES[link.measure]
    formula = link.working and f"{measure.formula} = "
    scaled = entry is not None and abs(entry - link.value) > 1e-9
    said = [remark(link), scaled and f"Vector entries run from 0 to 1, so there it is {entry:.3g}."]
    return join(
        tag("p.formula", tag("b", measure.title), " = ", formula, working(link)),
        any(said) and note(" ".join(part for part in said if part)),
    )


def chains(link: Link, shortest: int | None = None) -> Html:
    """The drawing. `shortest` is the edges of the shortest path, which this one need not be."""
    shared = link.shared
    up, down = link.chain_a[shared:], link.chain_b[shared:]
    same = not up and not down
    above = [tag("li.above", _node(step)) for step in link.chain_a[: max(shared - 1, 0)]]
    if link.ancestor:
        role = "both senses" if same else "common ancestor c"
        role += "" if same else ", and sense a" * (not up) + ", and sense b" * (not down)
        above.append(tag("li.ancestor", _node(link.ancestor, role)))
    # Edges are counted up from a, then down to b.
    branches = [
        _branch(up, "first", "sense a", range(len(up), 0, -1) if shared else ()),
        _branch(down, "second", "sense b", range(len(up) + 1, 99) if shared else ()),
    ]
    return tag(
        "figure.chains",
        bool(shared) and tag("ol.trunk", above, aria_label="Shared, from the top down"),
        tag("div.branches", branches, cls="forked" if shared and up and down else None),
        tag("figcaption.small.soft", _caption(link, shortest)),
    )


def _branch(steps: Sequence[ChainStep], role: str, name: str, edges: Sequence[int]) -> Html | None:
    items = [
        tag(
            "li",
            tag("span.edge", tag("span", f"edge {edges[k]}") if edges else None)
            if edges or k
            else None,
            _node(step, name if step is steps[-1] else None),
            cls="end" if step is steps[-1] else None,
        )
        for k, step in enumerate(steps)
    ]
    look = f"{role} on-path" if edges else role
    return tag("ol", items, cls=look, aria_label=f"Down to {name}") if items else None


def _node(step: ChainStep, role: str | None = None) -> Html:
    gloss = wordnet().gloss(wordnet().sense(step.sense))
    return tag(
        "div.node",
        role and tag("span.role", role),
        tag("b", _breakable(step.sense)),
        " ",
        tag("span.facts.num", f"depth {step.depth} · IC {abs(step.ic):.2f}"),
        role and tag("span.gloss", shorten(gloss, 110)),
        title=gloss,
    )


def _breakable(name: str) -> Html:
    """On a narrow screen, a long name breaks between its words."""
    return Html(re.sub(r"(?<=_)|(?=\.\w\.\d+$)", "<wbr>", join(name)))


def _caption(link: Link, shortest: int | None) -> str:
    if not link.shared:
        path = "The chains never meet, so there is no path."
    elif shortest is None or shortest == link.edges:
        path = f"The shortest path has {link.edges} edge{'s' * (link.edges != 1)}."
    else:
        title = WORD_MEASURES[link.measure].title
        path = (
            f"This path has {link.edges} edges. The shortest has {shortest}, but a sense can have "
            f"several hypernyms, and {title} takes the ancestor that gives its highest value."
        )
    return (
        f"{path} Each sense is a kind of the one before it, its hypernym. Depth counts the senses "
        "on the longest way down from the top. IC, information content, is −ln of how often a "
        "corpus mentions the sense or anything below it."
    )
