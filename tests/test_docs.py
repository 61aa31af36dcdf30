"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import shlex

import pytest

import stsim_core as stsim
from stsim_core.cli import main
from tests.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = {page.name: fence.findall(page.read_text("utf-8")) for page in PAGES}
    return [pytest.param(code, id=name) for name, code in found.items() if code]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text("text1,text2\nA crane lifts steel.,A crane eats fish.\n")


@pytest.mark.parametrize("code", blocks("pycon"))
def test_sessions(code):
    session = doctest.DocTestParser().get_doctest("\n".join(code), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(session)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("code", blocks("python"))
def test_programs(code, monkeypatch, request):
    for program in code:
        if "neural" in program:
            request.getfixturevalue("model")
        names = {}
        exec(program, names)
        # An example of a new measure or method must also work once it is in its table.
        for registry, name in (stsim.MEASURES, "MEASURE"), (stsim.METHODS, "METHOD"):
            if entry := names.get(name):
                monkeypatch.setitem(registry.rows, entry.name, entry)
        if entry := names.get("MEASURE"):
            assert stsim.explain("dogs bark", "dogs", entry.name).score == 0.5
        if entry := names.get("METHOD"):
            assert stsim.identify("dogs", entry.name).words[0].trace


@pytest.mark.parametrize("code", blocks("console"))
def test_commands(code, capsys):
    for line in re.findall(r"^\$ stsim (.*)", "".join(code), re.MULTILINE):
        assert main(shlex.split(line)) == 0
        assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
