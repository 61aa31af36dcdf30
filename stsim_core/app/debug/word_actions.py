"""Wording and links that the Debug page's parts share."""

from stsim_core.base.settings import Settings, spell
from stsim_core.debugging.question import Verdict
from stsim_core.views.markup import Html, tag


def doubt_badge(verdict: Verdict) -> Html | None:
    return tag("span.badge.second", verdict.doubt) if verdict.doubt else None


def picking(side: int, start: int) -> dict[str, object]:
    return {"side": side if side > 1 else None, "word": start}


def choice_id(side: int, start: int, method: str) -> str:
    """A grid's cell and the chosen candidate share it, so the keyboard's focus passes on."""
    return f"{side} {start} {method}"


def switching(
    settings: Settings, form: str, on: bool, stop_word: bool = False
) -> dict[str, object]:
    """The change of link that switches a word on or off, in both texts."""
    drop = settings.drop - {form} if on else settings.drop | {form}
    keep = settings.keep | {form} if on and stop_word else settings.keep
    return {"drop": spell(drop) or None, "keep": spell(keep) or None}
