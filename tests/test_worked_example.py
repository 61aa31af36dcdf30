"""Abdalgader's section 4. The expected figures are the paper's, which cuts decimals off."""

import math

import pytest

import stsim_core as stsim
from stsim_core.app.walkthrough import printed_example
from stsim_core.corpora.example_pairs import PAPER_EXAMPLE

S1, S2 = PAPER_EXAMPLE.text1, PAPER_EXAMPLE.text2


def cut(value, decimals=3):
    return math.floor(value * 10**decimals) / 10**decimals


def as_printed(vectors, senses):
    pairs = zip(vectors.v1, vectors.v2, strict=True)
    name = "{0.word} {0.number}" if senses else "{0.word}"
    return {name.format(a.item): (cut(a.value), cut(b.value)) for a, b in pairs}


def numbers(text):
    return {word.form: word.chosen.number for word in stsim.identify(text).tagged}


def test_the_three_cosines_of_virus():
    virus = stsim.identify(S1).word("virus")
    assert [cut(candidate.score) for candidate in virus.candidates] == [0.201, 0.128, 0.243]
    assert virus.sense == "virus.n.03"
    assert virus.margin == pytest.approx(0.2436 - 0.2011, abs=1e-4)
    assert not virus.tie and not virus.fallback


def test_the_printed_gloss_vectors():
    vectors = stsim.identify(S1).word("virus").trace[1].vectors
    assert as_printed(vectors, senses=False) == printed_example.GLOSS_VECTORS


def test_all_seven_senses_of_s1():
    assert numbers(S1) == printed_example.SENSES[0]
    assert len(numbers(S1)) == 7


def test_s2_differs_on_fish_and_infected():
    assert numbers(S2) == printed_example.SENSES[1] | {"fish": 2, "infected": 1}


def test_the_printed_senses_give_the_printed_vectors_and_score():
    trace = stsim.explain(S1, S2, overrides=printed_example.SENSES)
    assert as_printed(trace.vectors, senses=True) == printed_example.SENTENCE_VECTORS
    assert cut(trace.score, 2) == 0.15


def test_our_scores_with_and_without_wsi():
    assert stsim.similarity(S1, S2) == pytest.approx(0.1428, abs=5e-5)
    assert stsim.similarity(S1, S2, senses="first-sense") == pytest.approx(0.4279, abs=5e-5)


def test_the_trace_names_the_word_and_path_behind_each_entry():
    evidence = stsim.identify(S1).word("virus").trace[1]
    cells = {cell.item.word: cell for cell in evidence.vectors.v1}
    assert cells["money"].source.word == "agency"
    path = [step.sense for step in cells["money"].link.path]
    assert (path[0], path[-1], len(path)) == ("money.n.01", "agency.n.01", 12)
    assert "adjectives" in evidence.vectors.v2[0].link.reason
    assert [(token.text, token.dropped) for token in evidence.gloss_words[:2]] == [
        ("a", "on the stop list"),
        ("harmful", None),
    ]
    assert evidence.context_words[1].dropped == "the word itself"
