"""What columns mean: labels, places in a text, published layouts, and downloads read back in."""

import csv
import io
import json
import warnings
from pathlib import Path

import pytest

from stsim_core import StsimError, read_pairs
from stsim_core.base.settings import PAPER
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.sense_rows import KNOWN_NAMES, choose_columns, holds_senses, to_corpus
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.choices_csv import choices_csv
from stsim_core.lexicon import wordnet

INPUTS, STORED = (Path(__file__).parent / "fixtures" / name for name in ("inputs", "stored"))
TEXTS = ["A dog barks.,A puppy yelps.", "Prices fell.,The soup is hot.", "She sang.,She hummed."]
SPANISH = "El banco está cerca del río y de la casa de mi abuela."

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def pairs_file(names, *cells):
    rows = (f"{texts},{row}" for texts, row in zip(TEXTS, cells, strict=True))
    return "\n".join([f"text1,text2,{names}", *rows]).encode()


def senses(source, keys=None):
    table = open_data(source, KNOWN_NAMES, keys)
    columns = choose_columns(table)
    assert not columns.doubt
    return to_corpus(table, columns)


def places(corpus):
    return [(each.written, each.start) for each in corpus.instances]


def golds(corpus):
    return [" ".join(wordnet().names[s] for s in each.gold) for each in corpus.instances]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("name", ["label", "checked", "+/-", "✓/✗", "?", "0/1"])
@pytest.mark.parametrize(
    "yes, no",
    [
        pair.split()
        for pair in [
            "+ -",
            "✓ ✗",
            "✔️ x",
            "○ ×",
            "Correct incorrect",
            "pass FAIL",
            "OK NG",
            "Sim Não",
        ]
    ],
)
def test_marks_and_words_for_yes_and_no(name, yes, no):
    assert read_pairs(pairs_file(name, yes, no, yes)).label.tolist() == [1, 0, 1]


def test_a_column_named_no_is_row_numbers_unless_it_holds_yes_or_no():
    with pytest.warns(UserWarning, match="'no' as the label"):
        assert read_pairs(pairs_file("no", 1, 0, 1)).label.tolist() == [1, 0, 1]
    assert "label" not in read_pairs(pairs_file("No.", 4, 9, 2))


def test_ratings_above_100_are_labels_and_years_are_not():
    pairs = read_pairs(pairs_file("year,points", "2019,850", "2021,120", "2019,990"))
    assert pairs.label.tolist() == [850, 120, 990]
    with pytest.raises(StsimError, match="thousands or a fraction"):
        read_pairs(pairs_file("points", "850", '"1,200"', "990"))


@pytest.mark.parametrize("names", ["score,same", "score,rating", "label,gold", "similarity,mean"])
def test_two_columns_that_could_be_the_label_get_a_question(names):
    content = pairs_file(names, "0.9,1", "0.2,0", "0.4,1")
    with pytest.raises(StsimError, match="could be the label"):
        read_pairs(content)
    assert read_pairs(content, label=4).label.tolist() == [1, 0, 1]


@pytest.mark.parametrize("cells", [("correct", "partly", "wrong"), ("", "", ""), ["#NAME?"] * 3])
def test_a_score_does_not_replace_judgements_that_are_classes_or_missing(cells):
    names = "score,checked" if "partly" in cells else "score,label"
    with pytest.raises(StsimError, match="could be the label"):
        read_pairs(pairs_file(names, *(f"0.{n},{cell}" for n, cell in enumerate(cells, 3))))


def test_a_score_taken_beside_any_other_column_is_pointed_out():
    with pytest.warns(UserWarning, match="'score' as the label. Not used: 'mark'"):
        read_pairs(pairs_file("score,mark", "0.9,high", "0.2,low", "0.4,low"))


def test_an_index_of_fractions_is_a_label():
    assert read_pairs(pairs_file("similarity index", 0.5, 0, 1)).label.tolist() == [0.5, 0, 1]


