"""The one way to name a sense."""

import pytest

from stsim_core.lexicon import wordnet
from stsim_core.text.words import look_up
from stsim_core.views.sense import named_sense, sense_line, sense_tag


@pytest.mark.parametrize(
    ("word", "sense", "said"),
    [
        ("fish", "fish.n.01", "the animal"),
        ("fish", "fish.n.02", "the food"),
        ("virus", "virus.n.03", "computer virus"),
        ("bank", "depository_financial_institution.n.01", "a financial institution"),
        ("plant", "plant.n.02", "a living organism"),
        ("bank", "bank.v.01", "to tip laterally"),
    ],
)
def test_a_sense_is_named_in_plain_words_and_by_wordnets_name(word, sense, said):
    assert sense_line(word, sense) == f"{word}: {said} · {sense}"


@pytest.mark.parametrize("word", ["run", "break", "bass", "set", "light", "head", "good", "well"])
def test_no_two_senses_of_a_word_share_their_plain_words(word):
    senses = look_up(word).candidates
    assert len({sense_tag(word, sense) for sense in senses}) == len(senses)


def test_any_sense_gets_a_short_name():
    assert all(0 < len(sense_tag("", sense)) <= 80 for sense in range(0, len(wordnet()), 41))


def test_the_word_stays_text():
    assert "<i>" not in named_sense("<i>fish", "fish.n.01", 60)
