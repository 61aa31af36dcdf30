"""The graph of senses, in which rank flows from the text's words to the candidates."""

from typing import cast

import numpy as np

from stsim_core.base.sense_blocks import GraphLink, SenseGraph
from stsim_core.lexicon import wordnet
from stsim_core.senses.result import WordResult
from stsim_core.views.amounts import score_text
from stsim_core.views.markup import Html, action, join, shorten, tag
from stsim_core.views.picture import drawing, picture
from stsim_core.views.sense import named_sense, sense_line, sense_tag

_CANDIDATE, _BETWEEN, _LEAST = 3.6, 1.35, 0.4  # the widest circles and the narrowest, in em
UNRANKED = -1  # in place of a round: the links alone
_TURNED = "matrix(0 1 1 0 0 0)"


def graph_picture(
    word: WordResult, upto: int | None = None, *, since: int = 0, told: bool = True
) -> Html:
    """The circles grow from round `since` to round `upto`, by default the last.

    Unless `told`, the candidates keep their scores to themselves.
    """
    graph = cast(SenseGraph, word.picture)
    last = len(graph.scores) - 1
    now = last if upto is None else min(upto, last)
    since = max(min(since, now), 0)
    scale = graph.scores[:, [n.number for n in graph.nodes if n.number is not None]].max()
    leads = now > 0 and told and graph.scores[now].max() > 0
    best = int(graph.scores[now].round(12).argmax()) if leads else None
    column = np.diff(np.unique([0, 1, *(x for x, _ in graph.spots)])).min()

    def node(k: int) -> Html:
        (x, y), each = graph.spots[k], graph.nodes[k]
        place = f"--x:{100 * x:.1f}%;--y:{100 * y:.1f}%"
        if each.sense is None:
            return tag("div.node", tag("b.chip.second", _spaced(each.word)), style=place)
        if each.number is None:
            sizes = graph.ranks[since : now + 1, k] / (graph.ranks.max() or 1)
            name = _spaced(each.word or wordnet().synonyms(each.sense)[0])
            label = action(
                tag("b", name),
                tag("small", shorten(sense_tag(name, each.sense), 26 if column < 0.3 else 40)),
                to={"look_up": f"{wordnet().names[each.sense]} {name}"},
                title=sense_line(name, each.sense),
                cls="value",
            )
            role = "second" if each.word else "plain"
            return tag("div.node.between", _circle(sizes, _BETWEEN), label, style=place, cls=role)
        scores = graph.scores[since : now + 1, each.number] if told else np.zeros(0)
        won = each.number == best
        score = bool(len(scores)) and tag(
            "b.score.num", won and now == last and "✓ ", score_text(scores[-1], word.method)
        )
        return tag(
            "div.node.candidate",
            _circle(scores / (scale or 1), _CANDIDATE),
            tag("div.name", score, named_sense(word.form, each.sense)),
            style=place,
            cls="good" if won else "first",
        )

    heaviest = max((link.weight or 0 for link in graph.links), default=0) or 1

    def line(link: GraphLink) -> Html:
        (x1, y1), (x2, y2) = (np.array(graph.spots[k]) * 100 for k in (link.source, link.target))
        bend = (x1 + x2) / 2 if x1 != x2 else x1 - 6
        path = f"M{x1:g} {y1:g}C{bend:g} {y1:g} {bend:g} {y2:g} {x2:g} {y2:g}"
        width = 1.5 + 5 * link.weight / heaviest if link.weight else 2
        starts = graph.nodes[link.source].sense is None
        carries = now > since and (starts or graph.ranks[now - 1, link.source] > 0)
        flow = carries and tag("path.drops", d=path, vector_effect="non-scaling-stroke")
        return join(
            tag(
                "path.link",
                tag("title", link_text(link)),
                d=path,
                stroke_width=f"{width:.1f}",
                stroke_dasharray=starts and "2 5",
                vector_effect="non-scaling-stroke",
            ),
            flow,
        )

    lines = join(map(line, graph.links))
    # A phone has the flow run downward.
    ways = (
        drawing(way, label="The links", size=(100, 100), preserveAspectRatio="none", cls=name)
        for name, way in (("across", lines), ("down", tag("g", lines, transform=_TURNED)))
    )
    first = " So the first sense is taken." * (told and now == last and word.fallback)
    empty = not graph.links and tag("p", "No short path leads here from another word.", first)
    in_order = sorted(range(len(graph.nodes)), key=lambda k: graph.spots[k])
    seconds = 0.9 if now - since < 2 else 3.6
    look = f"--lasts:{seconds}s;--column:{column:.2f}"
    return picture(
        tag("div.field", ways, empty, map(node, in_order), style=look),
        name=f"graph-{word.form}",
        caption=_caption(word, graph),
        cls="sense-graph",
    )


def link_text(link: GraphLink) -> str:
    return link.label if link.weight is None else f"{link.label} {link.weight:.3f}"


def _circle(shares: np.ndarray, widest: float) -> Html:
    """Its area is the last share. It gets there through the others, one for each round."""
    if not len(shares):
        return tag("i.circle.unknown", style=f"--width:{widest / 2:.2f}em")
    widths = np.maximum(widest * np.sqrt(np.maximum(shares, 0)), _LEAST)
    # The first rounds change most, so they get the most time.
    times = 100 * np.linspace(0, 1, len(widths)) ** 0.45
    stops = ",".join(f"{w / widths[-1]:.2f} {t:.0f}%" for w, t in zip(widths, times, strict=True))
    growth = f";--growth:linear({stops})" * (len(widths) > 1)
    look = None if shares[-1] > 0 else "empty"
    return tag("i.circle", style=f"--width:{widths[-1]:.2f}em{growth}", cls=look)


def _spaced(word: str) -> str:
    return word.replace("_", " ")


def _caption(word: WordResult, graph: SenseGraph) -> str:
    senses = sum(node.sense is not None for node in graph.nodes)
    shown = sum(node.number is not None for node in graph.nodes)
    of = f"{shown} of {len(word.candidates)} candidates, " * (shown < len(word.candidates))
    return (
        f"Drawn: {of}{senses} of the graph's {graph.senses_in_all:,} senses, and their strongest "
        "links. The numbers are the whole graph's."
    )
