"""What a menu calls each measure or sense method."""

from collections.abc import Callable
from typing import Any

from stsim_core import neural
from stsim_core.base.registry import Registry


def menu_titles(registry: Registry[Any], keep: Callable[[Any], object] = bool) -> dict[str, str]:
    """By spelling, for every variant that `keep` accepts and that the app may run."""
    variants = (each for entry in registry for each in entry.each_variant())
    return {
        each.spelling: each.full_title for each in variants if keep(each) and neural.offered(each)
    }
