"""The menus of sense methods and of measures. Every page lists them alike, from the registries."""

from collections.abc import Callable, Collection
from typing import Any

from stsim_core.app import controls
from stsim_core.base.registry import Registry
from stsim_core.views.titles import menu_titles

Keep = Callable[[Any], object]  # which entries to list


def one(label: str, name: str, registry: Registry[Any], keep: Keep = bool, **look: Any) -> str:
    """The spelling of the entry that the state's field `name` holds."""
    return controls.select(label, name, menu_titles(registry, keep), **look)


def several(
    label: str,
    name: str,
    registry: Registry[Any],
    default: Collection[str] = (),
    keep: Keep = bool,
    **look: Any,
) -> list[str]:
    spellings = [registry[each].spelling for each in default]
    return controls.multiselect(label, name, menu_titles(registry, keep), spellings, **look)
