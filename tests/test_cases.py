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
PASTED = {
    "The govern\xadment’s doc\u200ctor ate a ﬁsh.": "The government’s doctor ate a fish.",
    "\ufeffA ｈｏｔ\u200b dog for the gov\xad\nernment\u2060": "A hot dog for the government",
    "The captain´s crew didn´t sail.": "The captain’s crew didn’t sail.",
}
TEXTS = [each.text for each in read_sample().instances[::8]]


def candidates(word):
    return {candidate.sense for candidate in word.candidates}


def senses(text, method):
    words = stsim.identify(text, method).words
    return [(w.form, w.sense, [round(c.score, 5) for c in w.candidates]) for w in words]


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


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("09213565-n", "bank.n.01"),
        ("n02084071", "dog.n.01"),
        ("wn:02084071n", "dog.n.01"),
        ("cat#n#1", "cat.n.01"),
        ("bright%5:00:00:colorful:00", "bright.s.01"),
        ("bright%3:00:00:colorful:00", "bright.s.01"),
        ("previous%5:00:00:preceding(a):00", "previous.s.01"),
        ("bright.s.10", "bright.s.08"),  # only NLTK before 3.10 has this name
    ],
)
def test_other_ids_of_a_sense(written, name):
    assert wordnet().names[wordnet().sense(written)] == name


@pytest.mark.parametrize("written", ["09213566-n", "99999999-r", "cat#n#0", "dog.s.01", "%", ""])
def test_an_id_of_no_sense_is_refused(written):
    with pytest.raises(stsim.StsimError, match="has no sense"):
        wordnet().sense(written)


@pytest.mark.parametrize(
    ("beside", "meant", "note"),
    [
        ("dog.n.01", "bright.s.02", "earlier NLTK meant today's bright.s.01"),
        ("bright.s.10", "bright.s.01", "numbered as in NLTK before 3.10"),
        ("bright.s.01", "bright.s.02", ""),
    ],
)
def test_a_name_from_an_earlier_nltk_is_never_silently_the_other_sense(beside, meant, note):
    senses, said = wordnet().ids.in_one_file(["bright.s.02", beside])
    assert wordnet().names[senses["bright.s.02"]] == meant
    assert note in said and bool(note) == bool(said)


@pytest.mark.parametrize("measure", stsim.MEASURES.spellings())
def test_pasted_text_scores_as_the_plain_one(measure, request):
    if stsim.MEASURES[measure].needs_model:
        request.getfixturevalue("model")
    other = "The physician didn't see the state's trout."
    for typed, plain in PASTED.items():
        assert stsim.similarity(typed, other, measure) == stsim.similarity(plain, other, measure)


@pytest.mark.parametrize("method", ["pagerank", "embedding"], indirect=True)
class TestMethodsThatTag:
    @pytest.mark.parametrize(
        ("text", "word", "sense"),
        [
            ("The U.N. sent food.", "U.N.", "united_nations.n.01"),
            ("The U.N.'s staff left.", "U.N.'s", "united_nations.n.01"),
            ("The E.U. sent food.", "E.U.", "european_union.n.01"),
            ("She flew to L.A.", "L.A.", "los_angeles.n.01"),
            ("The F.B.I. came.", "F.B.I.", "federal_bureau_of_investigation.n.01"),
            ("A book by J.K. Rowling", "J.K.", None),
            ("The US and the WHO hired IT staff.", "US", "united_states.n.01"),
            ("The US and the WHO hired IT staff.", "WHO", "world_health_organization.n.01"),
            ("The US and the WHO hired IT staff.", "IT", "information_technology.n.01"),
            ("Please HELP US now", "US", None),
            ("Give it to ME", "ME", None),
            ("They ate turkey in Turkey.", "Turkey", "turkey.n.02"),
            ("The rains come in May.", "May", "may.n.01"),
            ("According to the report, prices rose.", "According", None),
            ("We went in spite of the rain.", "spite", None),
            ("He did it out of spite.", "spite", "malice.n.01 cattiness.n.01"),
        ],
    )
    def test_dots_capitals_and_fixed_phrases(self, method, text, word, sense):
        (found,) = (each for each in stsim.identify(text, method).words if each.text == word)
        assert found.sense in (sense.split() if sense else [None])
        assert text[found.start : found.end] == word

    def test_a_word_in_lower_case_is_no_name(self, method):
        eaten = candidates(stsim.identify("They ate turkey in Turkey.", method).words[2])
        assert "turkey.n.04" in eaten and "turkey.n.02" not in eaten

    @pytest.mark.parametrize(
        "text", ["The US and the WHO hired IT staff.", "The U.N. can book a table in Turkey."]
    )
    def test_a_text_in_capitals_reads_as_in_lower_case(self, method, text):
        assert senses(text.upper(), method) == senses(text.lower(), method)

    def test_a_word_of_a_fixed_phrase_can_be_switched_on(self, method):
        kept = Settings(keep=["spite"])
        assert stsim.identify("in spite of the rain", method, settings=kept).word("spite").sense


class TestEveryMethod:
    @pytest.mark.parametrize("typed", PASTED)
    def test_pasted_text_has_the_plain_ones_senses_and_its_own_offsets(self, method, typed):
        words = stsim.identify(typed, method).words
        assert senses(typed, method) == senses(PASTED[typed], method)
        assert all(typed[word.start : word.end] == word.text for word in words)

    def test_a_target_keeps_its_last_dot(self, method):
        target = stsim.identify("He left the U.S. today", method, target="U.S.").target
        assert target.text == "U.S." and "united_states.n.01" in candidates(target)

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
        def chosen(text):
            result = stsim.identify(text, method, settings=Settings(use_pos=True, multiwords=True))
            return [(word.sense, round(word.margin, 4)) for word in result.words]

        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(chosen, TEXTS * 2)) == list(map(chosen, TEXTS)) * 2

    def test_no_network_is_needed(self, method, monkeypatch):
        monkeypatch.setattr(socket, "socket", None)
        settings = Settings(use_pos=True, multiwords=True)
        assert stsim.identify("a hot dog", method, settings=settings).word("hot dog").sense
