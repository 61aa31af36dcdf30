"""Another system's answers, by function and by command."""

import json
import warnings

import numpy as np
import pandas as pd
import pytest

import stsim_core as stsim
from stsim_core import StsimError

PAIRS = pd.DataFrame(
    {
        "id": list("pqrstu"),
        "text1": ["A dog barks.", "A cat sat.", "It rained.", "He ran.", "We ate.", "I sang."],
        "text2": ["A dog yelps.", "Prices fell.", "It poured.", "She slept.", "We dined.", "No."],
        "label": [1, 0, 1, 0, 1, 0],
    }
)
MINE = [0.9, 0.2, 0.8, 0.7, 0.6, 0.1]  # wrong on the fourth
BY_ID = list(zip(PAIRS.id, MINE, strict=True))[::-1]
RIVER, MONEY = "bank.n.01", "depository_financial_institution.n.01"
WORDS = pd.DataFrame(
    {
        "id": ["d.t0", "d.t1", "d.t2", "d.t3"],
        "text": ["By the bank.", "The bank lent it.", "A muddy bank.", "The bank failed."],
        "word": "bank",
        "sense": [RIVER, MONEY, RIVER, MONEY],
    }
)


def judged(data, predictions, **more):
    """The row of the predictions, and every warning."""
    alone = {"methods" if "sense" in data else "measures": []}
    with warnings.catch_warnings(record=True, action="always") as said:
        row = stsim.evaluate(data, predictions=predictions, **alone | more).iloc[-1]
    return row, " ".join(str(each.message) for each in said)


def saved(tmp_path, text, name="mine.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, MINE)),
        "\ufeffscore\r\n" + "\r\n".join(map(str, MINE)) + "\r\n\r\n",
        "\n".join(map(str, MINE)).replace(".", ","),
        json.dumps(MINE),
        json.dumps(MINE, indent=1),
        "\n".join(f"{i} {s}" for i, s in BY_ID),
        "\n".join(f"{i}\t{s}" for i, s in BY_ID),
        "id,score\n" + "\n".join(f"{i},{s}" for i, s in BY_ID),
        "id;score\n" + "\n".join(f"{i};{s}".replace(".", ",") for i, s in BY_ID),
        "\n".join(json.dumps({"id": i, "p": s}) for i, s in BY_ID),
        "index\tprediction\n" + "\n".join(f"{i}\t{round(s)}" for i, s in enumerate(MINE)),
        "\n".join(f"{i},{round(s)}" for i, s in enumerate(MINE, 1)),
        "\n".join("yes" if s > 0.5 else "no" for s in MINE),
        pd.Series(MINE).to_csv(),
        pd.Series(MINE).to_csv(index=False),
        pd.Series(MINE).to_json(),
        json.dumps(dict(BY_ID), indent=1),
        json.dumps({"model": MINE}),
        PAIRS.assign(model=MINE)[::-1].drop(columns="id").to_csv(index=False),
    ],
)
def test_scores_in_any_form_of_file(tmp_path, text):
    row, _ = judged(PAIRS, saved(tmp_path, text))
    assert (row.measure, row.accuracy, row.left_out) == ("mine", 83.33, 0)


def test_senses_saved_as_a_dict_by_id(tmp_path):
    answers = {"d.t1": [MONEY, RIVER], "d.t0": RIVER, "d.t2": None, "d.t3": MONEY}
    row, _ = judged(WORDS, saved(tmp_path, json.dumps(answers)))
    assert (row.f1, row.left_out) == (75, 1)


def test_a_file_without_scores_is_quoted(tmp_path):
    with pytest.raises(StsimError, match=r"has 'tensor\(0.9\)'.*A score is a number"):
        judged(PAIRS, saved(tmp_path, "\n".join(f"tensor({each})" for each in MINE)))


@pytest.mark.parametrize("given", [np.c_[MINE], [*np.c_[MINE]], [*map(np.array, MINE)]])
def test_scores_as_a_model_returns_them(given):
    assert judged(PAIRS, given)[0].accuracy == 83.33


@pytest.mark.parametrize(
    "times, plus, threshold",
    [(5, 0, 2.5), (100, 0, 50), (20, -10, 0), (1, 0, 0.5), (1e-15, 0, 0), (1000, -2000, -1500)],
)
def test_scores_on_any_scale(times, plus, threshold):
    row, _ = judged(PAIRS.assign(score=times * np.array(MINE) + plus), "score")
    assert (row.measure, row.accuracy, row.auc) == ("score", 83.33, 88.89)
    assert row.threshold == pytest.approx(threshold, abs=1e-9)


def test_pairs_left_out_count_as_wrong_and_stray_ids_are_named(tmp_path):
    row, said = judged(PAIRS, saved(tmp_path, "p 0.9\nq 0.2\nr 0.8\nzz9 0.1\np 0.1"))
    assert (row.pairs, row.left_out, row.accuracy) == (6, 3, 50)
    assert all(part in said for part in ("'zz9'", "leaves out 3 of 6", "'p', given again"))
    row, _ = judged(PAIRS, saved(tmp_path, "0.9\n\n0.8\nNaN\n0.6\n0.1\n"))
    assert (row.left_out, row.accuracy) == (2, 66.67)
    rated = PAIRS.assign(label=[5, 0, 4, 1, 3, 0.5])
    whole, part = (judged(rated, {"m": [*rated.label[:5], last]})[0] for last in (0.5, None))
    assert (whole.pearson, part.pairs, part.left_out) == (100, 6, 1) and part.pearson < 70


