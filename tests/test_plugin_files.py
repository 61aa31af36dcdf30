"""--plugin: each file in a process of its own, in commands and for the runner."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent

import numpy as np
import pandas as pd
import psutil
import pytest

import stsim_core as stsim
from stsim_core import MEASURES, METHODS, PluginError, Settings
from stsim_core.base import runner
from stsim_core.base.own_function import PluginLimits
from stsim_core.base.plugin_files import PLUGINS
from stsim_core.base.runner import Cost, call, quietly
from stsim_core.cli import COMMANDS, main
from stsim_core.evaluation.jobs import pair_scores
from stsim_core.evaluation.systems import UNNAMED, system
from tests.serving import ROOT
from tests.test_runner import until

EXAMPLES = ROOT / "examples"
PAIRS = pd.DataFrame({"text1": ["a dog", "a bad cat"] * 200, "text2": ["a puppy", "a car"] * 200})


def write(path, body, name="mine", head=""):
    """A measure whose body starts on line 5."""
    path.parent.mkdir(exist_ok=True)
    lines = dedent(body).strip().replace("\n", "\n    ")
    path.write_text(
        f"import ctypes, os, re, sys, time, stsim_core as stsim\n{head}\n"
        f"@stsim.measure\ndef {name}(text1, text2):\n    {lines}\n"
    )
    return path


@pytest.fixture
def load():
    yield lambda *files, **limits: PLUGINS.load(list(map(str, files)), PluginLimits(**limits))
    PLUGINS.load([], PluginLimits())


def columns(*measures, failed=None):
    found = pair_scores(
        "pairs", PAIRS, [*map(system, measures)], Settings(), UNNAMED, quietly, failed
    )
    return {each.measure: scores for each, scores in found.items()}


def save(path, *content, **more):
    write(path, *content, **more)
    PLUGINS.refresh()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_a_plugin(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert "--plugin FILE" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("accident", "said"),
    [
        ("return 1 / 0", "line 6) raised ZeroDivisionError: division by zero"),
        ("return float('nan')", "line 3) returned NaN, not a finite number"),
        ("sys.exit(3)", "line 6) raised SystemExit: 3"),
        ("return input()", "line 6) raised EOFError: EOF when reading a line"),
        ("os._exit(4)", "line 3) ended Python with status 4"),
        ("ctypes.string_at(0)", "line 6) crashed Python (Segmentation fault)"),
        ("re.match('(a+)+$', 'a' * 99 + 'b')", "line 6) gave no answer within 2 s (--call-limit)"),
        (
            "[b'x' * 10**7 + os.urandom(1) for _ in range(90)]; time.sleep(9)",
            "line 6) used more than 250 MB (--memory-limit)",
        ),
    ],
)
def test_an_accident_is_named_and_harms_nothing_else(accident, said, tmp_path, load):
    body = f"if 'bad' in text1:\n    {accident}\nreturn len(text2)"
    load(write(tmp_path / "día.py", body), call=2 if "answer" in said else 60, megabytes=250)
    with pytest.raises(PluginError) as caught:
        stsim.score_pairs(PAIRS, "mine")
    assert str(caught.value) == f"mine (día.py, {said}, on “a bad cat” and “a car”."
    assert stsim.similarity("a dog", "a puppy", "mine") == 7


def test_what_a_plugin_prints_stays_out_of_the_output(tmp_path, capfd):
    body = "print('{'); os.write(1, b'{}\\n'); os.system('echo shell'); return -40"
    file = write(tmp_path / "loud.py", body, head="print('loading')")
    assert main(["compare", "a", "b", "--plugin", str(file), "--measure", "mine", "--json"]) == 0
    printed = capfd.readouterr()
    assert json.loads(printed.out)[0]["score"] == -40
    assert "loading" in printed.err and "shell" in printed.err
    assert not MEASURES.own()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (None, "does not exist"),
        ("x = 1\ndef broken(:\n", "hw.py did not load: line 2 raised SyntaxError: invalid syntax."),
        ("\n\nimport no_such_thing", "line 3 raised ModuleNotFoundError"),
        ("def helper(x): pass", "hw.py marks no function. Put @stsim.measure"),
    ],
)
def test_a_file_that_does_not_load(source, said, tmp_path, run):
    if source:
        (tmp_path / "hw.py").write_text(source)
    printed = run("compare", "a", "b", "--plugin", tmp_path / "hw.py", status=1)
    assert said in printed.err and printed.err.count("\n") == 1


def test_the_examples_in_commands(run):
    lesk, overlap = (("--plugin", EXAMPLES / f"{name}.py") for name in ("my_lesk", "word_overlap"))
    assert "bank.n.01" in run("senses", "water by the bank", "--method", "my_lesk", *lesk).out
    assert "word_overlap" in run("score", "sample", *overlap).out.partition("\n")[0]
    rows = json.loads(run("evaluate", "sense-sample", "--json", *lesk).out)
    f1 = {row["method"]: row["f1"] for row in rows}
    assert f1["my_lesk"] == f1["lesk"]


def test_the_example_that_wraps_a_model(tmp_path, run, monkeypatch):
    """With a stand-in for the library, which is no dependency."""
    (tmp_path / "sentence_transformers.py").write_text(
        "import numpy as np\nclass SentenceTransformer(str):\n"
        "    encode = lambda self, text, **_: np.float32([0.6, 0.8 if 'dog' in text else -0.8])"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    flags = "--plugin", EXAMPLES / "sentence_model.py", "--measure", "sentence_model", "--json"
    (row,) = json.loads(run("compare", "a dog", "a car", *flags).out)
    assert row["score"] == pytest.approx(-0.28)


def test_a_class_is_ranked_and_whoever_fails_is_told_why(tmp_path, run):
    write(tmp_path / "ana.py", "return 100 * stsim.similarity(text1, text2, 'dice') - 50")
    write(tmp_path / "ben, 2.py", "return -stsim.similarity(text1, text2, 'dice')")
    write(tmp_path / "cy.py", "time.sleep(1); return 0")
    write(tmp_path / "di.py", "return (")
    write(tmp_path / "ed.py", "return len(text1)", name="dice")
    (tmp_path / "flo.py").write_text("def mine(word, text, candidates): pass")
    flags = "--plugin", tmp_path, "--measure", "dice", "--time-limit", 6, "--json"
    rows = {row["measure"]: row for row in json.loads(run("evaluate", "sample", *flags).out)}
    assert rows["ana.mine"]["auc"] == rows["dice"]["auc"] != rows["ed.dice"]["auc"]
    assert rows["ben-2.mine"]["auc"] == pytest.approx(100 - rows["dice"]["auc"], abs=0.1)
    assert "(cy.py, line 5) ran past its 6 s" in rows["cy.mine"]["error"]
    assert "line 5 raised SyntaxError" in rows["di.py"]["error"]
    assert rows["flo.py"]["error"] == "flo.py has no measure."


def test_a_submissions_helper_module_is_no_submission(tmp_path, run):
    write(tmp_path / "ana" / "work.py", "return tools.HALF", head="import tools")
    (tmp_path / "ana" / "tools.py").write_text("HALF = 0.5")
    printed = run("evaluate", "sample", "--plugin", tmp_path, "--measure", "dice")
    assert "mine" in printed.out
    assert "tools.py" not in printed.out + printed.err
    assert "0.5000" in run("compare", "a", "b", "--plugin", tmp_path, "--measure", "mine").out


def test_a_save_is_followed_by_the_server_and_its_workers(tmp_path, load):
    def click():
        cost = Cost.of([MEASURES["mine"]], ["a", "b"])
        return call(stsim.similarity, "a", "b", "mine", cost=cost)

    (helper := tmp_path / "helper.py").write_text("VALUE = 1")
    load(file := write(tmp_path / "hw.py", "return helper.VALUE", head="import helper"))
    first = columns("mine", "dice")
    assert click() == 1 and set(first["mine"]) == {1}
    helper.write_text("VALUE = 2")
    PLUGINS.refresh()
    second = columns("mine", "dice")
    assert click() == 2 and set(second["mine"]) == {2} and second["dice"] is first["dice"]

    save(file, "return (")
    until(PLUGINS.problems)
    with pytest.raises(PluginError, match="line 5 raised SyntaxError"):
        click()
    save(file, "return 3", name="renamed")
    until(lambda: MEASURES.own() == ["renamed"])
    assert set(columns("renamed")["renamed"]) == {3} and not PLUGINS.problems()


def test_a_large_job_gives_a_small_ones_scores_and_outlives_a_failure(tmp_path, load, monkeypatch):
    monkeypatch.setattr(runner, "PART_SECONDS", 0.02)
    load(EXAMPLES / "word_overlap.py", write(tmp_path / "hw.py", "return 1 / ('bad' not in text1)"))
    failures = []
    found = columns("dice", "mine", "word_overlap", failed=failures.append)
    assert list(found) == ["dice", "word_overlap"] and "a bad cat" in str(*failures)
    alone = [stsim.similarity(*pair, "word_overlap") for pair in PAIRS.to_numpy()[:2]]
    assert np.array_equal(found["word_overlap"], alone * 200)


def test_a_plugin_that_hangs_holds_up_no_other_work_and_ends_at_a_save(tmp_path, load):
    def click(text):
        cost = Cost.of([MEASURES["mine"]], [text])
        return call(stsim.similarity, text, "b", "mine", cost=cost)

    mark = tmp_path / "hanging"
    body = f"open({str(mark)!r}, 'w').write(str(os.getpid()))\nwhile True: pass"
    load(file := write(tmp_path / "hw.py", body), call=600)
    with ThreadPoolExecutor() as visitors:
        hung = [visitors.submit(click, text) for text in "xyz"]
        until(lambda: mark.exists() and mark.read_text())
        assert call(os.getpid, cost=Cost.about(0.1)) not in (os.getpid(), int(mark.read_text()))
        assert not any(each.done() for each in hung)
        save(file, "return 5")
        assert click("x") == 5
    assert not psutil.pid_exists(int(mark.read_text()))
    assert "stsim_plugin" not in sys.modules and not METHODS.own()


def test_a_title_names_its_file_only_where_that_says_more(tmp_path, load):
    load(write(tmp_path / "mine.py", "return 1"), write(tmp_path / "ann.py", "return 1", "hers"))
    assert [MEASURES[name].title for name in ("mine", "hers")] == ["mine", "hers (ann.py)"]
