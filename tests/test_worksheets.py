"""Handouts from the page and the command: that they can be done, and keep their answers."""

import csv
import math
import re
from dataclasses import replace
from html import unescape

import pytest

from stsim_core import similarity
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.app.walkthrough.worksheet import TOLERANCE, handout
from stsim_core.cli import main
from stsim_core.corpora.pair_sets import load_pair_list
from tests.walking import AWKWARD, PAIRS, WALKS, state, with_each_winner

MANY = PAIRS + list(load_pair_list("sample", None))


def sheet(now, name="worksheet.html"):
    return walk_view.file(now, name).decode().partition("<body>")[2]


@pytest.mark.parametrize("method", WALKS)
def test_a_handout_is_self_contained(method):
    for texts in PAIRS[:2] + AWKWARD:
        for name in ("worksheet.html", "solution.html"):
            html = sheet(state(texts, method=method), name)
            assert not re.search(r"<(script|link|img|button|select|form)\b", html)
            assert "three decimals" in html and texts[0] in unescape(html)


def by_hand(section):
    """The cosine that a student gets from nothing but the sheet's word-to-word values."""
    values = {}
    for table in re.findall(r'<table class="given">.*?</table>', section):
        columns = re.findall(r'<th scope="col"[^>]*>(.*?)</th>', table)
        for name, cells in re.findall(r'<th scope="row"[^>]*>(.*?)</th>(.*?)</tr>', table):
            row = map(float, re.findall(r"<td>(.*?)</td>", cells))
            values |= {(name, column): v for column, v in zip(columns, row, strict=True)}
    left, right = ({pair[side] for pair in values} for side in (0, 1))
    union = sorted(left | right)
    v1 = [1 if u in left else max(values[w, u] for w in left) for u in union]
    v2 = [1 if u in right else max(values[u, w] for w in right) for u in union]
    return sum(a * b for a, b in zip(v1, v2, strict=True)) / math.hypot(*v1) / math.hypot(*v2)


@pytest.mark.parametrize("texts", PAIRS)
@pytest.mark.parametrize("measure", ["lin", "jcn", "wup"])
def test_a_worksheet_can_be_finished_by_hand(texts, measure):
    now = state(texts, measure=measure)
    _, part1, part2 = sheet(now).split("<section")
    blank = walk_view.on_paper(now).focus.candidate
    assert by_hand(part1) == pytest.approx(blank.score, abs=TOLERANCE)
    assert by_hand(part2) == pytest.approx(similarity(*texts, measure), abs=TOLERANCE)


@pytest.mark.parametrize("picked", [False, True], ids=["as opened", "with the winner picked"])
def test_the_blank_candidate_wins_no_more_often_than_chance(picked):
    wins = chance = 0
    for texts in MANY:
        now = state(texts, step="choice")
        if picked:
            now = replace(now, candidate=walk_view.on_paper(now).focus.winner.number)
        focus = walk_view.on_paper(now).focus
        wins += focus.candidate is focus.winner
        chance += 1 / len(focus.word.candidates)
    assert abs(wins - chance) < 3 * math.sqrt(chance)


def test_a_worksheet_is_the_same_whichever_sense_wins(method):
    for texts in MANY[:: 1 if method in ("gloss-context", "lesk") else 20]:
        scenes = with_each_winner(walk_view.on_paper(state(texts, method=method)))
        assert len({handout(scene, solved=False) for scene in scenes}) == 1, texts


@pytest.mark.parametrize("method", ["gloss-context", "lesk"])
def test_part_2_gives_neither_part_1s_answer_nor_its_own(method):
    for texts in MANY:
        now = state(texts, method=method)
        part2 = sheet(now).split("<section")[-1]
        candidates = walk_view.on_paper(now).focus.word.candidates
        assert [c.sense for c in candidates if f">{c.sense}<" in part2] == [], texts
        score = similarity(*texts, senses=method)
        printed = re.findall(r"\d\.\d+", part2.partition("<h3>b.")[2])
        assert all(abs(float(value) - score) > 0.015 for value in printed), texts


def test_an_svsm_worksheet_prints_no_value_at_all():
    for texts in MANY[::4]:
        now = state(texts, method="svsm")
        tasks = sheet(now).partition("<h2>")[2]
        assert not re.search(r"<td[^>]*>[\d.]+<|\d\.\d{3}", tasks), texts
        assert "cosine = " in sheet(now, "solution.html")


@pytest.mark.parametrize("method", ["gloss-context", "lesk", "svsm"])
def test_the_command_writes_what_the_page_does(tmp_path, method):
    source, out = tmp_path / "class.csv", tmp_path / "sheets"
    with source.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text1", "text2"), *PAIRS])
    assert main(["handout", str(source), "--out", str(out), "--method", method]) == 0
    key = csv.DictReader((out / "answers.csv").read_text("utf-8-sig").splitlines())
    for number, (texts, row) in enumerate(zip(PAIRS, key, strict=True), 1):
        written = (out / f"worksheet-{number}.html").read_text("utf-8")
        assert written.endswith(sheet(state(texts, method=method)).partition("</h1>")[2])
        assert f"{float(row['part2_score']):.3f}" in (out / f"solution-{number}.html").read_text(
            "utf-8"
        )


def test_handouts_for_a_named_set(tmp_path):
    assert main(["handout", "sample", "--out", str(tmp_path), "--word", "bank"]) == 0
    assert len(list(tmp_path.glob("worksheet-*.html"))) == 100


def test_the_handout_command(tmp_path, capsys):
    source, out = tmp_path / "class.csv", tmp_path / "sheets"
    with source.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text1", "text2"), PAIRS[0], ("=1+1 dogs", "the")])
    assert main(["handout", str(source), "--out", str(out)]) == 0
    names = ["answers.csv", *(f"{k}-{n}.html" for k in ("solution", "worksheet") for n in (1, 2))]
    assert sorted(path.name for path in out.iterdir()) == names
    first, second = csv.DictReader((out / "answers.csv").read_text("utf-8-sig").splitlines())
    assert (first["part1_cosine"], first["part1_sense"]) == ("0.128", "virus.n.03")
    assert (first["part2_score"], first["part2_moved_by"]) == ("0.143", "-0.285")
    assert second["text1"] == "'=1+1 dogs"

    assert main(["handout", str(source), "--out", str(out)]) == 1
    assert "already holds files" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ({"printed": "yes"}, ["uses the senses that the paper prints", "fish.n.01” instead"]),
        ({"override2": "4:fish.n.01"}, ["but for those set by hand", "which you set by hand"]),
        ({"senses": "lesk"}, ["Lesk chooses", "This is the choice of Gloss–context"]),
        ({"senses": "first-sense"}, ["This part uses every word's first sense"]),
        ({"text1": "help"}, ["compared with the stop words kept"]),
    ],
)
def test_a_handout_names_the_senses_in_use(link, says):
    now = WalkState(word="fish").changed(link)
    sheet = unescape(walk_view.file(now, "solution.html").decode())
    assert [said for said in says if said not in sheet] == []
    assert ("WSI moves" in sheet) == ("text1" in link)