@pytest.mark.parametrize(
    "text",
    [
        "d.t3 bank%1:17:01::\nd.t0 bank%1:17:01::\nd.t1 bank%1:14:00::\nd.t9 bank.n.01\n",
        f"d.t0\t{RIVER}\nd.t1\t{MONEY} {RIVER}\nd.t3\t{RIVER}",
        f"id,prediction\nd.t1,{MONEY}\nd.t0,{RIVER}\nd.t3,{RIVER}",
        f"{RIVER}\n{MONEY}\n\n{RIVER}\n",
        f"d.t0 {RIVER}\nd.t1 {MONEY}\nd.t2 bank.n.99\nd.t3 {RIVER}",
        WORDS.assign(model=[RIVER, MONEY, "", RIVER])[::-1].to_csv(index=False, sep="\t"),
    ],
)
def test_senses_in_any_form_of_file(tmp_path, text):
    row, said = judged(WORDS, saved(tmp_path, text, "mine.key"))
    assert (row.method, row.instances, row.left_out, row.f1) == ("mine", 4, 1, 50)
    assert ("'d.t9'" in said) == ("d.t9" in text) and ("n.99" in said) == ("n.99" in text)


def test_a_column_of_senses_is_never_taken_for_the_right_ones(run, tmp_path):
    file = saved(tmp_path, WORDS.assign(key=RIVER, lesk=MONEY).to_csv(index=False), "w.csv")
    flags = "--method", "lesk", "--predictions", "key", "--predictions", "lesk", "--json"
    rows = json.loads(run("evaluate", file, *flags).out)
    assert [(row["method"], row["f1"]) for row in rows[1:]] == [("key", 50), ("lesk (2)", 50)]


@pytest.mark.parametrize(
    "predictions",
    [
        MINE,
        np.array(MINE),
        pd.Series(MINE, name="m"),
        dict(BY_ID),
        {"m": dict(BY_ID)},
        [{"m": MINE}],
    ],
)
def test_predictions_held_in_python(predictions):
    assert judged(PAIRS, predictions)[0].accuracy == 83.33


@pytest.mark.parametrize(
    "data, text, cause",
    [
        (PAIRS, "", "mine: The file is empty"),
        (PAIRS, "0.1\n0.2", "2 answers, from '0.1', and the data has 6 rows"),
        (PAIRS, "x1 0.1\nx2 0.2", "No id in mine matches a row of the data: 'x1', 'x2'"),
        (PAIRS, "id,score\n2,0.1\n3,0.2", "from 0 or from 1"),
        (PAIRS, f"p {RIVER}\nq {RIVER}", "no scores"),
        (WORDS, "d.t0 0.5\nd.t1 0.2", "no senses"),
        (WORDS, f"e.t0 {RIVER}", "like 'd.t0'"),
    ],
)
def test_wrong_files_are_refused_in_one_line(run, tmp_path, data, text, cause):
    file = saved(tmp_path, data.to_csv(index=False), "data.csv")
    printed = run("evaluate", file, "--predictions", saved(tmp_path, text), status=1)
    assert cause in printed.err.splitlines()[-1] and not printed.out


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ({"predictions": "nope"}, "neither a file nor a column"),
        ({"predictions": "kind"}, "holds no scores"),
        ({"predictions": 3}, "Predictions are"),
        ({"against": "nope"}, "none of the systems"),
        ({"by": "genre"}, "Use 'kind'"),
        ({"measures": []}, "nothing to evaluate"),
        ({"mesures": []}, "no argument 'mesures'"),
        ({"data": 3}, "must be a corpus's name"),
        ({"data": "smaple"}, "The corpora are"),
    ],
)
def test_wrong_arguments(arguments, cause):
    with pytest.raises(StsimError, match=cause):
        stsim.evaluate(**{"data": "sample"} | arguments)


def test_the_published_systems_score_as_published(run, data):
    f1 = {"ESCHER": 80.7, "BEM": 79.0, "EWISER": 78.3, "ARES": 77.9, "GlossBERT": 76.9}
    f1["SyntagRank"] = 71.7
    file = data / "all-words-predictions" / "esc-predictions.key.txt"
    flags = "--predictions", "all-words-predictions", "--predictions", file, "--against", "bem"
    _, *rows, own = json.loads(
        run("evaluate", "all-words", "--method", "first-sense", *flags, "--json").out
    )
    assert {row["method"]: round(row["f1"], 1) for row in rows} == f1
    assert (own["method"], own["f1"], own["left_out"]) == (file.stem, rows[0]["f1"], 2)
    assert rows[0]["p"] < 0.001 and rows[1]["difference"] == 0 and rows[2]["p"] > 0.05
    assert stsim.evaluate("semeval2007", methods=[], predictions="BEM").f1[0] == 74.51


def test_a_series_is_matched_by_its_index():
    shuffled = pd.Series(MINE).sample(frac=1, random_state=0)
    assert judged(PAIRS, shuffled)[0].accuracy == 83.33
    assert judged(PAIRS[::-1], pd.Series(MINE[::-1]))[0].accuracy == 83.33
    assert judged(PAIRS, pd.Series(dict(BY_ID)))[0].accuracy == 83.33


def test_msrp_is_matched_by_row_number_or_by_both_its_ids(data, tmp_path):
    lines = (data / "msrp" / "msr_paraphrase_test.txt").read_text("utf-8").splitlines()[1:]
    rows = list(enumerate(line.split("\t") for line in lines))[::-1]
    for text in (
        "index\tprediction\n" + "\n".join(f"{n}\t{row[0]}" for n, row in rows),
        "\n".join(f"{row[1]},{row[2]},{row[0]}" for _, row in rows),
    ):
        row, _ = judged("msrp", saved(tmp_path, text))
        assert (row.measure, row.accuracy) == ("mine", 100)
