"""What is particular to the `embedding` sense method."""

import json

import numpy as np
import pytest
from scipy.special import softmax

import stsim_core as stsim
from stsim_core import neural
from stsim_core.app.page_state import among
from stsim_core.lexicon import wordnet
from stsim_core.neural import LARGE, SMALL, unit
from stsim_core.neural.sense_space import SenseSpace, examples, quantise, sense_space, space_file
from stsim_core.senses.nearest_embedding import WEIGHTS
from stsim_core.views.titles import menu_titles

RIVER = "We fished from the bank while the river rose over the reeds."


def scores(text, word, **settings):
    found = stsim.identify(text, "embedding", settings=stsim.Settings(**settings)).word(word)
    return np.array([candidate.score for candidate in found.candidates])


@pytest.mark.parametrize(
    "text",
    [
        "She left the bank of the river to get a loan from her bank",
        "She left the muddy bank of the river and took out a loan from her bank.",
    ],
)
def test_a_repeated_word_takes_two_senses(model, text):
    senses = [word.sense for word in stsim.identify(text, "embedding").words if word.form == "bank"]
    assert senses == ["bank.n.01", "depository_financial_institution.n.01"]


def test_a_repeated_word_keeps_one_sense_where_only_one_clause_shows_it(model):
    found = stsim.identify("The bank refused my loan, so I tried other banks.", "embedding")
    senses = {found.word(word).sense for word in ("bank", "banks")}
    assert senses == {"depository_financial_institution.n.01"}


def test_the_trace_of_a_repeated_word_names_its_clause_and_adds_up_to_its_scores(model):
    found = stsim.identify("The owl ate a mouse, and I clicked the icon with a mouse.", "embedding")
    animal, device = (word for word in found.words if word.form == "mouse")
    assert (animal.sense, device.sense) == ("mouse.n.01", "mouse.n.04")
    assert "“I clicked the icon with a mouse”" in device.trace[0].notes[0]
    log_odds = [sum(part.value for part in each.contributions) for each in device.trace]
    assert softmax(log_odds) == pytest.approx([each.score for each in device.candidates], abs=1e-4)
    assert not any("its own part" in note for note in found.word("icon").trace[0].notes)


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
    assert all(len(sense_space(model).codes) == len(wordnet()) for model in (SMALL, LARGE))
    vectors = unit(np.random.default_rng(0).normal(size=(200, 144)))
    rounded = SenseSpace(None, None, quantise(vectors)).senses(range(200))
    assert (rounded * vectors).sum(axis=1).min() > 0.98


def test_what_was_fitted_is_small_and_says_what_it_was_fitted_on():
    for variant, model in ("", SMALL), ("large", LARGE):
        with np.load(space_file(model)) as saved:
            record = json.loads(str(saved["fitted_on"]))
        assert record == WEIGHTS[variant]["fitted on"] and model.revision in record["encoder"]
    assert sum(space_file(model).stat().st_size for model in (SMALL, LARGE)) < 25e6


def given_back(word):
    return softmax([sum(part.value for part in each.contributions) for each in word.trace])


def test_other_uses_in_a_document_pull_and_the_trace_shows_it(model):
    vague = "I saw the bass."
    document = stsim.identify_document(f"We caught a bass in the lake. The bass swam off. {vague}")
    word, alone = document.tagged[-1], stsim.identify(vague, "embedding").word("bass")
    fish = [i for i, each in enumerate(word.candidates) if "fish" in each.gloss]
    assert all(word.candidates[i].score > alone.candidates[i].score for i in fish[-1:])
    assert word.trace[fish[-1]].contributions[-1].word == "its other uses"
    for each in document.tagged:
        assert given_back(each) == pytest.approx([c.score for c in each.candidates], abs=1e-4)


def test_two_uses_in_one_sentence_and_a_repeated_sentence_pull_nothing(model):
    text = "She left the muddy bank of the river and took out a loan from her bank."
    alone = [word.margin for word in stsim.identify(text, "embedding").words]
    twice = stsim.identify_document(f"{text} {text}")
    assert [word.margin for word in twice.words] == pytest.approx(2 * alone, abs=1e-4)


def test_the_large_variant_is_neither_listed_nor_fetched_unasked(monkeypatch, tmp_path):
    monkeypatch.setenv(LARGE.variable, str(tmp_path))
    assert "embedding:large" not in {*stsim.METHODS.spellings(), *menu_titles(stsim.METHODS)}
    with pytest.raises(ValueError):
        among(stsim.METHODS)("embedding:large")
    with pytest.raises(stsim.StsimError, match=r"STSIM_LARGE_MODEL|pip install"):
        stsim.identify(RIVER, "embedding:large")


def test_the_large_variant_has_its_trace_and_its_picture(model):
    try:
        vector = neural.encoder(LARGE).sentences(["The river rose over the reeds."])[0]
    except stsim.StsimError as error:
        pytest.skip(f"the large encoder is not to be had: {error}")
    assert vector[:3] == pytest.approx([-0.0395, -0.0778, -0.0406], abs=1e-3)  # as PyTorch has it
    assert "embedding:large" in menu_titles(stsim.METHODS)
    word = stsim.identify("The crane waded in the marsh.", "embedding:large").word("crane")
    assert word.sense == "crane.n.05" and word.picture.dimensions == 192
    assert given_back(word) == pytest.approx([c.score for c in word.candidates], abs=1e-4)
