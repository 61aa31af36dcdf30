"""What differs between the two texts, marked on them."""

from collections.abc import Sequence
from itertools import pairwise

from stsim_core.measures.differences.difference import KINDS, TextDifference
from stsim_core.views.markup import Html, join, tag
from stsim_core.views.picture import picture

_CONTEXT = 90  # characters kept on each side of a mark
_NONE = "No negation, other number, opposite, swapped role or other name was found."


def marked(texts: Sequence[str], differences: Sequence[TextDifference]) -> Html:
    """Each mark names its kind. A long text is cut to the words around its marks."""
    if not differences:
        return tag("p.small.soft", _NONE)
    lines = (
        tag(
            "p",
            tag("b.ink", f"Text {side + 1}"),
            tag("span", _line(text, side, differences)),
            cls=role,
        )
        for side, (text, role) in enumerate(zip(texts, ("first", "second"), strict=True))
    )
    return picture(lines, name="differences", cls="differences")


def _line(text: str, side: int, differences: Sequence[TextDifference]) -> Html:
    spans = [
        (start, end, KINDS[each.kind].lower())
        for each in differences
        for start, end in each.spans[side]
    ]
    cuts = sorted({0, len(text), *(at for span in spans for at in span[:2])})
    parts: list[object] = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if labels := [label for first, last, label in spans if first <= start < last]:
            parts.append(tag("mark", tag("b", piece), tag("small", " ", ", ".join(labels))))
        elif len(piece) > 3 * _CONTEXT:
            head, tail = piece[:_CONTEXT].rpartition(" ")[0], piece[-_CONTEXT:].partition(" ")[2]
            parts.append(f"{head if start else ''} … {tail if end < len(text) else ''}")
        else:
            parts.append(piece)
    return join(parts)
