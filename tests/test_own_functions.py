"""A plain function as a measure or a sense method, in Python; and tokens and NLTK's synsets."""

import runpy
from functools import partial
from itertools import repeat

import numpy as np
import pytest

import stsim_core as stsim
from stsim_core import MEASURES, METHODS, PluginError, Sense, Settings, StsimError
from stsim_core.corpora.sense_sets import SENSE_SETS
from stsim_core.debugging.question import Question, ask
from stsim_core.debugging.what_if import leave_one_out
from stsim_core.evaluation.answers import answer
from stsim_core.evaluation.recorded import percentile
from stsim_core.lexicon import wordnet
from tests.serving import ROOT

TEXT = "He sat on the bank of the river, where the water slopes."


def example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))[name]


def scores(text, method, **more):
    return [c.score for word in stsim.identify(text, method, **more).words for c in word.candidates]


@pytest.mark.parametrize(
    "text",
    [
        "The virus spread in all saving deposit money systems in the bank.",
        "The world's banks can't bank on Zorblat; the Bank wrapped 3.5 geese in the world.",
        "pear",
    ],
)
def test_algorithm_1_and_ten_lines_of_lesk_equal_the_engine(text):
    assert scores(text, example("algorithm1")) == pytest.approx(scores(text, "gloss-context"))
    assert scores(text, example("my_lesk")) == scores(text, "lesk")
    assert len((ROOT / "examples" / "my_lesk.py").read_text("utf-8").splitlines()) <= 10


@pytest.mark.parametrize(
    "settings",
    [Settings(window=1), Settings(drop="river"), Settings(stop_list="function")],
    ids=str,
)
def test_settings_act_on_a_function_as_on_a_built_in(settings):
    own, built_in = (scores(TEXT, m, settings=settings) for m in (example("my_lesk"), "lesk"))
    assert own == built_in


def test_what_if_and_evidence_need_no_further_code():
    example("my_lesk")
    own, built_in = (leave_one_out(Question(TEXT), method, 4) for method in ("my_lesk", "lesk"))
    assert own == built_in and {each.word: each.scores[0] for each in own}["water"] == 1
    parts = stsim.identify(TEXT, "my_lesk").word("bank").trace[0].contributions
    assert {part.word: part.value for part in parts} == {"slope": 1, "water": 1}


def test_a_measures_parts_are_its_working():
    trace = stsim.explain("Zorblat feeds geese", "Zorblat has a goose", example("word_overlap"))
    assert trace.score == pytest.approx(2 / 3) and [*trace.parts] == ["goose", "zorblat"]


@pytest.mark.parametrize(
    "returned",
    [
        [-3, -1, -2.5],
        [-1, 0, -2],
        [1e-40, 3e-40, 2e-40],
        (False, True, False),
        np.array([0, 7, 1], np.float32),
        [np.bool_(False), np.int64(2), np.array([1.0])],
        [{}, {"a": 2, 7: -0.5}, 1],
        {"virus.n.02": -4, Sense.of("virus.n.01"): -5},
        Sense.of("virus.n.02"),
        "virus.n.02",
    ],
    ids=str,
)
def test_the_highest_score_wins_however_it_is_given(returned):
    word = stsim.identify("virus", lambda word, text, candidates: returned).word(0)
    assert word.sense == "virus.n.02" and not (word.tie or word.fallback)
    second, best = sorted(candidate.score for candidate in word.candidates)[-2:]
    assert word.margin == best - second


def test_a_measure_gives_just_what_its_function_returns():
    pairs = [("the", "of it"), ("", "a dog"), ("Der Hund ist nicht sehr groß", "Die Katze auch")]

    def odd(a, b):
        return -len(a) - len(stsim.content_words(b)) - 5

    assert stsim.score_pairs(pairs, odd)["odd"].tolist() == [odd(*pair) for pair in pairs]


def test_the_word_and_its_candidates():
    def noting(word, text, candidates):
        seen[word.text] = text[word.start : word.end], word.pos, candidates[0].key
        candidates.append(None)  # the list is the function's to spoil
        return [sense.count for sense in candidates[:-1]]

    seen = {}
    assert stsim.identify("They bank the geese.", noting).word("geese").key == "goose%1:05:00::"
    assert seen["bank"] == ("bank", "v", "bank%1:17:01::")


def test_scores_for_reordered_candidates_go_to_no_wrong_sense():
    def rarest(word, text, candidates):
        candidates.reverse()
        return candidates[0]

    def counts(word, text, candidates):
        candidates.reverse()
        return [sense.count for sense in candidates]

    assert stsim.identify("a goose", rarest).word("goose").sense == "goose.v.03"
    with pytest.raises(PluginError, match="reordered its candidates"):
        stsim.identify("a goose", counts)


@pytest.mark.parametrize(
    ("returned", "said"),
    [
        ([1, 2], "returned 2 scores for 3 candidates"),
        (repeat(1), "returned endless scores for 3 candidates"),
        ([0, np.nan, 0], "returned NaN, not a finite number"),
        ([0, {"idf": -np.inf}, 0], "returned -inf for “idf”, not a finite number"),
        (["1", "2", "3"], "returned '1', not a number"),
        (None, "returned None, not a list with a score for each candidate"),
        ({1, 2, 3}, "returned {1, 2, 3}, not a list with a score for each candidate"),
        ({"a": 1}, "returned {'a': 1}, not a list with a score for each candidate"),
        ("dog.n.01", "returned dog.n.01, which is not among the candidates"),
    ],
)
def test_a_wrong_answer_is_named_with_its_line_and_input(returned, said):
    def mine(word, text, candidates):
        return returned

    with pytest.raises(PluginError) as caught:
        stsim.identify("a virus", mine)
    place = f"test_own_functions.py, line {mine.__code__.co_firstlineno}"
    assert str(caught.value) == f"mine ({place}) {said}, on “virus” in “a virus”."


