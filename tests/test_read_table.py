"""Bytes to a table of strings. The workbooks in fixtures/tables were saved by LibreOffice 7.4."""

import csv
import io
import json
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stsim_core.base.errors import StsimError
from stsim_core.corpora.file_limits import MAX_ROWS
from stsim_core.corpora.table import read_table

FILES = Path(__file__).parent / "fixtures" / "tables"
HEADER = ["text1", "text2", "label"]
ROWS = [["The café opened, at last.", "It opened.", "4.5"], ["NA", 'A "dog" ran.', "1"]]


def read(source, **options):
    """The rows, and the notes as one text."""
    table = read_table(source.encode() if isinstance(source, str) else source, HEADER, **options)
    return [list(row) for row in zip(*table.columns, strict=True)], " ".join(table.notes)


def saved(book):
    book.save(output := io.BytesIO())
    return output.getvalue()


def rewritten(name, *changes):
    """A fixture, with its XML as another program writes it."""
    with (
        zipfile.ZipFile(FILES / name) as old,
        zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        members = {member: old.read(member) for member in old.namelist()}
        for before, after in changes:
            assert any(before in xml for xml in members.values())
            members = {member: xml.replace(before, after) for member, xml in members.items()}
        for member, xml in members.items():
            new.writestr(member, xml)
    return output.getvalue()


@pytest.mark.parametrize(
    "encoding, text",
    [
        ("cp1252", "It was 30° outside."),
        ("cp1252", "The teacher didn’t go to the station."),
        ("cp1252", "It costs €5."),
        ("cp1252", "Die Bären schlafen süß."),
        ("mac_roman", "The café didn’t open."),
        ("cp1250", "Mały statek płynie do Łodzi."),
        ("cp1251", "Кошка спит на ковре."),
        ("cp932", "猫が寝ています。"),
        ("gbk", "我喜欢吃苹果。"),
        ("cp949", "고양이가 잠을 잔다."),
    ],
)
def test_a_guessed_encoding_is_shown_on_a_line_with_accents(encoding, text):
    rows, note = read(f"text1,text2\r\nA cat.,A dog.\r\n{text},{text}\r\n".encode(encoding))
    assert rows[1] == [text, text]
    assert f"line 3 reads '{text}" in note


def test_an_accent_far_down_a_file_counts():
    data = "A cat sat on the mat.,A dog sat on the rug.\n" * 9000 + "The café opened.,It opened."
    for encoding in ("utf-8", "cp1252"):
        assert read(data.encode(encoding))[0][-1][0] == "The café opened."


@pytest.mark.parametrize("others", [0, 3, 3000])
@pytest.mark.parametrize("text", ["“No,” she said.", "It’s 30°.", "It costs £5.", "The café shut."])
def test_english_as_excel_saves_it(text, others):
    plain = "A cat sat on the mat.,A dog sat on the rug.,1\r\n" * others
    data = f'text1,text2,label\r\n{plain}"{text}",It is so.,0\r\n'.encode("cp1252")
    assert read(data)[0][-1][0] == text


def test_a_given_encoding_is_not_second_guessed():
    assert read("Łódź;żagiel".encode("cp1250"), encoding="cp1250") == ([["Łódź", "żagiel"]], "")
    with pytest.raises(StsimError, match="not text in the encoding 'ascii'"):
        read("Łódź;żagiel", encoding="ascii")


PROSE = st.lists(
    st.sampled_from(["the dog", "ran,", "it's", "'tis", '"no"', "so;", "1,000", "a\nb"]), max_size=6
).map(lambda words: " ".join(["Then", *words, "fell."]))


@settings(max_examples=300)
@given(
    st.lists(st.tuples(PROSE, PROSE).map(list), min_size=1, max_size=6), st.sampled_from("\t;|,")
)
def test_punctuation_in_texts_is_no_separator(rows, separator):
    csv.writer(output := io.StringIO(), delimiter=separator).writerows([HEADER[:2], *rows])
    assert read(output.getvalue())[0] == rows


@pytest.mark.parametrize("separator", ["\t", ";", "|", ",", ", ", "; ", " | "])
def test_rows_typed_by_hand(separator):
    rows = [["A cat sat.", "A dog sat.", "1"], ["It's late.", "It isn't."], ["Go.", "Leave.", "0"]]
    assert read("\n".join(map(separator.join, rows)))[0] == [[*row, ""][:3] for row in rows]


def test_a_semicolon_in_every_row_may_be_prose_or_the_separator():
    assert read("It ran; it fell.,A cat sat.,1")[0] == [["It ran; it fell.", "A cat sat.", "1"]]
    assert read("a cat sat; a dog sat")[0] == [["a cat sat", "a dog sat"]]
    assert read("cup; mug; 4,5")[0] == [["cup", "mug", "4,5"]]


@pytest.mark.parametrize(
    "rows",
    [
        [['"No," she said.', "She said no."], ["A cat sat.", 'A 5" nail.']],
        [['"It is over.', "It ended."], ['It is over."', "It ended."]],
        [['"It is over.', 'It ended."'], ["A cat sat.", "A dog sat."]],
    ],
)
def test_bare_quotation_marks_between_tabs_stay_in_the_text(rows):
    assert read("\n".join(map("\t".join, rows)))[0] == rows


def test_published_layouts_of_ratings():
    ratings = [["cup", "mug", "45.000000"], ["road", "street", "44.000000"]]
    assert read(FILES / "men-style.txt")[0][:2] == ratings
    assert read("text1 text2 label\ncup   mug   4,5\n") == ([["cup", "mug", "4,5"]], "")
    assert read(FILES / "STS.input.own.txt")[0][2] == ["She sang.", "She sang a song."]
    assert read("A cat sat.\nShe is 7\n")[0] == [["A cat sat."], ["She is 7"]]


@pytest.mark.parametrize("name", ["cut_to_5000.csv", "long_unused_column.csv"])
def test_long_cells_hide_no_separator(name):
    with (FILES / name).open(newline="", encoding="utf-8") as file:
        _, *rows = csv.reader(file)
    assert read(FILES / name)[0] == [[cell.strip() for cell in row] for row in rows]


def test_the_limit_counts_rows_and_not_lines():
    row = '"One\ntwo\nthree","Four\nfive\nsix"\n'
    table = read_table(("text1,text2\n" + row * 40_001).encode(), HEADER)
    assert (len(table), table.lines[-1]) == (40_001, 200_002)
    with pytest.raises(StsimError, match="too many rows"):
        read("text1,text2\n" + row * (MAX_ROWS + 1))


def test_a_table_may_be_wide_or_long_but_not_both():
    with pytest.raises(StsimError, match="too many cells"):
        read(("1," * 199 + "1\n") * 10_100)


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(orient):
    frame = pd.DataFrame([*ROWS, ["One.", "Two.", None]], columns=HEADER)
    rows, notes = read(frame.to_json(orient=orient))
    assert ([row[-3:] for row in rows], notes) == ([*ROWS, ["One.", "Two.", ""]], "")


def test_what_json_escapes_is_cleaned_as_in_any_other_file():
    line = json.dumps({"text1": "A\xa0cafe\u0301\0", "text2": "One\r\ntwo"})
    assert read(line)[0] == [["A café", "One\ntwo"]]


def test_json_columns_of_unequal_length_are_refused():
    with pytest.raises(StsimError, match="not all of one length"):
        read(json.dumps({"text1": ["a", "b"], "text2": ["c"]}))


def test_a_merged_cell_holds_for_each_of_its_rows():
    rows, notes = read(FILES / "merged.xlsx")
    assert [row[0] for row in rows] == ["The dog barked."] * 3 + ["She sang."]
    assert ([row[2] for row in rows], notes) == (list("1001"), "Skipped line 1 above the table.")


def test_line_breaks_in_a_cell_however_they_are_stored():
    rows = [
        ["The dog\nbarked.", "A hound\nbarked.", "1"],
        ["Prices fell.", "The soup\nis hot.", "0"],
    ]
    assert read(FILES / "line_breaks.xlsx") == (rows, "")
    as_excel = rewritten("line_breaks.xlsx", (b"&#13;", b"_x000D_"), (b"&#10;", b"_x000D_&#10;"))
    assert read(as_excel) == (rows, "")


def test_formulas_give_their_saved_values():
    rows, notes = read(FILES / "formulas.xlsx")
    assert [row[1:3] for row in rows] == [
        ["A hound barked.", "1"],
        ["The soup is hot.", "0"],
        ["", "0"],
    ]
    assert notes == ""


def test_formulas_with_no_saved_value_are_named():
    dropped = saved(openpyxl.load_workbook(FILES / "formulas.xlsx"))
    zeros = rewritten(
        "formulas.xlsx", (b"</f><v>1<", b"</f><v>0<"), (b"<calcPr", b'<calcPr fullCalcOnLoad="1"')
    )
    for data in (dropped, zeros):
        rows, notes = read(data)
        assert [row[2] for row in rows] == ["", "", ""]
        assert "'label' has a formula with no saved value on 3 rows (lines 2, 3, 4)" in notes


def test_a_failed_formula_is_no_text():
    as_csv = "text1,text2,label\nThe dog barked.,#NAME?,1\nPrices fell.,The soup is hot.,#DIV/0!\n"
    for source in (FILES / "errors.xlsx", as_csv + "She sang.,#1 on the charts!,0"):
        rows, notes = read(source)
        assert [row[1:] for row in rows] == [
            ["", "1"],
            ["The soup is hot.", ""],
            ["#1 on the charts!", "0"],
        ]
        assert "'text2' has the spreadsheet error #NAME? on line 2" in notes


def test_parquet():
    frame = pd.DataFrame(ROWS, columns=HEADER).astype({"text2": "category", "label": "float32"})
    assert read(frame.to_parquet()) == (ROWS, "")
    rows, notes = read(frame.assign(label=[None, 1], vector=[[0.5], [0.25]]).to_parquet())
    assert [row[2:] for row in rows] == [[""], ["1"]] and "Left out 'vector'" in notes
    with pytest.raises(StsimError, match="not a readable Parquet"):
        read(frame.to_parquet()[:-20])


def one_text_on_every_row():
    texts = pd.Categorical.from_codes([0] * MAX_ROWS, ["word " * 200_000])
    return pd.DataFrame({"text1": texts}).to_parquet()


def sheet_with(rows, *changes):
    return rewritten("errors.xlsx", (b"</sheetData>", rows + b"</sheetData>"), *changes)


SMALL_BUT_LARGE = {
    "Parquet of many rows": lambda: pd.DataFrame({"a": [0] * 2_000_000}).to_parquet(),
    "Parquet of one long text": one_text_on_every_row,
    "xlsx of many rows": lambda: sheet_with(b"<row><c><v>1</v></c></row>" * 200_000),
    "xlsx of one long row": lambda: sheet_with(b"<row>" + b"<c/>" * 3_000_000 + b"</row>"),
    "xlsx of one long text": lambda: sheet_with(
        b'<row><c t="s"><v>0</v></c></row>' * 40_000, (b">text1<", b">" + b"word " * 6000 + b"<")
    ),
}


@pytest.mark.parametrize("form", SMALL_BUT_LARGE)
def test_a_small_file_that_unpacks_past_the_limits_is_refused_in_little_memory(form):
    data = SMALL_BUT_LARGE[form]()
    assert len(data) < 200_000
    tracemalloc.start()
    try:
        with pytest.raises(StsimError, match="too many"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()


def test_a_stray_cell_far_away_costs_nothing():
    far = sheet_with(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
    assert read(far) == read(FILES / "errors.xlsx")
