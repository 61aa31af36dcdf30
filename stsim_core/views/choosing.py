"""The HTML controls with which a visitor picks one of several things."""

from collections.abc import Mapping
from typing import Any

from stsim_core.base.errors import NotEnglish
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.text.language import OVERRULE
from stsim_core.views.markup import Html, action, note, tag
from stsim_core.views.tables import table_row


def switch(*children: Any, to: Mapping[str, object], on: bool, **attributes: Any) -> Html:
    """An `action` that shows whether it is the one in force."""
    return action(*children, to=to, aria_pressed=str(on).lower(), **attributes)


def menu(name: str, titles: Mapping[Any, str], current: object, **attributes: Any) -> Html:
    """Sets the parameter `name` to one of the keys of `titles`."""
    options = (tag("option", t, value=v, selected=v == current) for v, t in titles.items())
    return tag("select", options, name=name, **attributes)


def labelled_menu(label: str, name: str, titles: Mapping[Any, str], current: object) -> Html:
    return tag("label.menu", tag("b", label), menu(name, titles, current))


def measure_row(name: str, current: str, *cells: Any) -> Html:
    """A row about a word measure, whose title picks it."""
    pick = switch(WORD_MEASURES[name].title, to={"measure": name}, on=name == current)
    return table_row(pick, cells, picked=name == current)


def read_as_english(what: str = "it") -> Html:
    """Overrules the check of the language."""
    return action(f"Read {what} as English", to={"check_language": False}, cls="link")


def not_english(error: NotEnglish) -> Html:
    """The refusal, with a link in place of its advice on flags and settings."""
    return note(str(error).removesuffix(OVERRULE), read_as_english(), kind="warning")