def test_an_exception_gives_its_own_line_and_stays_the_cause():
    def ratio(a, b):
        both = len(a) + len(b)
        return both / len(b)

    line = ratio.__code__.co_firstlineno + 2
    with pytest.raises(
        PluginError, match=f"line {line}. raised ZeroDiv.* on “dog” and “”"
    ) as caught:
        stsim.score_pairs([("a", "b"), ("dog", "")], ratio)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def choosing(number):
    def chooser(word, text, candidates):
        return [k == number for k in range(len(candidates))]

    return chooser


def test_functions_of_one_name_never_share_a_result():
    def chosen(method):
        return ask(Question("virus"), method).verdicts[0].number

    assert [chosen(METHODS[choosing(k)].spelling) for k in range(3)] == [0, 1, 2]
    for k in range(3):  # as a notebook's cell is run again
        stsim.sense_method(choosing(k))
        assert chosen("chooser") == k and chosen(METHODS[choosing(1)].spelling) == 1
    both = [lambda a, b: 1, lambda a, b: 2, partial(lambda n, a, b: n, 3)]
    table = stsim.score_pairs([("a dog", "a cat")], both)
    assert table.iloc[0].to_dict() == {"lambda": 1, "lambda-2": 2, "lambda-3": 3}
    assert not MEASURES.own()


def test_a_built_in_keeps_its_name_and_its_recorded_scores():
    def dice(a, b):
        return 7

    table = stsim.score_pairs([("a dog", "a dog")], ["dice", dice])
    assert table.iloc[0].to_dict() == {"dice": 1, "my-dice": 7}
    assert percentile(MEASURES[dice].spelling, "first-sense", 0.5) is None
    with pytest.raises(StsimError, match="dice is a built-in measure"):
        stsim.measure(dice)


def test_a_corpus_gets_the_same_senses_as_from_the_built_in():
    corpus = SENSE_SETS["sense-sample"].read()
    own, built_in = (answer(corpus, METHODS[m].spelling) for m in (example("my_lesk"), "lesk"))
    assert own.sense.tolist() == built_in.sense.tolist()


def test_senses_and_their_relations():
    dog = stsim.senses_of("Dogs", "n")[0]
    assert dog.synonyms[:2] == ["dog", "domestic_dog"] and dog.examples and dog.count == 42
    assert Sense.of("canine.n.02") in dog.related("hypernym")
    assert {*dog.related("holonym")} == {*dog.related("member of")} != set()
    assert stsim.senses_of("hot dog") and stsim.senses_of("zorblat") == stsim.senses_of("") == []
    with pytest.raises(StsimError, match="Use: hypernym"):
        dog.related("parent")
    with pytest.raises(StsimError, match="Use: n, v, a, r"):
        stsim.senses_of("dog", "NN")


def test_a_list_of_tokens_is_a_text():
    tokens = ["Well", ",", "the", "bank", "did", "n't", "lend", "money", "."]
    text, other = "Well, the bank didn't lend money.", ("A", "loan")
    assert scores(tokens, "gloss-context") == scores(text, "gloss-context")
    assert stsim.content_words(np.array(tokens)) == ["bank", "lend", "money"]
    assert stsim.identify(tokens, target=3).target.text == "bank"
    assert stsim.identify(tokens, overrides={3: 5}).word("bank").chosen.number == 5
    same = stsim.similarity(text, "A loan")
    assert stsim.explain(tokens, other).score == stsim.score_pairs([(tokens, other)]).lin[0] == same
    trace = stsim.explain(tokens, other, overrides=({3: 5}, {}))
    assert trace.first.word("bank").overridden
    by_corpus = [
        stsim.similarity(text, "money", "tfidf", corpus=c)
        for c in ([tokens, other], [text, "A loan"])
    ]
    assert by_corpus[0] == by_corpus[1]
    with pytest.raises(StsimError, match="Token 1 is no word"):
        stsim.identify(tokens, target=1)
    with pytest.raises(StsimError, match="not list of tuple"):
        stsim.identify([("bank", "NN")])


def test_a_synset_is_a_sense(oracle):
    wn = oracle.wn
    dog, cat, bank = wn.synset("dog.n.01"), wn.synset("cat.n.01"), wn.synsets("bank")
    assert stsim.word_similarity(dog, cat.lemmas()[0]) == stsim.explain_words(dog, cat).value == 0.2
    assert stsim.identify(TEXT, target="bank", candidates=bank[2:3]).target.sense == bank[2].name()
    assert stsim.identify(TEXT, overrides={"bank": bank[5]}).word("bank").sense == bank[5].name()
    assert stsim.identify("bank", lambda *_: bank[3]).word(0).sense == bank[3].name()
    with pytest.raises(StsimError, match="is no sense"):
        stsim.word_similarity(dog, 7)


def test_names_and_keys_go_back_into_nltk(oracle):
    for sense in map(Sense, range(0, len(wordnet()), 97)):
        synset = oracle.wn.synset(sense.name)
        assert synset.name() == sense.name and Sense.of(synset) == sense
        assert oracle.wn.lemma_from_key(sense.key).synset() == synset
