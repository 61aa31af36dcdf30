"""What must hold for every measure and variant in the table."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stsim_core as stsim
from stsim_core import MEASURES
from stsim_core.base import batches
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation.comparison import Comparison
from stsim_core.measures.measure import Trace
from stsim_core.views.export import trace_json
from stsim_core.views.working import draw, working

WORDS = """
    the of not don't bank river money dog dogs cat hound run ran running buy purchase quickly good
    bad 20 two 3.5 1,000 café naïve Paris zzyzx 水 <b>7</b> !
"""
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join) | st.text(max_size=12)
AWKWARD = ["", " ", "?!", "the", "bank", "zzyzx", "a" * 300, "\x00 \ud800", "no no no", "水 火"]
CORPUS = ["The dog ran to the bank.", "Money in the bank.", "A cat and a dog.", "Buy two dogs."]
ANY = stsim.Settings(check_language=False)
CLOSE = 1e-5  # the encoder works in single precision


@pytest.fixture(params=MEASURES.spellings())
def measure(request):
    if MEASURES[request.param].needs_model:
        request.getfixturevalue("model")
    return request.param


def scores(pairs, measure, **options):
    return stsim.score_pairs(pairs, measure, **options)[measure].to_numpy()


def check(pairs, measure):
    swapped, alike = [(b, a) for a, b in pairs], [(a, a) for a, _ in pairs]
    forward, backward, itself = np.split(scores(pairs + swapped + alike, measure, settings=ANY), 3)
    assert ((forward >= 0) & (forward <= 1)).all()  # which NaN fails
    assert forward == pytest.approx(backward, abs=CLOSE)
    if MEASURES[measure].identical_is_highest:
        assert (itself >= forward - CLOSE).all()


@settings(max_examples=8)
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=5, max_size=10))
def test_symmetric_bounded_and_highest_for_the_same_text(measure, pairs):
    check(pairs, measure)


def test_awkward_texts_have_a_score_and_a_working(measure):
    check([(a, b) for a in AWKWARD for b in [*AWKWARD[:5], CORPUS[0]]], measure)
    assert len(scores([], measure)) == 0
    for text in AWKWARD[:7]:
        for pair in (text, text), (CORPUS[0], text):
            assert draw(stsim.explain(*pair, measure).blocks())


def test_the_trace_the_single_score_and_the_batch_agree(measure):
    pairs = load_pairs("sample")[::25][["text1", "text2"]].to_numpy().tolist()
    for pair, batched in zip(pairs, scores(pairs, measure, corpus=CORPUS), strict=True):
        assert stsim.similarity(*pair, measure, corpus=CORPUS) == pytest.approx(batched, abs=CLOSE)
    trace = stsim.explain(*pairs[0], measure)
    assert trace.score == stsim.similarity(*pairs[0], measure) == scores(pairs[:1], measure)[0]
    assert json.loads(trace_json(trace))["score"] == trace.score


@pytest.mark.parametrize("language", ["english", "german"])
def test_a_pair_scores_the_same_alone_and_in_any_file(measure, language):
    chosen, pairs = stsim.Settings(language=language), load_pairs("sample")[["text1", "text2"]]
    pairs = [["Who is it?", "It is Zzyzx."], *pairs[::25].to_numpy().tolist()]
    alone = [stsim.similarity(*pair, measure, settings=chosen) for pair in pairs]
    filler = [CORPUS[:2]] * (500 if MEASURES[measure].uses_corpus else 3)
    in_a_file = scores(filler + pairs, measure, settings=chosen)[len(filler) :]
    assert in_a_file == pytest.approx(alone, abs=CLOSE)


def test_a_trace_names_its_corpus(measure):
    usual, given = (stsim.explain(*CORPUS[:2], measure, corpus=c).corpus for c in (None, CORPUS))
    assert MEASURES[measure].uses_corpus == ("glosses" in usual and "4 texts given" in given)


def test_a_bare_trace_has_a_working():
    (row,) = Comparison(*CORPUS[:2]).rows(["dice"])
    html = working(row, row.scores[0], Trace(score=0.25, note="a <remark>"))
    assert "0.250" in html and "A &lt;remark&gt;." in html


def test_scores_do_not_depend_on_the_batches(measure, monkeypatch):
    pairs = load_pairs("sample")[::8]
    whole = scores(pairs, measure)
    monkeypatch.setattr(batches, "_CHARACTERS", 300)
    monkeypatch.setattr(batches, "_CHARACTERS_IF_SLOW", 300)
    assert scores(pairs, measure) == pytest.approx(whole, abs=CLOSE)


def test_the_entry_says_what_the_score_depends_on(measure):
    entry, pairs = MEASURES[measure], load_pairs("sample")[::8]
    usual = scores(pairs, measure)
    assert entry.uses_senses != np.allclose(usual, scores(pairs, measure, senses="first-sense"))
    assert entry.uses_corpus != np.allclose(usual, scores(pairs, measure, corpus=CORPUS))
    assert entry.formula and entry.source and entry.summary and 0 < entry.threshold < 1


def test_the_working_shows_the_score_and_keeps_text_as_text(measure):
    comparison = Comparison("The <u>dog</u> ran & hid.", "A <script>cat</script> ran.")
    (row,) = comparison.rows([measure])
    html = working(row, row.scores[0], comparison.trace(row.scores[0].system))
    assert f"{row.scores[0].score:.3f}" in html
    assert "<u>dog</u>" not in html and "<script" not in html


def test_other_readings_of_the_words(measure):
    chosen = stsim.Settings(
        use_pos=True, multiwords=True, stop_list="function", drop="ate", keep="in", stemming=False
    )
    a, b = "She ate a hot dog in New York.", "He gave up hot dogs and saw the saw."
    options = {"senses": "lesk", "settings": chosen, "corpus": CORPUS}
    forward, backward = scores([(a, b), (b, a)], measure, **options)
    assert forward == pytest.approx(backward, abs=CLOSE)
    assert stsim.explain(a, b, measure, **options).score == pytest.approx(forward, abs=CLOSE)


def test_threads_get_what_one_thread_gets():
    names = [entry.name for entry in MEASURES if not entry.needs_model] + ["mihalcea:lsa"]
    pairs = load_pairs("sample")[:10]
    with ThreadPoolExecutor(8) as pool:
        tables = list(pool.map(lambda _: stsim.score_pairs(pairs, names), range(8)))
    assert all(table.equals(stsim.score_pairs(pairs, names)) for table in tables[::7])
    assert all(table.equals(tables[0]) for table in tables)
