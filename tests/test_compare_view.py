"""The Compare page's screen, without a browser."""

import re

import pytest

import stsim_core as stsim
from stsim_core import neural
from stsim_core.app.compare.compare_state import CompareState
from stsim_core.app.compare.compare_view import Compared, question, view

TEXTS = "We fished from the bank.", "The river has a steep shore."


@pytest.mark.parametrize(
    ("senses", "override", "marked"),
    [
        ("gloss-context", "19:bank.n.02", ["with WSI"]),
        ("first-sense", "19:bank.n.02", ["without WSI"]),
        ("gloss-context", "19:dog.n.01", []),  # no sense of this word, so not in use
        ("gloss-context", "", []),
    ],
)
def test_the_legend_says_which_scores_use_overrides(senses, override, marked):
    now = CompareState(measures=("lin", "dice"), senses=senses)
    pair = Compared(TEXTS, (override, ""), senses, None, now.settings)
    html = view(now, pair, None, lambda status: None)
    assert re.findall(r">([^<>]*), and your overrides<", html) == marked


def test_the_workings_switch_says_which_score_uses_overrides():
    now = CompareState(measures=("lin",), open="lin")
    pair = Compared(TEXTS, ("19:bank.n.02", ""), now.senses, None, now.settings)
    html = view(now, pair, None, lambda status: None)
    assert re.findall(r">([^<>]*), and your overrides</button>", html) == ["with WSI"]


def screen(texts=TEXTS, **fields):
    now = CompareState(text1=texts[0], text2=texts[1], **fields)
    return view(now, Compared.of(now), None, lambda status: None)


def test_differences_are_marked_on_both_texts_which_stay_text():
    html = screen(("<i>Ann</i> has 3 cats.", "<i>Ann</i> has 30 cats."), measures=("dice",))
    assert re.findall("<mark><b>(.*?)</b><small> (.*?)<", html) == [
        ("3", "another number or date"),
        ("30", "another number or date"),
    ]
    assert "<i>Ann" not in html


def test_the_defaults_hold_the_best_that_is_installed(monkeypatch):
    for lacking, best in [((), "blend"), (("blend",), "blend:quick")]:
        monkeypatch.setattr(neural, "missing", lambda entry, no=lacking: entry.spelling in no)
        assert CompareState().shown[-3:] == ("embedding", "alignment:any-sense", best)
    monkeypatch.setattr(neural, "missing", lambda entry: entry.needs_model)
    assert CompareState().shown[-1] == "li"


def test_a_users_measure_has_any_scale_and_fails_alone(run):
    @stsim.measure
    def letters(a, b):
        return -len(a) * 100

    @stsim.measure
    def broken(a, b):
        return 1 / 0

    assert {"letters", "broken"} < set(CompareState().shown)
    html = screen(measures=("dice", "letters", "broken"), open="broken")
    assert "−2,400" in html and "ZeroDivisionError" in html and "<b>0.000</b>" in html
    printed = run("compare", *TEXTS, "--measure", "broken", "--measure", "letters", status=1)
    assert "-2400" in printed.out and "ZeroDivisionError" in printed.err


@pytest.mark.parametrize("measure", ["lin", "tfidf", "mihalcea:lin"])
def test_an_open_question_hides_the_score(measure):
    texts = "A dog chased the red car.", "The hound followed a car."
    answer = question(CompareState(text1=texts[0], text2=texts[1], open=measure)).answer
    assert answer == stsim.similarity(*texts, measure)
    assert f"{answer:.3f}" in screen(texts, measures=(), open=measure)
    assert f"{answer:.3f}" not in screen(texts, open=measure, locked=True)


def test_the_walks_rows_add_up_to_its_score():
    trace = stsim.explain(*TEXTS, "walk")
    rows = trace.blocks()[0].rows
    assert rows[-1][0].startswith("The other")
    assert sum(float(row[-1]) for row in rows) == pytest.approx(round(trace.score, 3))
