"""Any system against any other: differences, ranks, slices, and the tables' files."""

import csv
import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import stsim_core as stsim
from stsim_core.app.benchmark.benchmark_state import BenchmarkState
from stsim_core.app.pair_report.report_state import MsrpState
from stsim_core.corpora.datasets import DataChoices, senses_in
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.confusions import confusions
from stsim_core.evaluation.outcomes import Outcomes
from stsim_core.evaluation.result_table import ResultCell, ResultTable
from stsim_core.evaluation.slices import slices_of
from stsim_core.evaluation.systems import System
from stsim_core.lexicon import wordnet
from stsim_core.views.table_files import as_csv, as_latex
from stsim_core.views.tables import as_html

A, B = System(given="a"), System(given="b")


@pytest.mark.parametrize(
    "data, asked",
    [
        ("sample", {"measures": ["lin", "dice"], "against": "tfidf", "by": "kind"}),
        ("sense-sample", {"methods": ["lesk"], "against": "first-sense", "by": "pos"}),
    ],
)
def test_the_function_returns_what_the_command_prints(run, data, asked):
    flags = [
        f"--{name.removesuffix('s')}={each}"
        for name, value in asked.items()
        for each in ([value] if isinstance(value, str) else value)
    ]
    rows = json.loads(run("evaluate", data, *flags, "--json").out)
    pd.testing.assert_frame_equal(stsim.evaluate(data, **asked), pd.DataFrame(rows))
    assert (rows[-1]["difference"], rows[-1]["p"]) == (0, 1)
    table = run("evaluate", data, *flags).out
    assert "★" in table and "Difference" in table and "Accuracy by" in table


def test_differences_have_mcnemars_p_with_holms_correction():
    gold, random = stsim.read_pairs("sample").label.to_numpy(), np.random.default_rng(0)
    right = {
        name: random.random(100) < p for name, p in zip("abcd", (0.7, 0.95, 0.8, 0.9), strict=True)
    }
    said = {name: np.where(each, gold, 1 - gold) for name, each in right.items()}
    found = stsim.evaluate("sample", [], predictions=said, against="a").set_index("measure")
    raw = {
        name: stats.binomtest((right[name] > right["a"]).sum(), (right[name] != right["a"]).sum())
        for name in "bcd"
    }
    ordered = sorted(raw, key=lambda name: raw[name].pvalue)
    holm = np.maximum.accumulate([raw[n].pvalue * (3 - i) for i, n in enumerate(ordered)])
    assert found.p[ordered].tolist() == pytest.approx(holm.clip(max=1), rel=1e-3)
    assert found.difference.tolist() == pytest.approx(found.accuracy - found.accuracy["a"])
    assert (found.difference_low <= found.difference).all()
    assert (found.difference <= found.difference_high).all()
    assert found.standing.fillna("")[["a", "b", "d"]].tolist() == [
        "",
        "best",
        "not significantly worse",
    ]


@pytest.mark.parametrize("figure", ["auc", "pearson", "spearman"])
def test_equally_good_systems_differ_significantly_one_time_in_twenty(figure):
    random, alarms = np.random.default_rng(1), 0
    for _ in range(300):
        gold = random.integers(2, size=150) + 0.0 if figure == "auc" else random.normal(size=150)
        scores = {each: gold + random.normal(size=150) for each in (A, B)}
        alarms += Outcomes(figure, scores, gold).difference(A, B).significant
    assert 5 <= alarms <= 27


def test_the_difference_on_twa_is_that_of_the_means_by_word(data):
    found = stsim.evaluate("twa", methods=["lesk"], against="first-sense")
    assert found.difference[0] == pytest.approx(found.accuracy[0] - found.accuracy[1], abs=0.011)


def test_a_function_on_its_own_scale_is_compared_like_any_measure():
    def percent(a, b):
        return 100 * stsim.similarity(a, b, "dice")

    found = stsim.evaluate("sample", [percent, "dice"], threshold=0.5, against=percent)
    assert found.threshold.tolist() == [50, 0.5] and found.difference.tolist() == [0, 0]


def test_slices_of_the_sample_show_what_word_overlap_is_blind_to():
    slices = stsim.evaluate("sample", "dice", by="kind").slices[0]
    assert slices["negation"] == slices["swapped roles"] == 0 and slices["unrelated"] == 100


def test_many_values_make_few_slices():
    assert list(slices_of(list(map(str, range(100)))))[:2] == ["0 to 19", "20 to 39"]
    named = slices_of([f"w{n}" for n in range(50)] + ["w49"])
    assert (len(named), len(named["w49"]), len(named["(others)"])) == (31, 2, 20)


def test_named_pairs(data):
    assert len(stsim.read_pairs("msrp")) == 1725
    assert len(stsim.read_pairs("stsb", split="dev")) == 1500
    with pytest.raises(stsim.StsimError, match="holds senses"):
        stsim.read_pairs("twa")


def test_a_table_sorts_and_its_files_keep_text_as_text():
    names = ["=cmd()", r"[a_b] \input{x} 5% & <i>", "none"]
    rows = [
        [ResultCell(n), ResultCell(v)] for n, v in zip(names, ["−2.5", "10.0", "–"], strict=True)
    ]
    grid = ResultTable(["System", "@F1"], rows).sorted_by("-@F1")
    assert list(csv.reader(as_csv(grid).splitlines())) == [
        ["System", "'@F1"],
        [names[1], "10.0"],
        ["'=cmd()", "-2.5"],
        ["none", ""],
    ]
    assert r"{[}a\_b] \textbackslash{}input\{x\} 5\% \& \textless{}i" in as_latex(grid)
    html = as_html(grid, "My table", "+@F1")
    assert "<i>" not in html and html.index("cmd") < html.index("input")
    assert re.findall('download="(.*?)"', html) == ["my-table.csv", "my-table.tex"]


def test_the_command_writes_a_table_as_a_file(run):
    (row, _) = csv.DictReader(run("evaluate", "sample", "--measure=dice", "--csv").out.splitlines())
    assert float(row["Accuracy low"]) < float(row["Accuracy"]) < float(row["Accuracy high"])
    assert "swapped roles &" in run("evaluate", "sample", "--by=kind", "--latex").out


def test_confusions_count_each_pair_of_senses_by_word():
    rows = "text,word,sense\n" + "The bank lent it.,bank,bank.n.02\n" * 2 + "A bass.,bass,bass.n.07"
    corpus = senses_in(rows.encode(), DataChoices(), say=len)
    found, names = confusions(answer(corpus, "first-sense")), wordnet().names
    assert [(each.word, names[each.chosen], at) for each, at in found.items()] == [
        ("bank", "bank.n.01", [0, 1]),
        ("bass", "bass.n.01", [2]),
    ]


@pytest.mark.parametrize(
    "kind, page, filters",
    [
        (BenchmarkState, "listed", "show=all word=x right=x method=x raw=yes part=x papers=yes"),
        (BenchmarkState, "parted", "system=x against=x ahead=both corpus=x methods=lesk"),
        (MsrpState, "browsed", "low=5 high=9 label=1 x=x split=train measures=lin window=2"),
        (MsrpState, "disagree", "x=x y=x correlation=spearman senses=lesk"),
        (MsrpState, "in_slice", "slice=x measures=lin"),
    ],
)
def test_every_filter_goes_back_to_the_first_page(kind, page, filters):
    for change in filters.split():
        assert getattr(kind(**{page: 3}).changed(dict([change.split("=")])), page) == 0, change