def test_a_run_says_which_columns_it_took(run, save):
    content = pairs_file("score,human", "0.9,yes", "0.2,no", "0.4,yes")
    said = "Took 'text1' and 'text2' as the texts, and 'human' as the label. Not used: 'score'."
    assert said in run("evaluate", save(content), "--measure=dice").err
    with pytest.warns(UserWarning, match=said):
        assert read_pairs(content).attrs["columns"]["label"] == "human"


def test_a_mark_or_nothing_needs_the_word_that_it_means_yes():
    content = pairs_file("label", "✓", "", "✓")
    assert "label" not in read_pairs(content)
    assert read_pairs(content, yes="✓").label.tolist() == [1, 0, 1]


def test_classes_are_scored_and_evaluate_asks_which_is_yes(run, save):
    path = INPUTS / "snli-style.jsonl"
    with pytest.warns(UserWarning, match="classes"):
        assert read_pairs(path).shape == (3, 2)
    assert read_pairs(path, yes=["Entailment", "neutral"]).label.tolist() == [1, 1, 0]
    assert len(rows(run("score", path, "--measure=dice").out)) == 3
    assert "Which class counts as yes: 'entailment'" in run("evaluate", path, status=1).err
    assert "No pair has the label 'x'" in run("evaluate", path, "--yes=x", status=1).err
    saved = save(run("score", path, "--measure=dice", "--yes=neutral").out)
    assert read_pairs(saved).label.tolist() == [0, 1, 0]


def test_numbered_classes_are_pointed_out():
    with pytest.warns(UserWarning, match="If they are classes"):
        read_pairs(pairs_file("label", 2, 0, 1))
    assert read_pairs(pairs_file("label", 2, 0, 1), yes=0).label.tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    "file, keys, labels",
    [
        ("STS.input.own.txt", INPUTS / "STS.gs.own.txt", [3.8, 0, 4.5]),
        ("men-style.txt", None, [45, 44, 3]),
        ("simlex-style.tsv", None, [9.1, 8, 0.3]),
    ],
)
def test_published_layouts_of_rated_pairs(run, file, keys, labels):
    assert read_pairs(INPUTS / file, keys=keys).label.tolist() == labels
    flags = ["--measure=lin", "--json", *(["--keys", keys] if keys else [])]
    (row,) = json.loads(run("evaluate", INPUTS / file, *flags).out)
    assert row["pairs"] == 3 and "spearman" in row


def test_a_key_file_may_leave_rows_out_but_not_be_of_another_length():
    labels = read_pairs(INPUTS / "STS.input.own.txt", keys=b"\n2.5\n4\n").label
    assert labels.fillna(-1).tolist() == [-1, 2.5, 4]
    with pytest.raises(StsimError, match="2 labels, and the data has 3 rows"):
        read_pairs(INPUTS / "STS.input.own.txt", keys=b"2.5\n4\n")


@pytest.mark.parametrize(
    "keys, labels",
    [
        (b"3 1\n1 0\n2 1", [0, 1, 1]),
        (b"3,1\n1,0\n2,1", [0, 1, 1]),
        (b"id,label\n3,yes\n1,no\n2,yes", [0, 1, 1]),
        (b"3, 1\n1, 0\n2, 1", [0, 1, 1]),
        (b"3;0,5\n1;2\n2;4", [2, 4, 0.5]),
        (b"3,5\n0,5\n2,0", [3.5, 0.5, 2]),
    ],
)
def test_a_key_file_goes_by_the_column_that_has_its_ids(keys, labels):
    assert (
        read_pairs(pairs_file("batch,id", "1,1", "1,2", "1,3"), keys=keys).label.tolist() == labels
    )


def test_two_senses_on_a_line_of_a_key_file_are_no_id():
    content = b"text,word,mine\n" + b"A bank,bank,bank.n.01\n" * 2
    expected = ["bank.n.01 bank.n.03", "bank.n.04"]
    assert golds(senses(content, "\n".join(expected).encode())) == expected


