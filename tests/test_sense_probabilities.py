"""What `pagerank` and `embedding` share: probabilities that their traces add up to."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import softmax

import stsim_core as stsim
from stsim_core.corpora.all_words import read_semeval2007
from stsim_core.evaluation.answers import answer
from training.calibration import confidence


@pytest.fixture(params=["pagerank", "embedding"])
def method(request):
    if request.param == "embedding":
        request.getfixturevalue("model")
    return request.param


@pytest.mark.parametrize("settings", [{}, {"window": 1, "use_pos": False}, {"drop": "lake"}])
def test_the_parts_of_a_trace_give_back_the_probabilities(method, settings):
    text = "A crane stood in the lake, and Zxqv saw a bass break the surface."
    for word in stsim.identify(text, method, settings=stsim.Settings(**settings)).tagged:
        totals = [sum(part.value for part in each.contributions) for each in word.trace]
        assert softmax(totals) == pytest.approx([c.score for c in word.candidates], abs=1e-5)
        assert sum(totals) == pytest.approx(0, abs=1e-6)


def test_candidates_in_another_part_of_speech_keep_their_counts(method):
    names = ["bank.v.01", "bank.n.01"]
    word = stsim.identify("They bank online.", method, target="bank", candidates=names).target
    notes = [part.note for each in word.trace for part in each.contributions]
    assert any(note.startswith("seen 25 times") for note in notes)


def test_it_beats_the_first_sense_and_knows_how_often_it_is_right(method, data):
    corpus = read_semeval2007()
    sure, right = confidence(corpus, method)
    assert answer(corpus, method).right.mean() > answer(corpus, "first-sense").right.mean()
    assert abs(sure.mean() - right.mean()) < 0.06
    assert right[sure > np.median(sure)].mean() > right[sure <= np.median(sure)].mean() + 0.2


def test_many_threads_agree_with_one(method):
    texts = [f"The {noun} stood by the bank." for noun in ("crane", "bass", "plant", "clerk")] * 4
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(stsim.identify, texts, [method] * len(texts)))
    assert together == [stsim.identify(text, method) for text in texts]
