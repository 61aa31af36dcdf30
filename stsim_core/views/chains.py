"""Two hypernym chains, the ancestor where they meet, and the path that a word measure takes."""

from collections.abc import Sequence

from stsim_core.corpora.table import counted
from stsim_core.engine.links import ChainStep, Link
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.lexicon import wordnet
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, join, note, tag
from stsim_core.views.picture import picture
from stsim_core.views.sense import named_sense, sense_link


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
    if link.chain_a[-1].sense == link.chain_b[-1].sense:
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


def chains(link: Link, shortest: int | None = None, words: Sequence[str] = ("", "")) -> Html:
    """The drawing. `shortest` is the edges of the shortest path, which this one need not be.

    Senses carry only the facts that the measure's formula uses.
    """
    shared, formula = link.shared, WORD_MEASURES[link.measure].working
    up, down = link.chain_a[shared:], link.chain_b[shared:]
    with_depth, with_ic = "{depth" in formula, "{ic" in formula

    def node(step: ChainStep, role: str = "", word: str = "") -> Html:
        facts = [f"depth {step.depth}"] * with_depth + [f"IC {abs(step.ic):.3f}"] * with_ic
        return tag(
            "div.node",
            role and tag("span.role", role),
            named_sense(word, step.sense) if role else _word(step),
            " ",
            tag("span.facts.num", " · ".join(facts)),
        )

    def branch(side: int, steps: Sequence[ChainStep], edges: Sequence[int]) -> Html | None:
        name, role = f"sense {'ab'[side]}", ("first", "second")[side]
        items = [
            tag(
                "li",
                bool(edges or k) and tag("span.edge", edges and tag("span", f"edge {edges[k]}")),
                node(step, name, words[side]) if step is steps[-1] else node(step),
                cls="end" if step is steps[-1] else None,
            )
            for k, step in enumerate(steps)
        ]
        look = f"{role} on-path" if edges else role
        return tag("ol", items, cls=look, aria_label=f"Down to {name}") if items else None

    trunk = [
        tag(
            "li.above",
            with_depth and f"{step.depth} ",
            _word(step),
            tag("span", "›", aria_hidden="true"),
        )
        for step in link.chain_a[: max(shared - 1, 0)]
    ]
    if link.ancestor:
        also = ", and sense a" * (not up) + ", and sense b" * (not down)
        role = f"common ancestor c{also}" if up or down else "both senses"
        own = words[0] if not up else words[1] if not down else ""
        stem = bool(trunk) and tag("span.edge")
        trunk.append(tag("li.ancestor", stem, node(link.ancestor, role, own)))
    fork = bool(shared and up and down) and tag("div.fork", tag("i.first"), tag("i.second"))
    # Edges are counted up from a, then down to b.
    branches = [
        branch(0, up, range(len(up), 0, -1) if shared else ()),
        branch(1, down, range(len(up) + 1, 99) if shared else ()),
    ]
    return picture(
        bool(shared) and tag("ol.trunk", trunk, aria_label="Shared, from the top down"),
        fork,
        tag("div.branches", branches),
        name=f"{link.chain_a[-1].sense}-{link.chain_b[-1].sense}",
        caption=_caption(link, shortest, with_depth, with_ic),
        cls="chains",
    )


def _word(step: ChainStep) -> Html:
    word = wordnet().synonyms(wordnet().sense(step.sense))[0].replace("_", " ")
    return sense_link(word, step.sense, word)


def _caption(link: Link, shortest: int | None, with_depth: bool, with_ic: bool) -> Html:
    if not link.shared:
        path = "The chains never meet, so there is no path."
    elif shortest is None or shortest == link.edges:
        path = f"The shortest path has {counted(link.edges or 0, 'edge')}."
    else:
        title = WORD_MEASURES[link.measure].title
        path = (
            f"This path has {link.edges} edges. The shortest has {shortest}, but a sense can have "
            f"several hypernyms, and {title} takes the ancestor that gives its highest value."
        )
    hangs = len(link.chain_a + link.chain_b) > 2
    return join(
        path,
        hangs and (" Each sense hangs from its ", term("hypernym"), "."),
        with_depth and " Depth counts down the drawn chain, the longest way from the top to c.",
        with_ic and (" ", term("IC"), " is higher for rarer senses."),
    )
