"""The two settings that read a word in its place: part of speech, and multiword entries."""

import random

import pytest

import stsim_core as stsim
from stsim_core import Settings
from stsim_core.corpora.all_words import read_all
from stsim_core.corpora.sense_sets import read_sample
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.sense_scores import score
from stsim_core.lexicon import NO_SENSE, wordnet

BOTH = {"use_pos": True, "multiwords": True}


def senses(text, **settings):
    result = stsim.identify(text, "first-sense", settings=Settings(**settings))
    return {word.text: word.sense for word in result.tagged}


@pytest.mark.parametrize(
    ("text", "word", "sense"),
    [
        ("They fish in the river.", "fish", "fish.v.01"),
        ("The fish swam away.", "fish", "fish.n.01"),
        ("Please water the plants", "water", "water.v.01"),
        ("We will book a table", "book", "book.v.01"),
        ("She carried a light suitcase.", "light", "light.a.01"),
        ("He runs fast.", "fast", "fast.r.01"),
        ("He saw a novel by the well", "saw", "see.v.01"),
        ("He saw a novel by the well", "well", "well.n.01"),
        ("bank", "bank", "bank.n.01"),
        ("river bank", "bank", "bank.n.01"),
    ],
)
def test_the_part_of_speech_comes_from_the_context(text, word, sense):
    assert senses(text, use_pos=True, stop_list="function")[word] == sense


@pytest.mark.parametrize(
    ("text", "phrase", "lemma"),
    [
        ("He ate two hot dogs.", "hot dogs", "hot_dog"),
        ("She gave up smoking.", "gave up", "give_up"),
        ("The wedding is taking  place today", "taking  place", "take_place"),
        ("Two attorneys general resigned.", "attorneys general", "attorney_general"),
        ("Both mothers-in-law came.", "mothers-in-law", "mother-in-law"),
        ("We depend on the bus.", "depend on", "depend_on"),
        ("a part-time job", "part-time", "part-time"),
        ("an ice-cream van", "ice-cream", "ice_cream"),
        ("We flew to New York City.", "New York City", "new_york_city"),
        ("He has Parkinson’s disease.", "Parkinson’s disease", "parkinson's_disease"),
        ("They live in St. Louis now.", "St. Louis", "st._louis"),
        ("The prime minister's speech", "prime minister's", "prime_minister"),
    ],
)
def test_multiword_entries_are_joined_however_they_are_inflected(text, phrase, lemma):
    word = stsim.identify(text, settings=Settings(multiwords=True)).word(phrase)
    assert word.text == phrase == text[word.start : word.end]
    assert all(lemma in map(str.lower, wordnet().synonyms(c.id)) for c in word.candidates)
    assert word.sense and phrase not in senses(text)


@pytest.mark.parametrize(
    "text",
    [
        "The day was hot. Dogs slept.",
        "hot, dog",
        "a hotter dog",
        "She went to the city.",
        "They found a bomb.",
        "We eat at the station.",
    ],
)
def test_words_that_only_stand_side_by_side_stay_apart(text):
    assert senses(text, multiwords=True) == senses(text)


def test_words_can_be_switched_off_and_on_with_both_settings():
    text = "He saw two hot dogs and a cat"
    assert set(senses(text, **BOTH)) == {"hot dogs", "cat"}
    assert set(senses(text, **BOTH, drop=["hot_dogs"], keep=["saw"])) == {"saw", "cat"}
    assert set(senses(text, **BOTH, drop=["hot"])) == {"dogs", "cat"}


def test_no_word_is_lost_and_tagging_only_narrows_the_candidates():
    chance = random.Random(2)
    words = " ".join(each.text for each in read_sample().instances).split()
    words += ["-", "'s", "don't", "“", "3.5", "é", "up", "U.S.", "\n", "İ", "ß"] * 20
    words += ["a.b.c", "U.N.'s", "\u3164", "\xad", "x\u200b.y", "ﬁ", "´s", "\ud800", "due to"] * 20
    for _ in range(150):
        text = " ".join(chance.choices(words, k=chance.randint(0, 14)))
        plain, tagged, joined = (
            stsim.identify(text, "first-sense", settings=Settings(check_language=False, **s)).words
            for s in ({}, {"use_pos": True}, BOTH)
        )
        for before, after in zip(plain, tagged, strict=True):
            narrowed = {c.id for c in after.candidates}
            assert narrowed <= {c.id for c in before.candidates}
            assert len({wordnet().pos[sense] for sense in narrowed}) == bool(before.candidates)
        assert all(sum(j.start <= w.start and w.end <= j.end for j in joined) == 1 for w in plain)


def test_the_tagger_and_the_joining_help_on_raw_text(data):
    corpus = read_all()
    neither, tagged, both = (
        answer(corpus, "first-sense", Settings(**settings), raw=True)
        for settings in ({}, {"use_pos": True}, BOTH)
    )
    assert score(neither).f1.value + 0.05 < score(tagged).f1.value < score(both).f1.value
    answered = both.sense != NO_SENSE
    assert (wordnet().pos[both.sense] == corpus.pos)[answered].mean() > 0.96
