"""Inputs that break similar tools, tried on every sense method and word measure."""

import math
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

import stsim_core as stsim
from stsim_core import Settings
from stsim_core.corpora.sense_sets import read_sample
from stsim_core.engine.word_measures import WORD_MEASURES
from stsim_core.lexicon import wordnet

MARKUP = "It costs $5 or $6, *not* <b>7</b> ![x](y.png)"
TEXTS = [each.text for each in read_sample().instances[::8]]


def candidates(word):
    return {candidate.sense for candidate in word.candidates}


def lemmas(word):
    return [{name.lower() for name in wordnet().synonyms(c.id)} for c in word.candidates]


@pytest.mark.parametrize("measure", WORD_MEASURES)
class TestWordMeasures:
    def test_order_does_not_change_a_score(self, measure):
        pair = "car.n.01", "wheeled_vehicle.n.01"
        there, back = (stsim.word_similarity(*way, measure) for way in (pair, pair[::-1]))
        assert there == back > 0

    def test_mixed_parts_of_speech_score_zero_and_say_why(self, measure):
        link = stsim.explain_words("table.n.01", "go.v.01", measure)
        assert link.value == 0 and "nouns and verbs" in link.reason

    def test_adjectives_have_no_hierarchy(self, measure):
        link = stsim.explain_words("good.a.01", "purple.s.01", measure)
        assert link.value == 0 and link.reason == "adjectives have no hierarchy"

    def test_the_top_of_the_hierarchy_divides_by_no_zero(self, measure):
        assert not math.isnan(stsim.word_similarity("entity.n.01", "entity.n.01", measure))


@pytest.mark.parametrize(
    ("a", "b", "measure", "value"),
    [
        ("dog.n.01", "dog.n.01", "wup", 1),
        ("entity.n.01", "entity.n.01", "lin", 1),
        ("wombat.n.01", "koala.n.01", "resnik", 12.520),
        ("wombat.n.01", "koala.n.01", "lin", 0.865),
        ("wombat.n.01", "koala.n.01", "jcn", 0.257),
    ],
)
def test_equal_senses_and_senses_without_a_count(a, b, measure, value):
    assert stsim.word_similarity(a, b, measure) == pytest.approx(value, abs=1e-3)


def test_no_row_of_microsofts_own_file_vanishes(data):
    assert len(stsim.read_pairs(data / "msrp-raw" / "msr_paraphrase_test.txt")) == 1725


class TestEveryMethod:
    @pytest.mark.parametrize("word", ["boss", "pass", "discuss"])
    def test_a_final_s_is_not_always_a_plural(self, method, word):
        found = stsim.identify(f"They {word} the plan", method).word(word)
        assert found.sense and all(word in names for names in lemmas(found))

    def test_an_inflection_that_wordnets_list_lacks(self, method):
        assert stsim.identify("She blogged daily", method).word("blogged").sense == "blog.v.01"

    @pytest.mark.parametrize("text", ["I don't think it won’t work", "we don 't"])
    def test_a_contraction_is_no_noun(self, method, text):
        words = stsim.identify(text, method).words
        contractions = [word for word in words if word.text.startswith(("don", "won"))]
        assert contractions and all(not w.sense and "n't" in w.reason for w in contractions)

    @pytest.mark.parametrize("use_pos", [None, True])
    def test_a_lone_word_takes_its_first_sense_as_a_fallback(self, method, use_pos):
        (word,) = stsim.identify("bank", method, settings=Settings(use_pos=use_pos)).words
        assert word.sense == "bank.n.01" or method == "random"
        assert word.fallback or method in ("first-sense", "random")  # these never use the context

    @pytest.mark.parametrize("lost", ["saw", "novel", "well"])
    def test_a_word_lost_to_the_stop_list_says_so_and_can_be_brought_back(self, method, lost):
        text = "He saw a novel by the well"
        word = stsim.identify(text, method, settings=Settings(stop_list="smart")).word(lost)
        assert word.reason == "on the stop list" and word.can_switch_on
        kept = Settings(stop_list="smart", keep=[lost])
        assert stsim.identify(text, method, settings=kept).word(lost).sense
        assert stsim.identify(text, method, target=lost).target.sense

    def test_not_counts_once_it_is_switched_on(self, method):
        assert stsim.identify("not safe", method).word("not").can_switch_on
        kept = Settings(keep=["not"])
        assert stsim.similarity("safe", "not safe", senses=method, settings=kept) < 0.75

    @pytest.mark.parametrize("multiwords", [False, True])
    def test_a_word_keeps_senses_whatever_its_tag(self, method, multiwords):
        settings = Settings(use_pos=True, multiwords=multiwords)
        for text in ("these potato chips are great", "they potato the quickly and a devour"):
            words = stsim.identify(text, method, settings=settings).words
            assert all(word.sense or word.reason == "on the stop list" for word in words)

    def test_accents_are_ignored_and_shown(self, method):
        result = stsim.identify("a naïve café owner", method)
        assert [word.text for word in result.tagged] == ["naïve", "café", "owner"]
        assert "naive.a.01" in candidates(result.word("naïve"))
        assert result.word("café").sense == "cafe.n.01"

    def test_markup_is_only_text(self, method):
        result = stsim.identify(MARKUP, method)
        assert result.text == MARKUP and result.word("costs").sense
        assert all(MARKUP[word.start : word.end] == word.text for word in result.words)

    def test_eight_threads_give_what_one_does(self, method):
        def senses(text):
            result = stsim.identify(text, method, settings=Settings(use_pos=True, multiwords=True))
            return [(word.sense, round(word.margin, 4)) for word in result.words]

        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(senses, TEXTS * 2)) == list(map(senses, TEXTS)) * 2

    def test_no_network_is_needed(self, method, monkeypatch):
        monkeypatch.setattr(socket, "socket", None)
        settings = Settings(use_pos=True, multiwords=True)
        assert stsim.identify("a hot dog", method, settings=settings).word("hot dog").sense