def test_a_download_reads_back_with_the_label_that_was_chosen_over_its_key_file(run, save):
    flags = ["--keys", save("0\n0\n1"), "--label=mine", "--measure=dice"]
    saved = run("score", save(pairs_file("mine", 1, 0, 0)), *flags).out
    assert read_pairs(saved.encode()).label.tolist() == [1, 0, 0]


@pytest.mark.parametrize("file", ["cut_to_5000.csv", "long_unused_column.csv"])
def test_long_cells_give_every_pair(run, file):
    expected = [row["text2"].strip() for row in rows((INPUTS / file).read_text())]
    assert read_pairs(INPUTS / file).text2.tolist() == expected
    assert len(rows(run("score", INPUTS / file, "--measure=dice").out)) == len(expected)


@pytest.mark.parametrize("name", ["sample", "sense-sample"])
def test_a_named_corpus_takes_no_key_file(run, name):
    assert "--keys is for a file" in run("evaluate", name, "--keys=x", status=1).err


@pytest.mark.parametrize(
    "file, expected",
    [
        (
            "word-index-text.tsv",
            [("bank", 25), ("bass", 16), ("crane", 4), ("plant", 20), ("seal", 2)],
        ),
        ("index-text.tsv", [("bank", 4), ("bank", 25), ("bank", 10)]),
        ("wic-style.jsonl", [("bank", 43), ("bank", 15), ("bass", 13), ("bass", 14)]),
        ("lexical-sample.txt", [("bass", 21)]),
        ("coarse.xml", [("bank", 48), ("ducked", 57)]),
    ],
)
def test_published_layouts_of_words_in_texts(run, save, file, expected):
    corpus = senses(INPUTS / file)
    assert (places(corpus), corpus.notes) == (expected, ())
    printed = run("senses", "--file", INPUTS / file, "--method=lesk").out
    assert [bool(row["lesk"]) for row in rows(printed)] == [True] * len(expected)
    assert places(senses(save(printed))) == expected


@pytest.mark.parametrize("file", ["word-index-text.tsv", "index-text.tsv"])
def test_a_position_is_no_rating(run, file):
    assert holds_senses(open_data(INPUTS / file))
    assert "no right senses" in run("evaluate", INPUTS / file, status=1).err


@pytest.mark.parametrize(
    "file, keys, expected",
    [
        ("coarse.xml", INPUTS / "senseval-answers.txt", ["bank.n.01", "duck.v.01"]),
        ("offsets.csv", None, ["bank.n.01", "dog.n.01", "cat.n.01", "dog.n.01"]),
        ("lexical-sample.txt", None, ["sea_bass.n.01 freshwater_bass.n.01 bass.n.08"]),
        ("lexical-sample.txt", b"bass.n bass.1 bass%1:13:02::/0.5", ["sea_bass.n.01"]),
    ],
)
def test_published_layouts_of_right_senses(run, save, file, keys, expected):
    assert golds(senses(INPUTS / file, keys)) == expected
    flags = ["--keys", save(keys) if isinstance(keys, bytes) else keys] if keys else []
    (row,) = json.loads(run("evaluate", INPUTS / file, "--method=lesk", "--json", *flags).out)
    assert row["instances"] == len(expected)


def test_coarse_xml_keeps_the_words_between_instances():
    text = "We fished for trout in the river from the muddy bank and ducked ."
    assert {each.text for each in senses(INPUTS / "coarse.xml").instances} == {text}


