"""What is particular to the `embedding` sense method."""

import numpy as np
import pytest

import stsim_core as stsim
from stsim_core.lexicon import wordnet
from stsim_core.neural import unit
from stsim_core.neural.sense_space import SenseSpace, examples, quantise, sense_space

RIVER = "We fished from the bank while the river rose over the reeds."


def scores(text, word, **settings):
    found = stsim.identify(text, "embedding", settings=stsim.Settings(**settings)).word(word)
    return np.array([candidate.score for candidate in found.candidates])


def test_a_repeated_word_takes_two_senses(model):
    text = "She left the muddy bank of the river and took out a loan from her bank."
    senses = [word.sense for word in stsim.identify(text, "embedding").words if word.form == "bank"]
    assert senses == ["bank.n.01", "depository_financial_institution.n.01"]


def test_raw_text_is_tagged_joined_and_keeps_its_content_words(model):
    found = stsim.identify("He saw a novel by the well near the power plant.", "embedding")
    senses = [found.word(word).sense for word in ("saw", "novel", "well", "power plant")]
    assert senses == ["see.v.01", "novel.n.01", "well.n.01", "power_station.n.01"]


def test_a_context_word_is_worth_what_switching_it_off_loses(model):
    def log_odds(probabilities):
        return np.log(probabilities[0]) - np.log(probabilities).mean()

    best = stsim.identify(RIVER, "embedding").word("bank").trace[0].context_words[0]
    lost = log_odds(scores(RIVER, "bank")) - log_odds(scores(RIVER, "bank", drop="river"))
    assert (best.word, best.value) == ("river", pytest.approx(lost, abs=1e-4))


def test_nothing_outside_the_window_is_read(model):
    a, b = (f"{far} grew by the old bank near the {far}" for far in ("reeds", "debts"))
    assert scores(a, "bank", window=1) == pytest.approx(scores(b, "bank", window=1), abs=1e-6)
    assert scores(a, "bank")[0] > scores(b, "bank")[0] + 0.1


def test_the_nearest_example_is_the_text_itself_if_wordnet_has_it(model):
    text = wordnet().examples(wordnet().sense("bank.n.01"))[1]
    trace = stsim.identify(text, "embedding").word("bank").trace
    assert (trace[0].example, trace[0].example_cosine) == (text, pytest.approx(1, abs=1e-4))
    assert any(each.example is None for each in trace)


def test_pre_tokenised_text_reads_as_printed_text(model):
    printed, tokenised = 'He didn\'t "bank" it.', "He did n't `` bank '' it ."
    assert scores(tokenised, "bank") == pytest.approx(scores(printed, "bank"), abs=1e-5)


def test_a_long_text_says_that_only_near_words_were_tried(model):
    text = "The committee met again on a wet morning. " * 100 + RIVER
    evidence = stsim.identify(text, "embedding").word("bank").trace[0]
    assert "river" in [word.word for word in evidence.context_words]
    assert any("nearest words were tried" in note for note in evidence.notes)


def test_an_example_is_found_in_its_inflected_form():
    found = examples(wordnet().sense("give_up.v.03")) + examples(wordnet().sense("see.v.01"))
    written = {text[start:end].lower() for text, (start, end), _ in found}
    assert {"see", "saw"} & written and any(" " in each for each in written)


def test_every_sense_has_a_vector_and_rounding_keeps_its_direction():
    assert len(sense_space().codes) == len(wordnet())
    vectors = unit(np.random.default_rng(0).normal(size=(200, 144)))
    rounded = SenseSpace(None, None, quantise(vectors)).senses(range(200))
    assert (rounded * vectors).sum(axis=1).min() > 0.98
