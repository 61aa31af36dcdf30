"""A method in plain Python, from examples/."""

from functools import cache
from pathlib import Path

import stsim_core
from stsim_core.views.markup import Html, tag


@cache
def program_text(name: str) -> str:
    package = Path(stsim_core.__file__).parent
    in_wheel = package / "examples" / name
    return (in_wheel if in_wheel.exists() else package.parent / "examples" / name).read_text(
        "utf-8"
    )


def program(name: str) -> Html:
    return tag("pre.program", program_text(name))
