"""The classic sense methods against plain NLTK versions, and what holds for every method."""

import math
import random
import tracemalloc
from collections import Counter

import pytest

import stsim_core as stsim
from stsim_core import METHODS, Settings
from stsim_core.corpora.sense_sets import SENSE_SETS, read_sample
from stsim_core.evaluation.answers import answer, target_of
from stsim_core.evaluation.sense_tables import headline
from stsim_core.senses import centrality, parts
from stsim_core.senses.choice import choose
from stsim_core.text.passage import read
from stsim_core.text.reading import Reading

SAMPLE = read_sample()
TEXTS = [each.text for each in SAMPLE.instances]
ODD_TEXTS = ["", "the of and", "xqzv", "bank", "bank bank banks", "very good, 3.5"]
FOR_THE_ORACLE = [TEXTS[i] for i in (0, 6, 17, 31, 41, 54, 57)]


def scores_of(word):
    return [candidate.score for candidate in word.candidates]


def each_word(oracle, text, method, window):
    """Our scores for each word, with its candidates and its neighbours as NLTK has them."""
    words = oracle.words(text)
    tagged = iter(stsim.identify(text, method).tagged)
    for i, word in enumerate(words):
        if oracle.candidates(word):
            near = {w for w in words[max(i - window, 0) : i + window + 1] if w != word}
            yield scores_of(next(tagged)), word, near


def similarity(oracle, a, b, measure):
    return 1 if a == b else min(1, oracle.value(a, b, measure))


@pytest.mark.parametrize("text", FOR_THE_ORACLE)
def test_lesk_counts_the_words_that_gloss_and_context_share(oracle, text):
    for ours, word, near in each_word(oracle, text, "lesk", 99):
        assert ours == [len(oracle.gloss(s) & oracle.morph(near)) for s in oracle.candidates(word)]


@pytest.mark.parametrize("text", FOR_THE_ORACLE)
def test_lesks_original_compares_gloss_with_gloss(oracle, text):
    for ours, word, near in each_word(oracle, text, "extended-lesk:original", 1):
        theirs = [oracle.gloss(s) for other in near for s in oracle.candidates(other)]
        assert ours == [
            sum(len(oracle.gloss(s) & g) for g in theirs) for s in oracle.candidates(word)
        ]


@pytest.mark.parametrize("text", FOR_THE_ORACLE)
def test_extended_lesk_adds_related_glosses_and_rewards_phrases(oracle, text):
    relations = """hypernyms instance_hypernyms hyponyms member_holonyms substance_holonyms
        part_holonyms member_meronyms substance_meronyms part_meronyms attributes similar_tos
        also_sees"""

    def phrases(sense):
        related = [other for name in relations.split() for other in getattr(sense, name)()]
        related += [other.synset() for lemma in sense.lemmas() for other in lemma.also_sees()]
        found = set()
        for each in [sense, *related]:
            known = filter(oracle.analyses, oracle.words(each.definition()))
            words = tuple(oracle.analyses(word)[0][0] for word in known)
            found |= {words[i : i + n] for n in (1, 2, 3) for i in range(len(words) - n + 1)}
        return found

    for ours, word, near in each_word(oracle, text, "extended-lesk", 1):
        theirs = Counter(p for other in near for s in oracle.candidates(other) for p in phrases(s))
        plain = [
            sum(theirs[p] * min(len(p), 2) for p in phrases(s)) for s in oracle.candidates(word)
        ]
        assert ours == plain


@pytest.mark.parametrize("measure", METHODS["max-similarity"].variants)
def test_max_similarity_adds_each_neighbours_best_match(oracle, measure):
    for text in FOR_THE_ORACLE:
        for ours, word, near in each_word(oracle, text, f"max-similarity:{measure}", 1):
            theirs = list(filter(None, map(oracle.candidates, near)))
            plain = [
                sum(max(similarity(oracle, s, t, measure) for t in senses) for senses in theirs)
                for s in oracle.candidates(word)
            ]
            assert ours == pytest.approx(plain)


@pytest.mark.parametrize("text", FOR_THE_ORACLE[:4])
def test_centrality_is_the_weighted_degree_or_pagerank_of_the_graph(oracle, text):
    words = list(each_word(oracle, text, "centrality:degree", 6))
    edges = {
        (word, s): {
            (other, t): weight
            for other in near
            for t in oracle.candidates(other)
            if (weight := similarity(oracle, s, t, "jcn"))
        }
        for _, word, near in words
        for s in oracle.candidates(word)
    }
    degree = {node: sum(weights.values()) for node, weights in edges.items()}
    assert [score for ours, *_ in words for score in ours] == pytest.approx([*degree.values()])

    rank = dict.fromkeys(edges, 1)
    for _ in range(80):
        rank = {
            node: 0.15 + 0.85 * sum(w * rank[other] / degree[other] for other, w in weights.items())
            for node, weights in edges.items()
        }
    ranked = stsim.identify(text, "centrality:pagerank").tagged
    ours = [0.15 + score for word in ranked for score in scores_of(word)]
    assert ours == pytest.approx([*rank.values()], rel=0.01)


def test_random_follows_its_seed_and_favours_no_sense():
    def draw(seed):
        return stsim.identify("a virus", "random", settings=Settings(seed=seed)).tagged[0].sense

    draws = [draw(seed) for seed in range(300)]
    assert draws[:20] == [draw(seed) for seed in range(20)]
    assert len(set(draws)) == 3 and min(Counter(draws).values()) > 75


