"""Names are unique and imports form no cycle. `lint-imports` checks the layers."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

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


def test_no_import_cycle_even_through_an_import_inside_a_function():
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in PACKAGE.rglob("*.py")
    }

    def imported(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                yield from (name if name in files else node.module for name in names)

    graph = {name: files.keys() & imported(path) for name, path in files.items()}
    order = list(TopologicalSorter(graph).static_order())  # raises, naming the cycle
    assert order.index("stsim_core.base.errors") < order.index("stsim_core.cli")
