"""Running text: its sentences, `identify_document`, the command and the download."""

import csv
import io
import json
import pickle
import sys
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core.base.runner import Runner
from stsim_core.senses.reading_documents import document_work
from stsim_core.text.sentences import LONGEST, split_sentences

SENTENCES = [
    "Dr. Lee of the U.N. fished from the bank of the river at 3 p.m. on a wet Monday in March.",
    "=The government gave up its long-term plan, and sold the power plant for $5.50 a share.",
    "She took out a loan from her bank, because the banks had cut their interest rates.",
]
PLAIN = "\n\n".join(SENTENCES)
WRAPPED = "\r\n\r\n".join(
    textwrap.fill(each, 46, subsequent_indent="  ").replace("\n", " \r\n") for each in SENTENCES
).replace("government", "govern-\r\nment")


def texts(document):
    return [each.text for each in split_sentences(document)]


@pytest.mark.parametrize("width", range(24, 90, 5))
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_wrapping_changes_no_sentence(width, end):
    wanted = [SENTENCES[0], SENTENCES[2], SENTENCES[1][1:]]
    assert texts(textwrap.fill(" ".join(wanted), width).replace("\n", end)) == wanted


@pytest.mark.parametrize(
    ("document", "wanted"),
    [
        ("Rivers\nThe bank was steep and wet.", ["Rivers", "The bank was steep and wet."]),
        (
            "We need:\n- a rod\n- some bait\n1. Fish",
            ["We need:", "- a rod", "- some bait", "1. Fish"],
        ),
        ("It was a long-\nterm invest-\nment.", ["It was a long-term investment."]),
        ("Both pre-\nand post-war.", ["Both pre- and post-war."]),
        ("He sat on the\n\n\fbank all day.", ["He sat on the bank all day."]),
        (" \n\n", []),
    ],
)
def test_headings_lists_and_broken_words(document, wanted):
    assert texts(document) == wanted


@given(st.text(st.sampled_from('ab A.?"(\n\r\f-é😀\ud800\0') | st.characters(), max_size=80))
def test_nothing_is_lost_and_every_character_knows_its_place(document):
    found = split_sentences(document)
    places = [at for each in found for at in each.places.tolist()]
    assert places == sorted(set(places))
    for at, read in zip(places, "".join(each.text for each in found), strict=True):
        assert read == document[at] or (read == " " and document[at].isspace())
    assert all(c.isspace() or c in "-‐\xad" for i, c in enumerate(document) if i not in places)


@pytest.mark.parametrize("piece", ["the river rose ", "x", '"It rose. '])
def test_text_with_no_end_of_sentence_is_cut(piece):
    assert max(map(len, texts("(" + piece * 2000 + ")"))) <= LONGEST


def test_offsets_are_the_documents_and_wrapping_changes_no_sense(method):
    plain, wrapped = (stsim.identify_document(text, method) for text in (PLAIN, WRAPPED))
    assert [(w.form, w.sense) for w in wrapped.words] == [(w.form, w.sense) for w in plain.words]
    for position, word in enumerate(wrapped.words):
        assert (word.text, word.position) == (WRAPPED[word.start : word.end], position)
    assert wrapped.word("government").text == "govern-\r\nment"
    last = wrapped.tagged[-1]
    assert wrapped.word(last.position) == last and len(last.trace) == len(last.candidates)


def test_a_sentence_reads_as_identify_reads_it():
    alone = [word.sense for each in SENTENCES for word in stsim.identify(each, "lesk").words]
    assert [word.sense for word in stsim.identify_document(PLAIN, "lesk").words] == alone


def test_other_uses_overrides_and_doubt():
    found = stsim.identify_document(PLAIN, "first-sense", overrides={"banks": "bank.n.09"})
    uses = {
        sense: [found.word(at).text for at in where] for sense, where in found.uses("bank").items()
    }
    assert uses == {"bank.n.01": ["bank", "bank"], "bank.n.09": ["banks"]}
    tied = stsim.identify_document("The bank. The oboe.", "lesk")
    assert [word.doubtful for word in tied.tagged] == [True, False]
    for wrong in ({"bank": "dog.n.01"}, {"zebra": 0}, {10_000: 0}, {-1: 0}):
        with pytest.raises(stsim.StsimError):
            found.overruled(wrong)


def test_limits_and_languages():
    spanish = "El banco está cerca del río y de la casa de mis padres. "
    with pytest.raises(stsim.StsimError, match="200,001 characters, and the limit is 200,000"):
        stsim.identify_document("a" * 200_001, "lesk")
    with pytest.raises(stsim.NotEnglish):
        stsim.identify_document(spanish * 200, "lesk")
    mixed = stsim.identify_document(spanish + PLAIN, "lesk")
    assert "not English" in mixed.word("El").reason and mixed.word("river").sense
    assert "no words" in stsim.identify_document("", "lesk").problem


def test_the_runner_does_it_in_parts_with_the_same_result():
    text, runner, seen = (PLAIN + "\n\n") * 150, Runner(), []
    work = document_work(text, "pagerank")
    try:
        sent = pickle.loads(pickle.dumps(runner.run(work)))
    finally:
        runner.stop()
    here = stsim.identify_document(text, "pagerank", progress=lambda *now: seen.append(now))
    assert [word.sense for word in sent.words] == [word.sense for word in here.words]
    assert len(seen) > 1 and seen[-1] == (450, 450)


def test_the_command_takes_a_file_or_a_pipe(run, tmp_path, monkeypatch):
    (path := tmp_path / "notes.txt").write_bytes(WRAPPED.encode("utf-16"))
    rows = json.loads(run("senses", path, "--json").out)
    text = WRAPPED.replace("\r\n", "\n")
    assert all(text[row["start"] : row["end"]] == row["text"] for row in rows) and len(rows) > 50
    for arguments in ([], ["-"], ["--file", "-"]):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert json.loads(run("senses", *arguments, "--json").out) == rows
    assert run("senses", "--file", path).out == run("senses", path, "--csv").out
    path.write_bytes(b"%PDF-1.7 the bank")
    assert "not plain text" in run("senses", path, status=1).err
    assert "missing.txt" in run("senses", "missing.txt", status=1).err


@pytest.mark.parametrize("name", ["gloss-context", "pagerank", "embedding"])
def test_the_sense_reader_takes_the_download_back(run, tmp_path, name, request):
    if stsim.METHODS[name].needs_model:
        request.getfixturevalue("model")
    (download := tmp_path / "senses.csv").write_text(
        run("senses", WRAPPED, "--csv", "--method", name).out, "utf-8"
    )
    rows = list(
        csv.DictReader(io.StringIO(run("senses", "--file", download, "--method", name).out))
    )
    words = stsim.identify_document(WRAPPED, name).tagged
    assert [(int(r["document_start"]), int(r["document_end"]), r[name]) for r in rows] == [
        (word.start, word.end, word.sense) for word in words
    ]
    assert [row[f"{name} (2)"] for row in rows] == [row[name] for row in rows]
