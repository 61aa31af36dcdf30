"""The frame of every picture, and the parts that drawings share."""

from collections.abc import Mapping
from typing import Any

from stsim_core.views.markup import Html, change_of, tag


def picture(*children: Any, name: str, caption: Any = None, cls: str | None = None) -> Html:
    """HTML, a `drawing`, or both, with a button that saves them as `name`.svg.

    The file gets boxes, borders, text and SVG as they are on screen, but no ::before or ::after.
    An element with `data_moves="key"` glides from where it was before a repaint.
    """
    save = tag("button.link.save", "Save SVG", type="button", data_save=name)
    foot = tag("figcaption.small.soft", tag("span", caption), save)
    return tag("figure.picture", tag("div.drawn", children), foot, cls=cls)


def drawing(
    *children: Any, label: str, size: tuple[float, float] | None = None, **more: Any
) -> Html:
    """An SVG. With a `size` it scales to fit, text and all.

    Without one, give its height in CSS and place things in per cent: text then keeps its size
    on a phone. Text takes the theme's ink; for colours use base.css's roles and `var(--role)`.
    """
    box = size and f"0 0 {size[0]:g} {size[1]:g}"
    return tag("svg.drawing", children, viewBox=box, role="group", aria_label=label, **more)


def pressable(to: Mapping[str, object], label: str, *, stop: bool = True) -> dict[str, Any]:
    """Attributes that make a part of a drawing a button. The Tab key skips it unless `stop`."""
    return {"role": "button", "tabindex": stop - 1, "aria_label": label, "data_set": change_of(to)}
