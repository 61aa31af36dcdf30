"""The word in its text as a point among its senses and their examples."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from stsim_core.base.sense_blocks import SenseMap, Spot
from stsim_core.senses.result import WordResult
from stsim_core.views.amounts import score_text
from stsim_core.views.glossary import term
from stsim_core.views.markup import Html, bar, join, shorten, tag
from stsim_core.views.point_map import Point, point_map
from stsim_core.views.sense import named_sense, sense_line, sense_tag


def map_picture(word: WordResult, *, placed: bool = True, scores: bool = True) -> Html:
    """Without `placed` it has only the senses and their examples; without `scores`, no winner."""
    block = cast(SenseMap, word.picture)
    best = max(word.candidates, key=lambda candidate: candidate.score).number
    # A switched-off word or a high frequency may bring in a winner from outside the plane's own.
    numbers = list(dict.fromkeys([*block.shown, *[best] * (placed and scores)]))
    moved = placed and block.here != block.whole

    def entry(number: int) -> Html:
        candidate, cosine = word.candidates[number], float(block.cosines[number])
        change = round(cosine, 3) - round(float(block.whole_cosines[number]), 3)
        won = scores and number == best and not word.fallback
        figures = tag(
            "span.cosine.num",
            bar(cosine, f"series{numbers.index(number)}"),
            f" cosine {cosine:.3f}".replace("-", "−"),
            moved and f" ({change:+.3f})".replace("-", "−"),
            scores and tag("b", " → ", score_text(candidate.score, word.method), won and " ✓"),
        )
        return join(named_sense(word.form, candidate.id), placed and figures)

    here = f"“{shorten(word.text, 20)}” here"
    points = [
        Point(
            *block.spots[number],
            sense_line(word.form, word.candidates[number].id),
            group,
            label=shorten(sense_tag(word.form, word.candidates[number].id), 30),
            size=2.4,
        )
        for group, number in enumerate(numbers)
    ]
    lines, quoted, bounds = [], set(), _bounds(block)
    for example in block.examples:
        group = numbers.index(example.number)
        label = f"“{shorten(example.text, 30)}”" * (not placed and group not in quoted)
        quoted.add(group)
        lines.append((group, len(points)))
        points.append(Point(*example.spot, f"“{example.text}”", group, label=label))
    if moved:
        lines.append((len(points), len(points) + 1))
        points.append(Point(*block.whole, "With every word", ringed=True, size=0.8))
    if placed:
        points.append(Point(*block.here, here, size=1.8, ringed=True, key="here"))
        # Its label goes under it, as the nearest sense has its own above.
        under = block.here[1] - 0.1 * (bounds[1][1] - bounds[0][1])
        points.append(Point(block.here[0], under, here, label=here, size=0, key="here"))
    legend: Mapping[Any, Html] = {group: entry(number) for group, number in enumerate(numbers)}
    key = tag("i.you"), f" {here}", moved and [" ", tag("i.was"), " with every word"]
    of = f", {len(numbers)} of {len(word.candidates)}" * (len(numbers) < len(word.candidates))
    caption = (
        placed and [key, ". "],
        f"Large marks: senses{of}. Small: their examples. A ",
        term("projection"),
        f" from {block.dimensions} dimensions",
        "; the cosines are the true ones." if placed else ".",
    )
    drawn = point_map(
        points,
        name=f"embedding-{word.form}",
        label=f"The senses of “{word.text}” as points",
        legend=legend,
        lines=lines,
        bounds=bounds,
        caption=caption,
    )
    return tag("div.sense-map", drawn)


def _bounds(block: SenseMap) -> list[Spot]:
    """Room for the labels and for the word to move, whichever words are switched off."""
    fixed = np.array([*block.spots, block.whole, *(example.spot for example in block.examples)])
    low, high = fixed.min(axis=0), fixed.max(axis=0)
    room = (high - low).max()
    return [tuple(low - room * np.array([0.15, 0.2])), tuple(high + room * np.array([0.15, 0.12]))]
