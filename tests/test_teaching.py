"""Every step of every walk-through, its questions and its exports, without a browser."""

import csv
import json
import math
import re
from dataclasses import replace
from html import unescape

import pytest

from stsim_core import Settings, explain, identify, similarity
from stsim_core.app.walkthrough import flow, frame, walk_view
from stsim_core.app.walkthrough.steps import STEPS, steps_of
from stsim_core.app.walkthrough.svsm_family import corpus_of
from stsim_core.app.walkthrough.walk_state import WalkState
from stsim_core.measures import pairs
from stsim_core.views import export
from stsim_core.views.vectors import cosine_formula, cosine_sums
from tests.serving import ROOT
from tests.walking import AWKWARD, HOSTILE, PAIRS, WALKS, state, with_each_winner


def each_step(now):
    return [now.changed({"step": step.name}) for step in steps_of(walk_view.family(now))]


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", str(html)))


@pytest.mark.parametrize("method", WALKS)
def test_every_step_draws_and_text_stays_text(method):
    odd = {"guess": "yes", "scaling": "normalise", "wsi_measure": "lch", "corpus": HOSTILE}
    for texts in (PAIRS if method == "gloss-context" else PAIRS[:1]) + AWKWARD:
        for now in each_step(state(texts, method=method)):
            for link in ({}, odd, odd | {"answer": "1"}, odd | {"answer": HOSTILE}):
                html = walk_view.view(now.changed(link))
                assert f'data-step="{now.step}"' in html
                assert "<script" not in html and "<img" not in html and "None" not in html


@pytest.mark.parametrize("method", WALKS)
def test_each_question_takes_its_own_answer_unless_locked(method):
    asked = [
        (now, q)
        for now in each_step(WalkState().changed({"method": method, "guess": "yes"}))
        if (q := walk_view.question(now))
    ]
    assert len(asked) >= 3
    for now, question in asked:
        typed = question.printed(question.answer) if question.kind == "number" else question.answer
        answered = now.changed({"answer": typed})
        assert 'role="status"' not in walk_view.view(now)
        assert "<b>Right.</b>" in walk_view.view(answered)
        locked = walk_view.view(replace(now, guess=False, locked=True))
        assert walk_view.view(replace(answered, locked=True)) == locked
        assert 'name="answer"' not in locked and '{"answer"' not in unescape(locked)


def test_while_guessing_part_1_is_the_same_whichever_sense_wins(method):
    for texts in PAIRS[:3]:
        scene = walk_view.on_paper(state(texts, method=method))
        for step in (flow.FIRST_SCREEN, *scene.family.steps):
            open_ = replace(scene, hiding=bool(step.ask))
            screens = {frame.screen(each, step, None) for each in with_each_winner(open_)}
            assert len(screens) == 1, (texts, step.name)


@pytest.mark.parametrize("method", ["gloss-context", "max-similarity", "svsm"])
def test_an_open_questions_number_is_nowhere_on_the_screen(method):
    checked = 0
    for texts in PAIRS:
        for now in each_step(state(texts, method=method, guess="yes")):
            question = walk_view.question(now)
            if question and question.kind == "number" and question.answer % 1 > 1e-9:
                checked += 1
                answer = r"(?<!\d)" + re.escape(f"{question.answer:.3f}")
                assert not re.search(answer, walk_view.view(now) + walk_view.given(now)), now
    assert checked > len(PAIRS)


def test_pinning_keeps_the_candidate_on_show_through_a_guess():
    now = state(PAIRS[1], step="cosine")
    winner = identify(PAIRS[1][0]).word("pitcher").chosen
    assert walk_view.question(walk_view.pinned(now)).answer == pytest.approx(winner.score)


@pytest.mark.parametrize("method", ["gloss-context", "lesk", "max-similarity"])
def test_the_first_screen_shows_the_engines_numbers(method):
    for texts in PAIRS:
        now = state(texts, method=method)
        scene = walk_view.on_paper(now)
        word = identify(texts[0], method).word(scene.focus.word.position)
        html = str(walk_view.view(now))
        assert word.sense in re.search(r'class="rival good".*?class="tally"', html)[0]
        first, _, chosen = re.findall(r'<b class="num">([\d.]+)', html)
        assert first == f"{similarity(*texts, senses='first-sense'):.3f}"
        assert chosen == f"{similarity(*texts, senses=method):.3f}"
        won = sum(ribbon.amount for ribbon in flow.clue_flows(scene)[1] if ribbon.role == "good")
        assert won == pytest.approx(word.chosen.score)


