"""The array engine against the same rules in plain NLTK."""

import random
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import stsim_core as stsim
from stsim_core.engine.word_measures import similarity_table
from stsim_core.lexicon import wordnet
from stsim_core.text.words import look_up
from tests.oracle import MEASURES


@cache
def sentences(count, seed):
    """WordNet's own examples, and salads of their words: real inflections, and odd mixtures."""
    wn, rng = wordnet(), random.Random(seed)
    examples = [e for sense in rng.sample(range(len(wn)), 30 * count) for e in wn.examples(sense)]
    words = [*" ".join(examples).split(), "Zxqv", "3.14", "don't", "café", "blogged"]
    salads = [" ".join(rng.choices(words, k=rng.randint(0, 22))) for _ in range(count // 2)]
    return [*examples[: count // 2], *salads]


def some_senses(seed):
    """Unrelated ones, near relatives, and ones with several hypernyms."""
    wn, rng = wordnet(), random.Random(seed)
    tangled = np.flatnonzero(wn.route_count > 2).tolist()
    verbs = np.flatnonzero(wn.pos == 1).tolist()
    senses = [0, *rng.sample(range(len(wn)), 30), *rng.sample(tangled, 30), *rng.sample(verbs, 20)]
    return senses + [int(rng.choice(wn.links[s])) for s in senses if len(wn.links[s])]


def test_names_glosses_and_keys(oracle):
    wn = wordnet()
    for sense in random.Random(0).sample(range(len(wn)), 4000):
        synset = oracle.wn.synset(wn.names[sense])
        assert (synset.name(), synset.definition()) == (wn.names[sense], wn.gloss(sense))
        assert wn.examples(sense) == [example for example in synset.examples() if example]
        assert wn.sense(synset.name()) == wn.sense(synset.lemmas()[0].key()) == sense
        assert wn.depth[sense] == synset.max_depth() + 1


def test_candidates_and_base_forms(oracle):
    wn = wordnet()
    irregular = [form for forms in oracle.wn._exception_map.values() for form in forms]
    written = [word for text in sentences(2000, 1) for word in oracle.words(text)]
    for form in {*written, *filter(str.isalpha, irregular)}:
        word = look_up(form)
        assert [wn.names[s] for s in word.candidates] == [s.name() for s in oracle.candidates(form)]
        assert word.base_form == next((base for base, _ in oracle.analyses(form)), None)


@pytest.mark.parametrize("measure", MEASURES)
def test_word_measures(oracle, measure):
    senses = some_senses(2)
    synsets = [oracle.wn.synset(wordnet().names[sense]) for sense in senses]
    expected = [[oracle.value(a, b, measure) for b in synsets] for a in synsets]
    np.testing.assert_allclose(similarity_table(senses, senses, measure), expected, atol=1e-9)


@pytest.mark.parametrize("corpus", ["brown", "bnc", "semcor"])
def test_nltks_own_functions_where_they_agree_with_the_rules(oracle, corpus):
    counts, settings = oracle.ic_reader.ic(f"ic-{corpus}.dat"), stsim.Settings(ic=corpus)
    for first, second in [("dog.n.01", "cat.n.01"), ("walk.v.01", "run.v.01")]:
        a, b = oracle.wn.synset(first), oracle.wn.synset(second)
        expected = {
            "path": a.path_similarity(b, simulate_root=False),
            "resnik": a.res_similarity(b, counts),
            "lin": a.lin_similarity(b, counts),
            "jcn": a.jcn_similarity(b, counts),
        }
        ours = {m: stsim.word_similarity(first, second, m, settings=settings) for m in expected}
        assert ours == pytest.approx(expected)


@pytest.mark.parametrize("corpus", ["brown", "bnc", "semcor"])
def test_no_sense_is_less_informative_than_its_hypernym(corpus):
    """Only then is the last sense that two routes share also their most informative."""
    routes = wordnet().route_senses
    step = np.diff(wordnet().ic[corpus][routes.values])
    assert step[np.diff(routes.rows) == 0].min() >= 0


@pytest.mark.parametrize(
    ("measure", "examples"), [*((measure, False) for measure in MEASURES), ("path", True)]
)
def test_every_candidates_score(oracle, measure, examples):
    settings = stsim.Settings(wsi_measure=measure, gloss_examples=examples)
    for text in sentences(24, 3):
        words = stsim.identify(text, settings=settings).tagged
        assert [w.form for w in words] == [w for w in oracle.words(text) if oracle.candidates(w)]
        for word in words:
            expected = oracle.scores(word.form, oracle.words(text), measure, examples)
            assert [c.score for c in word.candidates] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("window", [1, 3])
def test_the_window(oracle, window):
    for text in sentences(16, 4):
        content = oracle.words(text)
        known = [i for i, word in enumerate(content) if oracle.candidates(word)]
        words = stsim.identify(text, settings=stsim.Settings(window=window)).tagged
        for i, word in zip(known, words, strict=True):
            expected = oracle.scores(content[i], content[max(i - window, 0) : i + window + 1])
            assert [c.score for c in word.candidates] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("senses", ["gloss-context", "first-sense"])
def test_sentence_scores(oracle, senses):
    texts = sentences(120, 5)
    pairs = [*pairwise(texts), *((t, f"{t} again by the river") for t in texts)]
    pairs += [("Who is it?", texts[0]), ("help", "assist"), ("I can't", "I can"), ("", "a dog")]
    expected = [
        [oracle.similarity(a, b, measure, senses == "gloss-context") for measure in MEASURES]
        for a, b in pairs
    ]
    np.testing.assert_allclose(stsim.score_pairs(pairs, MEASURES, senses), expected, atol=1e-12)


def test_offsets_are_nltks(oracle):
    for synset in [*oracle.wn.synsets("light"), *oracle.wn.synsets("well")]:
        assert (
            wordnet().names[wordnet().sense(f"{synset.offset():08}-{synset.pos()}")]
            == synset.name()
        )


def test_msrp_accuracies(data):
    """The expected figures come from the rules in plain NLTK."""
    pairs = stsim.read_pairs(data / "msrp" / "msr_paraphrase_test.txt")
    scores = stsim.score_pairs(pairs, MEASURES, ["gloss-context", "first-sense"])
    accuracy = 100 * (scores >= 0.5).eq(pairs["label"] == 1, axis=0).mean()
    with_wsi, without = [69.9, 69.3, 67.3, 70.7, 67.8, 70.2], [70.1, 67.4, 66.5, 68.5, 66.5, 70.4]
    assert accuracy.tolist() == pytest.approx(with_wsi + without, abs=0.3)
