"""A new word measure, measure or sense method works in every function, command and page."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

import stsim_core as stsim
from stsim_core import MEASURES, METHODS, Settings, StsimError
from stsim_core.base.registry import ADDED, WORD_REGISTRY
from stsim_core.cli import main
from tests.newcomers import MEASURE, METHOD, WORD_MEASURE
from tests.serving import ROOT

NEW = [(WORD_REGISTRY, WORD_MEASURE), (MEASURES, MEASURE), (METHODS, METHOD)]
A, B = "The crane stood by the bank.", "A heron waded in the river."


@pytest.fixture
def added():
    for registry, entry in NEW:
        registry.add(entry)
    yield
    for registry, entry in NEW:
        registry.remove(entry.name)


def test_a_removed_entry_leaves_nothing_behind():
    before = MEASURES.spellings(), METHODS.spellings()
    WORD_REGISTRY.add(WORD_MEASURE)
    try:
        assert METHODS["max-similarity:halving"].full_title == "Maximum similarity (Halving)"
    finally:
        WORD_REGISTRY.remove("halving")
    assert (MEASURES.spellings(), METHODS.spellings()) == before and not ADDED
    with pytest.raises(StsimError, match="no variant"):
        METHODS["max-similarity:halving"]
    with pytest.raises(StsimError, match="Use one of"):
        Settings(wsi_measure="halving")


@pytest.mark.parametrize(("name", "message"), [("dice", "already"), ("a:b", "letters")])
def test_a_name_that_is_taken_or_cannot_be_spelled_is_refused(name, message):
    with pytest.raises(StsimError, match=message):
        WORD_REGISTRY.add(replace(WORD_MEASURE, name=name))
    assert name not in WORD_REGISTRY.rows and not ADDED


def test_a_variants_own_fields_stay_with_it():
    varied = replace(MEASURE, variants={"a": "A", "b": "B"}, variant_fields={"b": {"slow": True}})
    assert [each.slow for each in varied.in_variant("b").each_variant()] == [False, True]


def test_functions(added):
    link = stsim.explain_words("dog.n.01", "cat.n.01", "halving")
    assert (link.value, link.working) == (1 / 16, "0.5 ^ 4")
    trace = stsim.explain("dog", "cat", "halving", "first-sense")
    assert trace.score == pytest.approx(2 / 16 / (1 + 1 / 16**2))
    inside = stsim.identify(A, settings=Settings(wsi_measure="halving")).word("crane")
    assert {part.measure for each in inside.trace for part in each.contributions} >= {"halving"}
    assert stsim.identify("a crane", "deepest").word("crane").sense == "crane.n.05"
    assert stsim.identify(A, "max-similarity:halving").word("bank").margin > 0
    assert 0 < stsim.similarity(A, B, "mihalcea:halving") < 1
    scores = stsim.score_pairs([("dog", "leopard")], ["like-lengths", "halving"], "deepest")
    assert scores["like-lengths"][0] == 0.5
    assert scores["halving"][0] == stsim.similarity("dog", "leopard", "halving", "deepest") > 0


MEASURED = ["--measure", "halving", "--measure", "like-lengths", "--method", "deepest"]


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        (["compare", A, B, *MEASURED], ["halving", "like-lengths", "deepest"]),
        (["score", "pairs.csv", *MEASURED], ["halving", "like-lengths", "deepest"]),
        (["evaluate", "sample", *MEASURED], ["Halving", "Like lengths", "Deepest sense"]),
        (["evaluate", "sense-sample", "--method", "deepest"], ["Deepest sense"]),
        (["senses", A, "--method", "deepest", "--wsi-measure", "halving"], ["crane.n.05"]),
    ],
    ids=lambda words: words[0],
)
def test_commands(added, command, printed, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(f"text1,text2\n{A},{B}\n")
    assert main(command) == 0
    output = capsys.readouterr().out
    assert [word for word in printed if word not in output] == []


def script(path):
    import runpy

    from stsim_core.app import controls, shell, state  # noqa: F401  (shell loads every state)
    from stsim_core.app.page_state import STATES

    assert not state.arrive(STATES[path.stem])
    runpy.run_path(str(path))


PAIRS = {"measures": "halving,like-lengths", "senses": "deepest"}
PAGES = [
    ("walkthrough", {"step": "score", "measure": "halving", "senses": "deepest"}, ["Halving"]),
    ("walkthrough", {"step": "vectors", "wsi_measure": "halving"}, ["Halving"]),
    ("debug", {"method": "deepest", "measure": "halving"}, ["its depth", "Halving"]),
    ("debug", {"view": "methods"}, ["Deepest sense"]),
    ("debug", {"view": "what-if", "method": "deepest"}, ["crane.n.05"]),
    ("words", {"word1": "dog", "word2": "cat", "measure": "halving"}, ["Halving", "0.5 ^ 4"]),
    ("words", {"view": "ratings", "measure": "halving"}, ["Halving"]),
    ("compare", {**PAIRS, "open": "halving"}, ["Halving", "Like lengths"]),
    ("compare", {**PAIRS, "open": "like-lengths"}, ["see the code"]),
    ("your_data", {**PAIRS, "data": "sample", "view": "results"}, ["Halving", "Like lengths"]),
    ("msrp", {**PAIRS, "view": "results"}, ["Halving", "Like lengths"]),
    ("benchmark", {"corpus": "sense-sample", "methods": "deepest"}, ["Deepest sense"]),
    ("collection", {"measure": "halving", "senses": "deepest"}, ["Halving"]),
    ("lesson", {"wsi_measure": "halving"}, ["Check"]),
]


@pytest.mark.parametrize(("name", "parameters", "shown"), PAGES, ids=[page[0] for page in PAGES])
def test_pages(added, name, parameters, shown, request, monkeypatch):
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # it needs the navigation
    if name == "msrp" or parameters.get("view") == "ratings":
        request.getfixturevalue("data")
    page = AppTest.from_function(script, args=[ROOT / "pages" / f"{name}.py"], default_timeout=120)
    page.query_params.update(text1=A, text2=B, **parameters)
    assert not page.run().exception
    drawn = [element.proto.body for element in page.get("html")]
    drawn += [element.proto.json for element in page.get("bidi_component")]
    assert [words for words in shown if words not in " ".join(drawn)] == []


def test_every_page_is_tried():
    assert {name for name, *_ in PAGES} == {path.stem for path in (ROOT / "pages").glob("*.py")}


def test_one_file_and_one_row_in_the_source_are_enough(tmp_path):
    package = tmp_path / "stsim_core"
    shutil.copytree(ROOT / "stsim_core", package, symlinks=True)
    for table, row in [
        ("measures/all_measures.py", '"like-lengths": "newcomers:MEASURE"'),
        ("senses/all_methods.py", '"deepest": "newcomers:METHOD"'),
    ]:
        shutil.copy(ROOT / "tests" / "newcomers.py", (package / table).parent)
        source = (package / table).read_text("utf-8")
        (package / table).write_text(source.replace("    {\n", f"    {{{row},\n"), "utf-8")
    code = """if __name__ == "__main__":
        import stsim_core as stsim
        from stsim_core.base.runner import RUNNER, Cost, call
        cost = Cost.of([stsim.METHODS["deepest"]], ["a long job"], times=10**6)  # for a worker
        print(call(stsim.similarity, "dog", "leopard", "like-lengths", "deepest", cost=cost))
        RUNNER.stop()
    """
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert float(printed) == 0.5
