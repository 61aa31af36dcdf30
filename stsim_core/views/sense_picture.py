"""The picture of how a word's sense was chosen, for pages, handouts and notebooks."""

from collections.abc import Callable
from typing import Any

from stsim_core.base.sense_blocks import SenseGraph, SenseMap, SharedWords
from stsim_core.senses.result import Candidate, WordResult
from stsim_core.views.amounts import amount, score_text
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.sense import named_sense
from stsim_core.views.sense_graph import graph_picture, link_text
from stsim_core.views.sense_map import map_picture
from stsim_core.views.shared_words import race
from stsim_core.views.tables import scrolling, table, table_row

_DRAW: dict[type, Callable[[WordResult], Html]] = {
    SharedWords: race,
    SenseGraph: graph_picture,
    SenseMap: map_picture,
}
_PARTS_LISTED = 6


def sense_picture(word: WordResult, numbers: bool = True) -> Html | None:
    """The method's picture for one word. None if it has none, or the word has no sense.

    Args:
        word: A word of what `identify` returns.
        numbers: Whether to add the table of numbers, behind a click.

    >>> from stsim_core import identify
    >>> word = identify("The bank lends money.", "lesk").word("bank")
    >>> '<mark class="series0">money</mark>' in sense_picture(word)
    True
    """
    if word.picture is None:
        return None
    return join(_DRAW[type(word.picture)](word), numbers and behind_a_click(word))


def behind_a_click(word: WordResult) -> Html:
    """Every candidate's score and its parts, and what the picture shows only by its shape."""
    tables = [scrolling(_scores(word), "Every candidate's score")]
    if isinstance(graph := word.picture, SenseGraph) and graph.links:
        tables.append(scrolling(_links(graph), "The links that are drawn"))
    elif isinstance(plane := word.picture, SenseMap) and plane.examples:
        tables.append(scrolling(_examples(word, plane), "WordNet's examples"))
    return tag("details.numbers", tag("summary", "The numbers"), tables, data_keep="numbers")


def _scores(word: WordResult) -> Html:
    def row(candidate: Candidate) -> Html:
        parts = [part for part in word.trace[candidate.number].contributions if part.value]
        parts.sort(key=lambda part: -abs(part.value))
        said = [f"{part.word} {amount(part.value, '+')}" for part in parts[:_PARTS_LISTED]]
        if rest := parts[_PARTS_LISTED:]:
            said.append(f"{len(rest)} more {amount(sum(part.value for part in rest), '+')}")
        cells = tag("td.num", score_text(candidate.score, word.method)), tag("td", ", ".join(said))
        return table_row(named_sense(word.form, candidate.id), cells)

    ranked = sorted(word.candidates, key=lambda candidate: -candidate.score)
    head = "Sense", "Score", f"Parts of its {word.trace[0].adds_up_to}"
    return table(head, map(row, ranked), cls="rows small")


def _links(graph: SenseGraph) -> Html:
    def name(k: int) -> Any:
        node = graph.nodes[k]
        return f"“{node.word}”" if node.sense is None else named_sense(node.word, node.sense)

    rows = (
        table_row(name(link.source), tag("td", link_text(link)), tag("td", name(link.target)))
        for link in graph.links
    )
    return table(("From", "Link", "To"), rows, cls="rows small")


def _examples(word: WordResult, plane: SenseMap) -> Html:
    rows = (
        table_row(
            f"“{example.text}”",
            tag("td", named_sense(word.form, word.candidates[example.number].id)),
            tag("td.num", amount(example.cosine)),
        )
        for example in sorted(plane.examples, key=lambda example: -example.cosine)
    )
    return table(("WordNet's example", "Its sense", "Cosine with this use"), rows, cls="rows small")
