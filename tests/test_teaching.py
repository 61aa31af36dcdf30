"""Handouts, exports, and every step for any text, without a browser."""

import csv
import json
import math
import re
from html import unescape

import pytest

from stsim_core import Settings, explain
from stsim_core.app.lesson.exercises import EXERCISES
from stsim_core.app.walkthrough import walk_view
from stsim_core.app.walkthrough.frame import screen
from stsim_core.app.walkthrough.guess import Guess
from stsim_core.app.walkthrough.steps import STEPS
from stsim_core.app.walkthrough.walk import Walk
from stsim_core.app.walkthrough.walk_state import PART1, PART2, WalkState
from stsim_core.app.walkthrough.worksheet import handout
from stsim_core.cli import main
from stsim_core.corpora.example_pairs import EXAMPLES
from stsim_core.measures import pairs
from stsim_core.views import export
from stsim_core.views.questions import TOLERANCE
from tests.serving import ROOT

PAIRS = [(example.text1, example.text2) for example in EXAMPLES]
HOSTILE = '<script>alert("dog")</script> =cat&amp; {word} <img src=x>'
AWKWARD = [("", ""), ("bank", "the"), ("Zxqv", "a dog"), ("dog", "dog"), (HOSTILE, HOSTILE)]


@pytest.mark.parametrize("texts", PAIRS + AWKWARD)
@pytest.mark.parametrize("guess", [Guess(), Guess(True), Guess(True, "1"), Guess(True, HOSTILE)])
def test_every_step_draws_and_text_stays_text(texts, guess):
    walk = Walk(texts, Settings(scaling="normalise", wsi_measure="lch") if guess.on else Settings())
    for step in STEPS:
        html = screen(walk, walk.focus(), step, guess, {"gloss-context": "Gloss–context"})
        assert f'data-step="{step.name}"' in html
        assert "<script" not in html and "<img" not in html and "None" not in html


@pytest.mark.parametrize("texts", PAIRS + AWKWARD)
def test_a_handout_is_self_contained(texts):
    walk = Walk(texts)
    for solved in (False, True):
        html = handout(walk, walk.focus(), solved=solved)
        assert not re.search(r"<(script|link|img|button)\b|url\(", html)
        assert "three decimals" in html and "Stop list: SMART" in html
        assert texts[0] in unescape(html)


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
    walk = Walk(texts, measure=measure)
    focus = walk.focus(secret=True)
    _, part1, part2 = handout(walk, focus, solved=False).split("<section")
    assert by_hand(part1) == pytest.approx(focus.candidate.score, abs=TOLERANCE)
    assert by_hand(part2) == pytest.approx(walk.sentences.score, abs=TOLERANCE)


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


def test_a_link_can_name_every_step():
    assert tuple(step.name for step in STEPS) == PART1 + PART2
    assert tuple(step.name for step in STEPS if step.lines) == PART1


def test_algorithm_1_runs_once_for_a_pair(monkeypatch):
    ran, choose = [], pairs.choose
    monkeypatch.setattr(pairs, "choose", lambda r, m: ran.append(m.name) or choose(r, m))
    now = WalkState(text1="A kestrel hovered over the bank.", text2="The hawk took a vole.")
    for measure in ("lin", "wup"):
        for step in STEPS:
            walk_view.view(now.changed({"step": step.name, "measure": measure}))
    walk_view.file(now, "solution.html")
    assert ran == ["gloss-context", "first-sense"]


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ({"printed": "yes"}, ["uses the senses that the paper prints", "uses “fish 0”"]),
        ({"override2": "4:fish.n.01"}, ["but for those set by hand", "which you set by hand"]),
        ({"senses": "lesk"}, ["Lesk chooses", "This is Algorithm 1's choice"]),
        ({"senses": "first-sense"}, ["This part uses every word's first sense"]),
        ({"text1": "help"}, ["compared with the stop words kept"]),
    ],
)
def test_a_handout_names_the_senses_in_use(link, says):
    now = WalkState(word="fish").changed(link)
    sheet = unescape(walk_view.file(now, "solution.html").decode())
    assert [said for said in says if said not in sheet] == []
    assert ("WSI moves" in sheet) == ("text1" in link)


def test_a_long_texts_trace_holds_the_evidence_on_show():
    def saved(text):
        now = WalkState(text1=text, word="break", candidate=3)
        trace = json.loads(walk_view.file(now, "part1-trace.json"))["trace"]
        return [number for number, evidence in enumerate(trace) if isinstance(evidence, dict)]

    assert len(saved("They break the glass.")) == 75
    assert 3 in (some := saved("They break the glass. " * 20)) and len(some) <= 2


def test_exports():
    trace = explain("A hot_dog costs 5%", "The dog", "jcn")
    plain = json.loads(export.trace_json(trace))
    assert plain["score"] == trace.score
    assert plain["vectors"]["v2"][0]["item"]["word"] == "hot"
    assert plain["first"]["words"][0]["reason"] == "on the stop list"
    rows = list(csv.DictReader(export.vectors_csv(trace.vectors).splitlines()))
    assert [float(row["V2"]) for row in rows] == pytest.approx([c.value for c in trace.vectors.v2])
    joined = explain("hot dog", "cat", settings=Settings(multiwords=True))
    assert r"hot\_dog" in export.vectors_latex(joined.vectors)


def test_the_lesson_plan_has_each_exercises_link_and_answer():
    plan = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    for exercise in EXERCISES:
        (row,) = (line for line in plan.splitlines() if f"8501/{exercise.link})" in line)
        assert exercise.question in row and f"**{exercise.printed(exercise.answer())}**" in row
