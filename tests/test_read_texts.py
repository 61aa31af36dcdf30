"""A collection from a file, in each of the ways that people save one."""

import io
import json

import pandas as pd
import pytest

from stsim_core import StsimError, read_pairs
from stsim_core.corpora.text_rows import choose_text_columns, open_texts, to_collection

TEXTS = ["Well, it works.", "", 'He said "no"; she left.', "It cost 1,000 euros, I think.", "Café?"]
GROUPS = ["a", "a", "b", "b", "a"]
FRAME = pd.DataFrame({"Feedback": TEXTS})
LABELLED = pd.DataFrame({"id": range(5), "what was said": TEXTS, "team": GROUPS})


def saved(write, **options):
    write(file := io.BytesIO(), **options)
    return file.getvalue()


def read(data, **columns):
    table = open_texts(data if isinstance(data, bytes) else data.encode())
    collection = to_collection(table, choose_text_columns(table, **columns))
    return list(collection.texts), list(collection.labels)


ONE_COLUMN = {
    "lines": "\n".join(TEXTS),
    "Windows": ("\r\n".join(TEXTS) + "\r\n\r\n").encode("utf-16"),
    "header": "\n".join(["text", *TEXTS]),
    "CSV": FRAME.to_csv(index=False),
    "CSV with an index": FRAME.to_csv(),
    "JSON list": json.dumps(TEXTS),
    "JSON lines": FRAME.to_json(orient="records", lines=True),
    "xlsx": saved(FRAME.to_excel, index=False),
    "Parquet": saved(FRAME.to_parquet),
}


@pytest.mark.parametrize("form", ONE_COLUMN)
def test_one_column_is_not_cut_and_keeps_its_empty_row(form):
    assert read(ONE_COLUMN[form]) == (TEXTS, [])


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_texts_and_their_groups_are_found(separator):
    assert read(LABELLED.to_csv(index=False, sep=separator)) == (TEXTS, GROUPS)


@pytest.mark.parametrize(
    "lines",
    [
        ["Hello, is the shop open?", "Hi, where is my card?", "Sorry, I am late."],
        ['"Stop," he said.', '"Why?" she asked.', "Nobody knew."],
        ["cat", "dog", "question", "wolf"],
        ['An "open quote', "and the next line", 'ends" here'],
    ],
)
def test_prose_stays_as_typed(lines):
    assert read("\n".join(lines)) == (lines, [])


def test_typed_labels_and_line_breaks_in_a_cell():
    typed = "The cat sat., pets\nA dog ran., pets\nIt rained., sky\nIt snowed., sky"
    assert read(typed)[1] == ["pets", "pets", "sky", "sky"]
    assert read('text\n"One\nand two"\n""\nThree\n')[0] == ["One\nand two", "", "Three"]


def test_two_columns_of_sentences_are_asked_about():
    table = open_texts(b"A cat sat on it.\tA dog sat on it.\nIt rained all day.\tWe ate out again.")
    assert "could be the texts" in choose_text_columns(table).doubt
    assert choose_text_columns(table, text=2).roles == {"text": 1}


@pytest.mark.parametrize(
    ("data", "said"),
    [("\n\n", "empty"), ("ok\n" + "word " * 2000, "line 2"), ("a b\n" * 50_001, "too many rows")],
    ids=["empty", "long", "many"],
)
def test_refusals_name_the_cause(data, said):
    with pytest.raises(StsimError, match=said):
        read(data)


@pytest.mark.parametrize(
    "lines", ["A cat sat.\nA dog sat.", "Well, it works.\nIt broke.\nIt fell."]
)
def test_the_pair_reader_points_here(lines):
    with pytest.raises(StsimError, match="stsim cluster"):
        read_pairs(lines.encode())


def test_pandas_one_column_keeps_its_name():
    table = open_texts(b",said\n0,I liked it a lot\n1,It was too long\n")
    assert (table.names[choose_text_columns(table).text], len(table)) == ("said", 2)


def test_a_rule_keeps_its_row():
    assert open_texts(b"I liked it\n---\n-\nToo long").columns == (
        ("I liked it", "", "-", "Too long"),
    )