def shuffled_cases(count):
    chance, words = random.Random(1), " ".join(TEXTS).split()
    for _ in range(count):
        settings = Settings(
            check_language=False,
            window=chance.choice([None, 2, "all"]),
            stop_list=chance.choice([None, "function"]),
            gloss_examples=chance.random() < 0.5,
            use_pos=chance.choice([None, True, False]),
            multiwords=chance.choice([None, True, False]),
        )
        yield " ".join(chance.sample(words, chance.randint(1, 9))), settings


def test_the_best_score_wins_and_the_evidence_adds_up_to_it(method):
    for text, settings in [*shuffled_cases(6), *((text, Settings()) for text in ODD_TEXTS)]:
        for word in stsim.identify(text, method, settings=settings).words:
            assert (word.sense is None) == (word.reason is not None)
            if scores := scores_of(word):
                assert all(math.isfinite(score) and score >= 0 for score in scores)
                best = [n for n, score in enumerate(scores) if score >= max(scores) - 1e-12]
                assert (word.chosen.number, word.tie) == (best[0], len(best) > 1)
            for score, evidence in zip(scores, word.trace, strict=True):
                total = sum(part.value for part in evidence.contributions)
                assert evidence.adds_up_to != "score" or total == pytest.approx(score, abs=1e-6)


def test_a_text_scores_the_same_whatever_batch_it_is_in(method):
    settings = Settings().or_else(METHODS[method].defaults)
    texts = [*TEXTS[::9], *ODD_TEXTS, TEXTS[0]]
    together = choose(Reading([read(text, settings) for text in texts], settings), METHODS[method])
    alone = [s for text in texts for w in stsim.identify(text, method).tagged for s in scores_of(w)]
    assert together.scores.values.tolist() == pytest.approx(alone, abs=1e-3)


def test_scores_do_not_depend_on_how_the_targets_are_cut_into_parts(method, monkeypatch):
    settings = Settings().or_else(METHODS[method].defaults)
    reading = Reading([read(text, settings) for text in [*TEXTS[:3], *ODD_TEXTS]], settings)
    whole = choose(reading, METHODS[method]).scores.values
    monkeypatch.setattr(parts, "_MOST", 100)
    assert len(list(parts.in_parts(reading, 3))) > 3
    assert choose(reading, METHODS[method]).scores.values == pytest.approx(whole)


@pytest.mark.parametrize("name", ["gloss-context", "lesk", "max-similarity:path"])
def test_a_text_of_as_many_words_as_can_be_stays_within_bounds(name):
    text, settings = "1 2 3 4 5 6 7 8 9 0 " * 250, Settings(window="all")
    stsim.identify("a dog", name)
    tracemalloc.start()
    try:
        assert len(stsim.identify(text, name, settings=settings).tagged) == 2_500
        assert tracemalloc.get_traced_memory()[1] < 150 << 20
    finally:
        tracemalloc.stop()


def test_pagerank_centrality_refuses_a_text_by_its_own_edges_alone(monkeypatch):
    method, text = METHODS["centrality:pagerank"], "dog cat"
    # 7 and 8 noun senses, 1 and 2 verb senses, and each edge both ways.
    monkeypatch.setattr(centrality, "MOST_EDGES", 2 * (7 * 8 + 1 * 2))
    alone = [s for word in stsim.identify(text, method.spelling).words for s in scores_of(word)]
    together = choose(Reading([read(text)] * 5, Settings()), method).scores.values
    assert together.tolist() == pytest.approx(alone * 5)
    with pytest.raises(stsim.StsimError, match=r"'dog cat wolf' has .* takes 116\. Use a"):
        stsim.identify(f"{text} wolf", method.spelling)


@pytest.mark.parametrize("raw", [False, True])
def test_the_benchmarks_choice_is_the_one_that_the_debugger_shows(method, raw, data):
    whole = SENSE_SETS["semeval2007"].read()
    corpus = type(whole)("", whole.instances[:12] + SAMPLE.instances[36:39])
    settings = Settings().or_else(METHODS[method].defaults)
    for instance, sense in zip(
        corpus.instances, answer(corpus, method, raw=raw).sense, strict=True
    ):
        passage = read(instance.text, settings)
        alone = passage.with_targets([target_of(instance, passage, raw)])
        assert choose(Reading([alone], settings), METHODS[method]).sense.tolist() == [sense]


@pytest.mark.parametrize(
    ("corpus", "name", "percent"),
    [
        ("all-words", "first-sense", 65.2),
        ("all-words", "gloss-context", 42.1),
        ("all-words", "random", 38.9),
        ("all-words", "lesk", 63.7),
        ("all-words", "lesk:textbook", 63.3),
        ("all-words", "lesk:corpus", 64.1),
        ("all-words", "extended-lesk", 56.5),
        ("all-words", "max-similarity", 54.4),
        ("all-words", "centrality:degree", 53.9),
        ("all-words", "centrality:pagerank", 54.1),
        ("twa", "gloss-context", 70.0),
    ],
)
def test_accuracy_on_the_public_corpora(data, corpus, name, percent):
    found = headline(answer(SENSE_SETS[corpus].read(), name)).value
    assert 100 * found == pytest.approx(percent, abs=0.3)