@pytest.mark.parametrize(
    "content, expected",
    [
        ("text,word,start\nThey bank at a bank,bank,15.0", [("bank", 15)]),
        ('text,word,start\n"  They bank at a bank",bank,17', [("bank", 15)]),
        ("text,word,position\nThey bank at a bank,bank,5", [("bank", 15)]),
        ("text,word,start\nThe banks closed,bank,4", [("banks", 4)]),
        ("text,position\nThe bank was shut,2\nWe saw dogs run,3", [("bank", 4), ("dogs", 7)]),
        ("text,position from 0\nOld dogs bark,1", [("dogs", 4)]),
        ("text,position from 1\nOld dogs bark,1", [("Old", 0)]),
        (
            "text,position\nA cat,1\nIt is hot,2\nIt is a dog,3",
            [("cat", 2), ("hot", 6), ("dog", 8)],
        ),
        ("text,start,end\nShe gave up at last,4,11", [("gave up", 4)]),
        ("text,word\nThe U.S. sent food.,U.S.", [("U.S.", 4)]),
        ("bank\tN\t4-1\tThey bank at a bank\tThe bank shut", [("bank", 15), ("bank", 4)]),
    ],
)
def test_the_word_is_the_one_at_the_place_given(content, expected):
    corpus = senses(content.encode())
    assert (places(corpus), corpus.notes) == (expected, ())


@pytest.mark.parametrize(
    "content",
    [
        "text,start\n    The old dog slept,8",
        'start,text\n8,"    The old dog slept"',
        "start, text\n8,     The old dog slept",
        "start\ttext\n8\t    The old dog slept",
        "text,start,end\n    The old dog slept,8,11",
        '{"text": "    The old dog slept", "start": 8}',
    ],
)
def test_an_offset_counts_leading_spaces_also_in_a_download(run, save, content):
    download = run("senses", "--file", save(content), "--method", "lesk").out
    for source in (content, download):
        assert places(senses(source.encode())) == [("old", 4)]


@pytest.mark.parametrize("cells", ["Old dogs bark,1", "The old dog slept,4\nIt is hot,2"])
def test_places_that_could_count_in_two_ways_get_a_question(cells):
    with pytest.raises(StsimError, match="'position from 0' or 'position from 1'"):
        senses(f"text,position\n{cells}".encode())


@pytest.mark.parametrize(
    "content, note",
    [
        ("text,start\nThe old bank shut,10", "not at the place given on line 2"),
        ("text,word,candidates\nA bank,bank,bank.n.01 bank.n.99", "lacks a candidate"),
    ],
)
def test_a_place_or_candidate_that_is_not_there_gets_a_note(content, note):
    assert note in senses(content.encode()).notes[0]


def test_a_word_is_listed_once_however_it_is_typed():
    corpus = senses("text,word\nA bank,Bank\nA bank,bank.\nA bank,ｂａｎｋ".encode())
    assert list(corpus.by_word) == ["bank"]


def test_a_name_from_an_earlier_nltk_is_never_silently_another_sense():
    corpus = senses(b"text,word,sense\nA bright child,bright,bright.s.02")
    assert any("NLTK" in note for note in corpus.notes)


def test_names_from_an_earlier_nltk_hold_in_a_key_file_and_beside_a_correction():
    words = "".join(f'<instance id="{n}" lemma="bright" pos="ADJ">bright</instance>' for n in "ab")
    xml = f"<corpus><sentence>{words}</sentence></corpus>".encode()
    corpus = senses(xml, b"a bright.s.02\nb bright.s.10")
    assert golds(corpus) == ["bright.s.01", "bright.s.08"] and "before 3.10" in corpus.notes[0]
    corpus = corpus.relabelled({1: wordnet().sense("bright.s.03")})
    saved = choices_csv([answer(corpus, "lesk")], PAPER, [1])
    assert golds(senses(saved.encode())) == ["bright.s.01", "bright.s.03"]


def test_a_download_saved_again_with_a_space_after_each_comma():
    def spaced(name):
        cells = csv.reader(io.StringIO((STORED / "34ed244" / name).read_text("utf-8")))
        return "\n".join(", ".join(f'"{c}"' if "," in c else c for c in row) for row in cells)

    assert read_pairs(spaced("scores.csv").encode()).label.tolist() == [1, 0, 0]
    assert golds(senses(spaced("choices.csv").encode())) == ["bank.n.01", "crane.n.04", ""]


