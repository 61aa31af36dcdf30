"""Reading sense data, scoring answers on it, and the two commands."""

import csv
import io
import json

import pytest

import stsim_core as stsim
from stsim_core.base.settings import PAPER
from stsim_core.cli import main
from stsim_core.corpora.data_file import open_data
from stsim_core.corpora.sense_rows import KNOWN_NAMES, choose_columns, holds_senses, to_corpus
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.corpora.table import read_table
from stsim_core.evaluation import sense_scores
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.choices_csv import choices_csv
from stsim_core.lexicon import wordnet

RIVER, MONEY = "We fished from the bank", "The bank cashed my check"
FINANCIAL = "depository_financial_institution.n.01"
CLEAN = f"text,word,sense\n{RIVER},bank,bank.n.01\n{MONEY},bank,{FINANCIAL}\n"
XML = b"""<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="we" pos="PRON">We</wf>
<instance id="t0" lemma="see" pos="VERB">saw</instance>
<instance id="t1" lemma="hot_dog" pos="NOUN">hot dogs</instance>
<wf lemma="&amp;" pos=".">&amp;</wf>
<instance id="t2" lemma="bank" pos="NOUN">banks</instance>
<instance id="t3" lemma="xqzv" pos="NOUN">xqzv</instance>
</sentence></text></corpus>"""
KEYS = b"t0 see%2:39:00::\nt1 hotdog.n.01 frank.n.02\nt2 bank%1:14:00::\nt3 entity.n.01\n"


def rows(content, keys=None):
    data = content.encode() if isinstance(content, str) else content
    table = open_data(data, KNOWN_NAMES, keys)
    columns = choose_columns(table)
    assert not columns.doubt
    return to_corpus(table, columns)


def facts(corpus):
    names = wordnet().names
    return [(i.text, i.written, [names[sense] for sense in i.gold]) for i in corpus.instances]


def run(capsys, *arguments):
    status = main([str(argument) for argument in arguments])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    "saved",
    [
        f"{RIVER}\tbank\tbank.n.01\n{MONEY}\tbank\t{FINANCIAL}",
        f"bank%1:17:01::;bank;{RIVER}\r\nbank%1:14:00::;bank;{MONEY}",
        f"Homework\n\nID,Target,Sentence,Gold\n1,Bank,{RIVER},BANK.N.01\n2,bank,{MONEY},bank.n.2",
        f"Satz;Wort;Sinn\n{RIVER};bank;Synset('bank.n.01')\n{MONEY};bank;Synset('{FINANCIAL}')",
        f"text, word, sense (optional)\n{RIVER}, bank, bank.n.01\n{MONEY}, bank, bank.n.02",
        f'{{"text": "{RIVER}", "word": "bank", "sense": ["bank.n.01"]}}\n'
        f'{{"text": "{MONEY}", "word": "bank", "sense": "bank%1:14:00::"}}',
    ],
)
def test_rows_as_people_save_them(saved):
    expected = [(RIVER, "bank", ["bank.n.01"]), (MONEY, "bank", [FINANCIAL])]
    assert facts(rows(saved)) == facts(rows(CLEAN)) == expected
    assert holds_senses(read_table(saved.encode(), KNOWN_NAMES))


def test_pairs_are_not_taken_for_sense_data():
    for pairs in (b"text1,text2,label\nA dog ran.,dog,1", b"tiger\tcat\t7.35\nbook\tpaper\t7.46"):
        assert not holds_senses(read_table(pairs, KNOWN_NAMES))


def test_a_word_may_be_a_lemma_a_phrase_or_a_later_occurrence():
    corpus = rows(
        "text,word,start\nThe banks closed,bank,\nShe gave up,give up,\nThey bank at a bank,bank,15"
    )
    assert [(i.written, i.start) for i in corpus.instances] == [
        ("banks", 4),
        ("gave up", 4),
        ("bank", 15),
    ]
    assert not corpus.notes and not corpus.labelled.any()
    assert "give_up" in wordnet().synonyms(answer(corpus, "lesk").sense[1])


def test_every_row_in_doubt_is_named():
    corpus = rows(
        f"{CLEAN}No such word,bank,bank.n.01\nA bank,bank,bank.n.99\nA bank,bank,\n"
        "A bank,bank,dog.n.01\nbank to bank,bank,bank.n.01"
    )
    assert [f"line {n}" in note for n, note in enumerate(corpus.notes, 4)] == [True] * 5
    assert corpus.labelled.tolist() == [True, True, False, False, True, True]


def test_a_download_keeps_every_row_holds_corrections_and_reads_again():
    read = rows(f"Sentence;Word;Note\n{RIVER};bank;a\n=skipped;bank;b\n{MONEY};bank;c")
    corrected = read.relabelled({1: wordnet().sense(FINANCIAL)})
    saved = choices_csv([answer(corrected, "lesk"), answer(corrected, "random")], PAPER, [1])
    table = list(csv.DictReader(io.StringIO(saved)))
    assert [(row["Note"], row["sense"], row["corrected"]) for row in table] == [
        ("a", "", ""),
        ("b", "", ""),
        ("c", FINANCIAL, "yes"),
    ]
    assert table[1]["Sentence"] == "'=skipped"
    word = stsim.identify(MONEY, "lesk").word("bank")
    assert (table[2]["lesk"], float(table[2]["lesk margin"])) == (word.sense, word.margin)
    assert facts(rows(saved)) == facts(corrected)


