"""A name says which file or class it is. `lint-imports` checks the layers and for cycles."""

import ast
from collections import Counter

from tests.serving import ROOT

PACKAGE = ROOT / "stsim_core"
MODULES = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__")]


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_module_lies_loose_in_the_package():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_no_two_files_have_one_name():
    assert repeated(path.name for path in MODULES) == []


def test_no_two_classes_have_one_name():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in ast.parse(path.read_bytes()).body)
    assert repeated(node.name for node in nodes if isinstance(node, ast.ClassDef)) == []
