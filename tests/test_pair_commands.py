"""stsim score, evaluate and download."""

import csv
import io
import json
import subprocess
import sys

import pytest

import stsim_core as stsim
from stsim_core.corpora.pair_sets import load_pairs


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text("My pairs\nid;a;b\n1;The bank lent money.;-The river bank\n2;NA;A dog.\n")
    return path


def test_score_writes_csv_with_its_settings_and_notes_apart(run, file):
    output = run("score", file, "--measure", "lin", "--measure", "dice", "--ic", "bnc")
    first, second = csv.DictReader(output.out.splitlines())
    texts, settings = ("The bank lent money.", "-The river bank"), stsim.Settings(ic="bnc")
    assert list(first) == ["id", "a", "b", "lin", "dice", "stsim note", "settings"]
    assert float(first["lin"]) == pytest.approx(stsim.similarity(*texts, settings=settings))
    assert (first["b"], second["a"]) == ("'-The river bank", "NA")
    assert {"method=gloss-context", "ic=bnc"} <= set(first["settings"].split("; "))
    assert "Skipped line 1" in output.err


def test_evaluate_gives_a_row_for_each_measure_and_method(run):
    flags = ["--measure=lin", "--measure=svsm", "--method=lesk", "--method=first-sense", "--json"]
    rows = json.loads(run("evaluate", "sample", *flags).out)
    assert [(row["measure"], row["method"]) for row in rows] == [
        ("lin", "lesk"),
        ("lin", "first-sense"),
        ("svsm", None),
    ]
    pairs = load_pairs("sample")
    right = (stsim.score_pairs(pairs, "lin", "lesk")["lin"] >= 0.5) == pairs.label
    assert rows[0]["accuracy"] == pytest.approx(100 * right.mean())


@pytest.mark.parametrize(
    "rows, count",
    [("A cat sat.,A cat sat down.,yes", "pairs"), ("A cat sat.,cat,cat.n.01", "instances")],
)
def test_evaluate_tells_pairs_from_senses_on_standard_input(run, monkeypatch, rows, count):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(rows.encode())))
    row, *_ = json.loads(run("evaluate", "-", "--method", "first-sense", "--json").out)
    assert (row[count], row["accuracy"]) == (1, 100)


def test_evaluate_on_the_public_corpora(run, data):
    table = run("evaluate", "msrp", "--measure", "dice", "--fit").out
    assert all(part in table for part in ("1,725", "paper 70.6", "66.5", "fitted on"))
    (row,) = json.loads(run("evaluate", "stsb", "--measure", "dice", "--json").out)
    assert row["spearman_interval"][0] < row["spearman"] < row["spearman_interval"][1]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["score", "absent.csv"], "Cannot read absent.csv"),
        (["score", "~$absent.xlsx"], "Cannot read ~"),
        (["score", "sample", "--measure", "nope"], "No measure is called"),
        (["score", "msrp"], "stsim download msrp"),
        (["evaluate", "stsb", "--split", "all"], "no split 'all'"),
        (["evaluate", "sample", "--threshold", "50"], "from 0 to 1"),
        (["evaluate", "MSRP"], "The corpora are msrp"),
        (["evaluate", "sense-sample", "--threshold", "0.3"], "not --measure, --threshold"),
        (["score", "FILE", "--text1", "a", "--text2", "2"], "Both texts"),
        (["evaluate", "FILE"], "no labels"),
    ],
)
def test_errors_are_one_line(run, file, monkeypatch, arguments, cause):
    monkeypatch.setenv("STSIM_DATA", str(file.parent))
    output = run(*(file if each == "FILE" else each for each in arguments), status=1)
    assert cause in output.err.splitlines()[-1]
    assert output.out == ""


def test_evaluating_pairs_does_not_wait_for_pandas():
    program = "import sys; from stsim_core.cli import main; main(['evaluate', 'sample']); "
    printed = subprocess.check_output([sys.executable, "-c", program + "print(*sys.modules)"])
    assert b"Accuracy" in printed
    assert b"pandas" not in printed.split()