def test_scores_keep_the_users_columns_and_each_runs_own_settings(run, save):
    own = pairs_file("id,lin,settings,x,y", "7,a,lr=1,-1,3", "8,b,lr=2,1,9", "9,=c,lr=3,1,4")
    first = run("score", save(own), "--measure=lin", "--label=x").out
    again = run("score", save(first), "--measure=dice", "--ic=bnc").out
    before, row = rows(own.decode())[0], rows(again)[0]
    assert before.items() <= rows(first)[0].items() <= row.items()
    assert rows(again)[2]["lin"] == "'=c" and float(row["lin (2)"]) > 0
    assert "ic=brown" in row["settings (2)"] and "corpus=WordNet's" in row["settings (2)"]
    assert "ic=bnc" in row["settings (3)"] and "dice (3)" in row
    assert read_pairs(save(again)).label.tolist() == [0, 1, 1]


def test_choices_keep_the_users_columns():
    own = b"text,word,lesk,corrected,settings\nWe fished from the bank,bank,mine,by me,a=1"
    corpus = senses(own).relabelled({0: wordnet().sense("bank.n.02")})
    saved = choices_csv([answer(corpus, "lesk")], PAPER, [0])
    (row,) = rows(saved)
    assert rows(own.decode())[0].items() <= row.items()
    assert (row["lesk (2)"], row["corrected (2)"]) == ("bank.n.01", "yes")
    assert golds(senses(saved.encode())) == golds(corpus)


@pytest.mark.parametrize("name", ["semeval2007", "twa", "sense-sample"])
def test_downloaded_choices_give_the_same_figures(data, run, save, name):
    saved = save(run("senses", "--file", name, "--method=lesk").out)
    flags = ["--method=first-sense", "--method=gloss-context", "--json"]
    assert run("evaluate", saved, *flags).out == run("evaluate", name, *flags).out


def test_a_row_that_is_not_english_is_a_blank_with_a_note(run, save, tmp_path):
    path = save(f"text1,text2\n{TEXTS[0]}\n{SPANISH},{SPANISH}\nxqzv,A dog.")
    scored = rows(run("score", path, "--measure=lin").out)
    assert [(row["lin"], row["stsim note"][:13]) for row in scored[1:]] == [
        ("", "not English"),
        ("0", "WordNet knows"),
    ]
    assert "Wrote 2 worksheets" in run("handout", path, "--out", tmp_path / "out").out
    assert rows((tmp_path / "out" / "answers.csv").read_text("utf-8"))[1]["note"] == "not English"
    (row,) = rows(run("senses", "--file", save(f"text,word\n{SPANISH},casa"), "--method=lesk").out)
    assert (row["lesk"], row["lesk margin"], row["stsim note"]) == ("", "", "not English")


def test_a_documents_download_opens_whole():
    corpus = senses(STORED / "document-senses" / "senses.csv")
    words = [each.written for each in corpus.instances]
    assert words == ["bank", "lends", "money", "crane", "waded", "bank"]
    assert golds(corpus) == ["", "", "", "crane.n.05", "", ""]


@pytest.mark.parametrize(
    "release", sorted(p.parent for p in STORED.glob("*/scores.csv")), ids=lambda path: path.name
)
def test_files_that_users_hold_open_whole(release):
    with warnings.catch_warnings(action="error"):
        pairs = read_pairs(release / "scores.csv")
    assert pairs.label.tolist() == [1, 0, 0]
    assert pairs.text1.tolist()[1:] == ["=SUM(A1) is a formula.", "NA"]
    corpus = senses(release / "choices.csv")
    assert golds(corpus) == ["bank.n.01", "crane.n.04", ""]
    old, new = (
        rows(text)
        for text in (
            (release / "choices.csv").read_text(),
            choices_csv([answer(corpus, "lesk")], PAPER),
        )
    )
    assert all(a.items() <= b.items() for a, b in zip(old, new, strict=True))
