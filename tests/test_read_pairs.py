"""Files as people save them give the same pairs as a clean one, or a message that names why not."""

import csv
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stsim_core.base.errors import StsimError
from stsim_core.base.settings import PAPER
from stsim_core.corpora.csv_output import to_csv
from stsim_core.corpora.datasets import read_pairs
from stsim_core.corpora.file_limits import MAX_MEGABYTES, MAX_ROWS
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation.scores_csv import scores_csv
from stsim_core.evaluation.systems import score_systems, systems

HEADER = ["text1", "text2", "score"]
ROWS = [
    ["The café opened at nine.", "At nine, the café opened; it was full.", 4.5],
    ['"No," she said twice.', "A dog chased the ball.", 0.25],
    ["NA", "None of it was available.", 2.0],
    ["The bank raised its rates.", "Rates went up at the bank.", 5.0],
]


def text(rows, separator=",", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **options).writerows(rows)
    return output.getvalue()


def workbook(**sheets):
    book, output = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(output)
    return output.getvalue()


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_pairs(data, **options).to_numpy().tolist()


CLEAN = text([HEADER, *ROWS])
COMMAS = [[a, b, str(score).replace(".", ",")] for a, b, score in ROWS]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FRAME = pd.DataFrame(RECORDS)
QUIET = {
    "clean": CLEAN,
    "no header": text(ROWS),
    "tabs": text([HEADER, *ROWS], "\t"),
    "tabs with bare quotes": "\n".join("\t".join(map(str, row)) for row in ROWS),
    "bars": text([HEADER, *ROWS], "|"),
    "semicolons and decimal commas": text([HEADER, *COMMAS], ";"),
    "the same with no header": text(COMMAS, ";"),
    "quoted decimal commas": text(COMMAS),
    "declared separator": "sep=;\n" + text([HEADER, *ROWS], ";"),
    "all quoted": text([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "old Mac line ends": CLEAN.replace("\r\n", "\r"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": text([HEADER, *ROWS], "\t").encode("utf-16"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "blank rows": CLEAN.replace("\r\n", "\n\n,,\n  \n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "Markdown table": "| a | b | score |\n|---|---|--:|\n"
    + "".join(f"| {a} | {b} | {score} |\n" for a, b, score in ROWS),
    "other names and order": text([["Gold", "Sentence B", "Sentence A"], *(r[::-1] for r in ROWS)]),
    "ids and no header": text([[i, 9000 + 7 * i, *row] for i, row in enumerate(ROWS, 1)]),
    "pandas index": text([["", *HEADER], *([i, *row] for i, row in enumerate(ROWS))]),
    "R's write.table": text(
        [HEADER, *([str(i), *row] for i, row in enumerate(ROWS, 1))],
        " ",
        quoting=csv.QUOTE_NONNUMERIC,
    ),
    **{f"pandas JSON by {by}": FRAME.to_json(orient=by) for by in ("columns", "index", "split")},
    "JSON of lists": json.dumps(FRAME.to_dict("list")),
    "JSON in a wrapper": json.dumps({"version": 1, "data": RECORDS}),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON array": json.dumps(RECORDS, indent=2),
    "xlsx": workbook(pairs=[[], *([None, *row] for row in [HEADER, *ROWS])]),
}
NOTED = {
    "title": ("My pairs, spring term\n\n" + CLEAN, "line 1 above"),
    "title and no header": ("My pairs\n" + text(ROWS), "line 1 above"),
    "unknown names": (text([["Satz", "Umschreibung", "Wert"], *ROWS]), "line 1 as the names"),
    "pandas' numbered columns": (pd.DataFrame(ROWS).to_csv(), "line 1 as the names"),
    "a question as a name": (
        text([["Satz", "Umschreibung", "How alike do you find them?"], *ROWS]),
        "line 1 as the names",
    ),
    "online form": (
        text(
            [
                ["Timestamp", "Write a sentence.", "Say it again.", "Rate the pair."],
                *(["3/1/2026 9:00:00", *row] for row in ROWS),
            ]
        ),
        "line 1 as the names",
    ),
    "title with a comma": ("Pairs, spring\n" + text(COMMAS, ";"), "line 1 above"),
    "two files joined": (text([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]), "repeated on line 4"),
    "totals": (CLEAN + "Total,,11.75\n", "line 6, a row of totals"),
    "row with no texts": (CLEAN + ",,3\n", "line 6: both texts are empty"),
    "Windows encoding": (CLEAN.encode("cp1252"), "cp1252"),
    "second sheet": (workbook(notes=[["Read me"]], pairs=[HEADER, *ROWS]), "sheet 'pairs'"),
}
REFUSED = {
    "empty": ("", "empty"),
    "header only": ("text1,text2\n", "no rows"),
    "one column": ("A cat sat.\nA dog sat.\n", "only one column"),
    "unquoted comma": (CLEAN + "Well, yes.,Indeed so.,1\n", "Line 6 has 4 cells"),
    "open quote": (CLEAN + '"One two,Three four,1\nFive six,Seven,2\n', "Line 6 opens a quot"),
    "bad label": (CLEAN + "One two,Three four,about 3\n", "Line 6 has the label 'about 3'"),
    "words among ratings": (CLEAN + "One two,Three four,yes\n", "line 6 has the label 'yes'"),
    "three texts": ("A cat sat.\tA dog sat.\tA cow sat.\n", "could be the texts"),
    "two labels": ("A cat sat.\tA dog sat.\t0.5\t1\n", "could be the label"),
    "broken JSON": ('{"text1": "a", "text2": "b"}\n{"text1": \n', "Line 2"),
    "JSON lists": ('["A cat sat.", "A dog sat."]\n', "not a JSON object"),
    "cut-off workbook": (workbook(pairs=ROWS)[:900], "not a readable xlsx"),
    "old Excel": (b"\xd0\xcf\x11\xe0" + bytes(50), "Save it as xlsx"),
    "a very long text": (CLEAN + "word " * 30_000 + ",b,1\n", "(?i)line 6"),
    "too many rows": ("a b,c d\n" * (MAX_ROWS + 1), "too many rows"),
    "too many bytes": (bytes(MAX_MEGABYTES * 2**20 + 1), "too many bytes"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", QUIET)
def test_same_pairs_with_nothing_to_report(form):
    assert read(QUIET[form]) == ROWS


@pytest.mark.parametrize("form", NOTED)
def test_same_pairs_and_a_note_on_what_was_left_out_or_guessed(form):
    content, note = NOTED[form]
    with pytest.warns(UserWarning) as notes:
        assert read(content) == ROWS
    assert any(note in str(each.message) for each in notes)


@pytest.mark.parametrize("form", REFUSED)
def test_refusal_names_the_cause_in_one_line(form):
    content, cause = REFUSED[form]
    with pytest.raises(StsimError, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "yes, no",
    [
        ("Yes", "no"),
        ("TRUE", "FALSE"),
        ("1.0", "0.0"),
        ("1", "-1"),
        ("WAAR", "ONWAAR"),
        ("100%", "0%"),
    ],
)
def test_yes_or_no_labels(yes, no):
    assert read(f"{yes}\tdog\thound\n{no}\tdog\tcar") == [["dog", "hound", 1], ["dog", "car", 0]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [[0], [0, 1], [2, 0, 3, 1]])
@pytest.mark.parametrize("name", ["", "Unnamed: 0", "X", "old_index"])
def test_row_numbers_are_no_labels(rows, name):
    saved = FRAME.iloc[rows, :2].to_csv(index_label=name)
    assert read(saved) == [ROWS[row][:2] for row in rows]


@pytest.mark.parametrize(
    "labels, note",
    [
        ([1, 0, 11, 1], "not 0 or 1 on line 4"),
        ([1, 2, 2, 1], "use 1 and 0"),
        ([-1] * 4, "No label"),
    ],
)
def test_labels_that_may_not_be_what_was_meant_get_a_note(labels, note):
    with pytest.warns(UserWarning, match=note):
        read(FRAME.assign(score=labels).to_csv(index=False))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("measures", [["lin"], ["lin", "dice"]])
def test_downloaded_scores_read_back_as_the_pairs_that_were_scored(measures):
    pairs = pd.DataFrame(
        {"text1": ["- a dog barked", "'tis a cat"], "text2": ["=a hound", "a pet"]}
    )
    scores = score_systems(pairs, systems(measures, ["lesk"]))
    assert read(scores_csv(pairs, scores, PAPER)) == pairs.to_numpy().tolist()


def test_one_pasted_pair_has_no_header_and_no_label():
    assert read("Well, a cat sat.\tA dog, too, sat.") == [["Well, a cat sat.", "A dog, too, sat."]]


def test_incomplete_rows_stay():
    with pytest.warns(UserWarning) as notes:
        pairs = read_pairs((CLEAN + "One two,,1\nThree,Four,n/a\n").encode())
    assert pairs.label.isna().tolist() == [False] * 5 + [True]
    assert [str(note.message)[:27] for note in notes] == [
        "One text is empty on line 6",
        "No label on line 7; such a ",
    ]


def test_columns_can_be_chosen_by_name_or_position():
    content = "first try,second try,third try,x,y\nA cat sat.,A dog sat.,A cow sat.,1.5,2.5\n"
    with pytest.warns(UserWarning):
        chosen = read(content, text1="Third Try", text2=1, label="y")
    assert chosen == [["A cow sat.", "A cat sat.", 2.5]]
    assert read(CLEAN, label=False) == [row[:2] for row in ROWS]
    with pytest.raises(StsimError, match="no column 'z'"):
        read(CLEAN, label="z")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StsimError, match=r"Cannot read .*absent\.csv"):
        read_pairs(tmp_path / "absent.csv")


TEXTS = st.text("ab ,;|\"'é猫\n", min_size=1, max_size=20).map(lambda s: f"x{s}x")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(TEXTS, TEXTS, st.sampled_from([0, 1])).map(list), min_size=1, max_size=5))
def test_what_we_write_reads_back(rows):
    assert read(to_csv(["text1", "text2", "label"], rows)) == rows


def test_formulas_stay_text_and_numbers_stay_numbers():
    written = to_csv(["=h"], [["=1+1"], ["+x"], ["-x"], [" @x"], [-0.5], ["a-b"]])
    assert written.splitlines() == ["'=h", "'=1+1", "'+x", "'-x", "' @x", "-0.5", "a-b"]


def test_the_sample_is_balanced():
    assert load_pairs("sample").label.value_counts().to_dict() == {1: 50, 0: 50}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "file, rows, top",
    [
        ("msrp-raw/msr_paraphrase_test.txt", 1725, 1),
        ("msrp/msr_paraphrase_train.txt", 4076, 1),
        ("stsb/sts-test-original.csv", 1379, 5),
        ("stsb/stsb-en-train.csv", 5749, 5),
        ("word-pairs/EN-RG-65.txt", 65, 3.94),
    ],
)
def test_published_layouts_open_as_they_are(data, file, rows, top):
    path = data / file
    if not path.exists():
        pytest.skip(f"{file} is not among the files that stsim downloads")
    pairs = read_pairs(path)
    assert (len(pairs), pairs.label.max()) == (rows, top)