def test_xml_gives_lemmas_and_tags_and_raw_text_does_not():
    corpus = rows(XML, KEYS)
    assert [i.written for i in corpus.instances] == ["saw", "hot dogs", "banks", "xqzv"]
    assert "line 8" in corpus.notes[0]
    told, raw = (answer(corpus, "first-sense", raw=raw) for raw in (False, True))
    assert (told.right.tolist(), raw.right.any()) == ([True, True, False, False], False)
    score = sense_scores.score(told)
    assert (score.precision.value, score.recall.value) == (2 / 3, 2 / 4)
    assert score.f1.value == pytest.approx(4 / 7) and score.f1.low < 4 / 7 < score.f1.high
    assert sense_scores.by_part_of_speech(told)["verb"].f1.value == 1


@pytest.mark.parametrize(
    ("xml", "keys", "message"),
    [
        (XML[:-9], KEYS, "not well-formed XML"),
        (b"<html><p>hello</p></html>", None, "not in the all-words format"),
        (XML, b"other.t0 see%2:39:00::", "names none of"),
    ],
)
def test_bad_xml_gets_a_message(xml, keys, message):
    with pytest.raises(stsim.StsimError, match=message):
        rows(xml, keys)


def test_a_lone_candidate_is_no_fallback():
    answers = answer(rows("text,word\nbank,bank\nwombat,wombat"), "lesk")
    assert answers.fallback.tolist() == [True, False] and not answers.tie.any()


def test_a_labelled_word_that_wordnet_lacks_gets_a_note(capsys, tmp_path):
    path = tmp_path / "senses.csv"
    path.write_text("text,word,sense\nThe bnak was shut.,bnak,bank.n.02\n")
    _, _, notes = run(capsys, "evaluate", str(path), "--method", "lesk")
    assert "not one of the word's senses on line 2" in notes


def test_the_named_corpora_are_whole(data):
    corpora = {name: each.read() for name, each in SENSE_SETS.items()}
    assert [len(corpus) for corpus in corpora.values()] == [993, 7253, 6798, 455, 63]
    for corpus in corpora.values():
        assert not corpus.notes
        assert all(set(i.gold) & set(i.candidates) for i in corpus.instances)
    assert {i.written for i in corpora["twa"].instances} == set(sense_scores.PRINTED_TABLE_1)


def test_evaluate_prints_table_1(data, capsys):
    _, printed, _ = run(capsys, "evaluate", "twa", "--method", "first-sense", "--json")
    (row,) = json.loads(printed)
    # The first sense of "tank" is its rarer meaning, which 75 of its 201 uses have.
    tank = row["words"]["tank"]
    assert (tank["precision"], tank["recall"]) == (round(7500 / 201, 2), 100)
    assert row["accuracy"] == pytest.approx(
        sum(w["accuracy"] for w in row["words"].values()) / 6, 1e-3
    )
    assert round(row["majority"], 1) == 70.9
    assert "paper 75.6" in run(capsys, "evaluate", "twa", "--method", "gloss-context")[1]


def test_evaluate_takes_rows_and_xml(tmp_path, capsys):
    for name, content in {"own.csv": CLEAN.encode(), "x.data.xml": XML}.items():
        (tmp_path / name).write_bytes(content)
    status, _, said = run(capsys, "evaluate", tmp_path / "x.data.xml")
    assert status == 1 and "--keys" in said
    (tmp_path / "x.gold.key.txt").write_bytes(KEYS)
    for name, f1 in {"own.csv": 50, "x.data.xml": 57.14}.items():
        _, printed, _ = run(capsys, "evaluate", tmp_path / name, "--method=first-sense", "--json")
        assert [(row["method"], row["f1"]) for row in json.loads(printed)] == [("first-sense", f1)]


def test_senses_prints_a_table_json_or_the_file_with_choices(tmp_path, capsys):
    expected = stsim.identify(RIVER, "lesk").words
    _, printed, _ = run(capsys, "senses", RIVER, "--method", "lesk", "--json")
    assert [(r["text"], r["sense"]) for r in json.loads(printed)] == [
        (word.text, word.sense) for word in expected
    ]
    lines = run(capsys, "senses", "the bank")[1].splitlines()
    assert "stop list" in lines[2] and lines[3].split()[:4] == [
        "bank",
        "bank.n.01",
        "0.000",
        "fallback",
    ]
    assert len(run(capsys, "senses", RIVER, "--target", "bank")[1].splitlines()) == 2 + 18

    (tmp_path / "own.csv").write_text(CLEAN)
    _, printed, _ = run(capsys, "senses", "--file", tmp_path / "own.csv", "--method", "lesk")
    assert next(csv.DictReader(io.StringIO(printed)))["lesk"] == expected[-1].sense


@pytest.mark.parametrize(
    "arguments", [[""], ["the of"], ["a dog", "--method", "lesk:x"], ["--file", "missing.csv"]]
)
def test_senses_fails_in_one_line(capsys, arguments):
    status, printed, said = run(capsys, "senses", *arguments)
    assert (status, printed, said.count("\n")) == (1, "", 1)