def test_the_first_screen_shows_what_one_word_does():
    alone = similarity(*PAIRS[0], senses="first-sense", overrides=({"virus": "virus.n.03"}, {}))
    assert f"With “virus” chosen{alone:.3f}" in words(walk_view.view(WalkState()))


def test_the_choice_highlights_the_winner_whichever_candidate_was_on_show():
    (picked,) = re.findall(
        r'<tr class="picked">.*?</tr>', walk_view.view(WalkState(step="choice", candidate=1))
    )
    assert "virus.n.03" in picked


def test_a_wide_cosine_step_keeps_its_table():
    html = walk_view.view(WalkState(step="cosine", candidate=0))
    assert int(re.search(r"--words:(\d+)", html)[1]) > 11 and "V1 × V2" in html


@pytest.mark.parametrize("texts", PAIRS)
@pytest.mark.parametrize("measure", ["path", "lin", "wup"])
def test_printed_terms_come_to_the_printed_result(texts, measure):
    trace = explain(*texts, measure).vectors
    lines = (cosine_sums(trace) + cosine_formula(trace)).split("</p>")
    for line in filter(None, map(words, lines)):
        *_, terms, result = line.split(" = ")
        python = terms.replace("×", "*").replace("²", "**2").replace("√", "sqrt")
        assert f"{eval(python, vars(math).copy()):.3f}" == result


def test_a_released_link_keeps_algorithm_1_in_part_1():
    link = {"senses": "lesk", "step": "cosine"}
    assert "= 0.128" in words(walk_view.view(WalkState().changed(link)))
    score = walk_view.question(WalkState().changed(link | {"step": "score"})).answer
    assert score == pytest.approx(similarity(*PAIRS[0], senses="lesk"))


def test_a_step_that_the_method_lacks_opens_the_first_screen():
    html = walk_view.view(WalkState(method="first-sense", step="union"))
    assert 'data-step="flow"' in html and "has no step “union”" in html


@pytest.mark.parametrize("typed", ["", "The bank lends money.\r\n\nFish swim by the bank.", "x"])
def test_svsms_vectors_give_the_engines_score(typed):
    for texts in PAIRS + AWKWARD:
        corpus = corpus_of(walk_view.on_paper(state(texts, method="svsm", corpus=typed)))
        v1, v2 = corpus.vectors
        cosine = sum(a * b for a, b in zip(v1, v2, strict=True)) / (
            math.hypot(*v1) * math.hypot(*v2) or 1
        )
        assert cosine == pytest.approx(similarity(*texts, "svsm", corpus=corpus.sentences))
        assert not typed or corpus.sentences == tuple(filter(None, typed.splitlines()))


def test_a_corpus_past_the_limit_is_refused_but_kept():
    typed = "\n".join(f"Sentence {n}." for n in range(11))
    html = walk_view.view(WalkState(method="svsm", step="corpus", corpus=typed))
    assert "the limit here is 10 sentences" in html and typed in html


def test_the_code_is_the_example_file():
    code = (ROOT / "examples" / "algorithm1.py").read_text("utf-8")
    assert walk_view.file(WalkState(), "algorithm1.py").decode() == code
    assert code in words(walk_view.view(WalkState(step="cosine", code=True)))


def test_algorithm_1_runs_once_for_a_pair(monkeypatch):
    ran, choose = [], pairs.choose
    monkeypatch.setattr(pairs, "choose", lambda r, m: ran.append(m.name) or choose(r, m))
    now = WalkState(text1="A kestrel hovered over the bank.", text2="The hawk took a vole.")
    for measure in ("lin", "wup"):
        for step in STEPS:
            walk_view.view(now.changed({"step": step.name, "measure": measure}))
    walk_view.file(now, "solution.html")
    assert ran.count("gloss-context") == 1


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
