"""stsim evaluate: its table and its JSON are one result, which names its corpus."""

import json

import pytest

import stsim_core as stsim
from stsim_core.cli import main
from stsim_core.corpora.pair_sets import load_pairs

GERMAN = "Der Hund schläft heute unter dem Tisch"


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        assert not main(["evaluate", *map(str, arguments)])
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("flags", "corpus", "named"),
    [
        ([], "msrp", "MSRP's test sentences"),
        (["--split", "all"], "msrp:all", "all of MSRP's sentences"),
        (["--idf", "outside"], None, "glosses"),
        (["--corpus", "stsb"], "stsb", "STS-B's test sentences"),
    ],
)
def test_the_table_and_the_json_agree_and_name_the_corpus(evaluate, data, flags, corpus, named):
    table = evaluate("msrp", "--measure", "svsm", *flags).out
    (row,) = json.loads(evaluate("msrp", "--measure", "svsm", "--json", *flags).out)
    pairs = load_pairs("msrp", "all" if "all" in flags else "test")
    scores = stsim.score_pairs(pairs, "svsm", corpus=corpus)["svsm"]
    accuracy = 100 * ((scores >= row["threshold"] - 1e-9) == pairs.label).mean()
    assert row["accuracy"] == round(accuracy, 2)
    line = next(line for line in table.splitlines() if line.startswith("SVSM"))
    assert line.split()[1:3] == [str(row["threshold"]), f"{accuracy:.1f}"]
    assert named in row["corpus"] and named in table


def test_pairs_that_are_not_english_count_only_for_measures_that_read_them(evaluate, tmp_path):
    file = tmp_path / "pairs.csv"
    file.write_text(
        f"text1,text2,label\nA doctor came,A doctor came,1\nA red car,The old tree,0\n"
        f"{GERMAN},{GERMAN},1\n",
        "utf-8",
    )
    printed = evaluate(file, "--measure", "path", "--measure", "dice", "--json")
    rows = [(row["pairs"], row["not_english"], row["accuracy"]) for row in json.loads(printed.out)]
    assert rows == [(2, 1, 100), (3, 0, 100)]
    assert "Left out as not English: 1 of 3" in printed.err
    (row,) = json.loads(evaluate(file, "--measure", "path", "--json", "--check-language", "no").out)
    assert row["pairs"] == 3
    for measure, accuracy in (("path", "50.0"), ("dice", "66.7")):
        table = evaluate(file, "--measure", measure).out
        assert table.partition("Baseline")[2].split()[1] == accuracy


def test_words_that_are_not_english_get_no_sense_and_count_in_no_figure(evaluate, tmp_path):
    file = tmp_path / "senses.csv"
    file.write_text(
        f"text,word,sense\nWe sat on the bank,bank,bank.n.01\n{GERMAN} der Bank,Bank,bank.n.02\n",
        "utf-8",
    )
    printed = evaluate(file, "--method", "first-sense", "--json")
    (row,) = json.loads(printed.out)
    assert (row["instances"], row["not_english"], row["f1"]) == (1, 1, 100)
    assert "Left out as not English: 1 of 2" in printed.err


def test_twas_mean_counts_each_word_once(evaluate, data):
    (row,) = json.loads(evaluate("twa", "--method", "first-sense", "--json").out)
    words = row["words"].values()
    assert sum(word["instances"] for word in words) == row["instances"] == 993
    assert row["accuracy"] == pytest.approx(sum(word["accuracy"] for word in words) / 6, abs=0.01)
