"""The measures against plain implementations of their papers, and against the printed figures."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from functools import cache
from math import exp, hypot, log, log2, tanh

import numpy as np
import pytest
from nltk.stem.snowball import SnowballStemmer
from scipy.spatial.distance import jensenshannon

import stsim_core as stsim
from stsim_core import Settings, StsimError
from stsim_core.base.cache import once
from stsim_core.cli import main
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation import printed
from stsim_core.evaluation.binary import predict
from stsim_core.evaluation.graded import correlation
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import graph
from stsim_core.measures import associations, blend, glosses, random_walk, sts
from stsim_core.measures.terms import Analyser, Rules
from stsim_core.text.passage import read

PAIRS = [
    ("The doctor bought a new car.", "A physician purchased two cars and a new boat."),
    ("Dogs chase dogs and cats in the garden.", "The cat was chased across the garden by a dog."),
    ("The bank raised interest rates.", "Heavy rain flooded the river bank."),
    ("Zzyzx paints the old bridge.", "The old bridge was painted by Zzyzx."),
    ("The doctor raised cats.", "Rain fell on the boat."),
]
TEXTS = [text for pair in PAIRS for text in pair]
stem = SnowballStemmer("english").stem


def scores(measure, pairs=PAIRS, **options):
    options = {"corpus": "pairs", "senses": "first-sense"} | options
    return stsim.score_pairs(pairs, measure, **options)[measure].tolist()


def cosine(a, b):
    return np.dot(a, b) / (hypot(*a) * hypot(*b))


def words(text):
    return text.lower().rstrip(".").split()


def content(text):
    return [word for word in words(text) if word not in wordnet().smart]


def terms(text):
    return [stem(word) for word in content(text)]


def idf(term):
    return log(len(TEXTS) / sum(term in terms(text) for text in TEXTS))


def plain_tfidf(a, b):
    every = set(terms(a) + terms(b))
    return cosine(*([terms(text).count(t) * idf(t) for t in every] for text in (a, b)))


def plain_svsm(*pair):
    def vector(text):
        return [sum(map(idf, set(terms(text)) & set(terms(other)))) for other in TEXTS]

    return cosine(*map(vector, pair))


def plain_dice(*pair):
    a, b = (set(terms(text)) for text in pair)
    return 2 * len(a & b) / (len(a) + len(b))


def plain_resemblance(n):
    def score(*pair):
        a, b = ({tuple(t[i : i + n]) for i in range(len(t) - n + 1)} for t in map(terms, pair))
        return len(a & b) / len(a | b)

    return score


@pytest.mark.parametrize(
    ("measure", "plain"),
    [
        ("tfidf", plain_tfidf),
        ("svsm", plain_svsm),
        ("dice", plain_dice),
        ("resemblance", plain_resemblance(2)),
        ("resemblance:trigrams", plain_resemblance(3)),
    ],
)
def test_the_second_papers_measures(measure, plain):
    assert scores(measure) == pytest.approx([plain(*pair) for pair in PAIRS])


def test_svsm_links_texts_that_share_no_term():
    corpus = ["A doctor is a physician.", "Doctors work.", "Rain falls."]
    trace = stsim.explain("doctor", "physician", "svsm", corpus=corpus)
    assert [link.text for link in trace.links] == corpus[:1]
    assert trace.links[0].share == pytest.approx(trace.score) == pytest.approx(0.5**0.5)


def first_sense(oracle, word):
    return next(iter(oracle.candidates(word)), None) if word not in wordnet().smart else None


@pytest.mark.parametrize("name", ["path", "wup", "lin", "jcn"])
def test_mihalcea(oracle, name):
    def alike(v, w):
        a, b = first_sense(oracle, v), first_sense(oracle, w)
        return 1 if v == w or (a and a == b) else min(1, oracle.value(a, b, name)) if a and b else 0

    def one_way(a, b):
        own = set(content(a))
        total = sum(idf(stem(v)) * max(alike(v, w) for w in content(b)) for v in own)
        return total / sum(idf(stem(v)) for v in own)

    plain = [(one_way(a, b) + one_way(b, a)) / 2 for a, b in PAIRS]
    assert scores(f"mihalcea:{name}") == pytest.approx(plain)


def test_li(oracle):
    counts = Counter(word for text in TEXTS for word in words(text))

    def information(word):
        return 1 - log(counts[word] + 1) / log(counts.total() + 1)

    def alike(v, w):
        a, b = first_sense(oracle, v), first_sense(oracle, w)
        if v == w or not (a and b) or a == b:
            return float(v == w or bool(a and b))
        up_a, up_b = oracle.ancestors(a), oracle.ancestors(b)
        shared = up_a.keys() & up_b.keys()
        values = (
            exp(-0.2 * (up_a[c] + up_b[c])) * tanh(0.45 * (c.max_depth() + 1)) for c in shared
        )
        return max(values, default=0)

    def vectors(own, joint):
        for word in joint:
            near = word if word in own else max(own, key=lambda other: alike(word, other))
            value = alike(word, near)
            semantic = value * information(word) * information(near) if value > 0.2 else 0
            yield semantic, own.index(near) + 1 if value > 0.4 else 0

    def plain(a, b):
        joint = set(words(a) + words(b))
        (s1, r1), (s2, r2) = (np.array([*vectors(words(text), joint)]).T for text in (a, b))
        return 0.85 * cosine(s1, s2) + 0.15 * (1 - hypot(*r1 - r2) / hypot(*r1 + r2))

    assert scores("li") == pytest.approx([plain(*pair) for pair in PAIRS])


@cache
def subsequence(a, b):
    if not a or not b:
        return 0
    if a[0] == b[0]:
        return 1 + subsequence(a[1:], b[1:])
    return max(subsequence(a[1:], b), subsequence(a, b[1:]))


def test_the_string_similarity_of_sts():
    def plain(a, b):
        substring = SequenceMatcher(None, a, b).find_longest_match().size
        prefix = max(n for n in range(len(a) + 1) if b.startswith(a[:n]))
        lengths = subsequence(a, b), prefix, substring
        return sum(n * n for n in lengths) / (3 * len(a) * len(b))

    rows = ["albastru", "a", "cars", "café", "banana"]
    columns = ["alabaster", "car", "scar", "banana", "cafés"]
    expected = [[plain(a, b) for b in columns] for a in rows]
    assert sts.spelling_table(rows, columns) == pytest.approx(np.array(expected))


def test_sts_uses_each_word_once():
    trace = stsim.explain("car car doctor garden", "car physician surgeon", "sts")
    assert trace.exact == 1
    assert (trace.matches[0].first, len(trace.matches)) == ("doctor", 2)
    assert trace.score == pytest.approx((1 + sum(m.value for m in trace.matches)) * 7 / 24)
    assert sts.one_to_one(np.array([[0.9, 0.8], [0.7, 0.1], [0, 0]])) == [(0, 0), (1, 1)]


def test_the_gloss_index_holds_each_glosss_terms():
    index, analyser = glosses.gloss_index(True), Analyser(Rules())
    rows, names = index.holds.tocsr(), list(index.ids)
    for sense in [*range(0, len(index), 997), len(index) - 1]:
        held = {names[column] for column in rows[[sense]].indices}
        assert held == set(analyser.terms(glosses.document(sense)))


def association(function, a, b):
    return next(associations.tables(function, [[a], [b]]))[0, 0]


def test_pmi():
    index = glosses.gloss_index(True)
    a, b = (set(index.holds[:, [index.ids[term]]].indices) for term in ("doctor", "patient"))
    joint, apart = len(a & b) / len(index), len(a) * len(b) / len(index) ** 2
    expected = log2(joint / apart) / -log2(joint)
    assert association(associations.pmi, "doctors", "patient") == pytest.approx(expected)


@pytest.mark.parametrize("name", ["pmi", "lsa", "second_order_pmi"])
def test_associations_from_the_glosses_agree_with_people(data, name):
    rows = [line.split() for line in (data / "word-pairs/EN-RG-65.txt").read_text().splitlines()]
    ours = [association(getattr(associations, name), a, b) for a, b, _ in rows]
    assert (
        correlation(np.array(ours), np.array([float(r[2]) for r in rows]), "spearman").value > 0.55
    )


def test_the_walk_without_pruning_is_the_power_series(monkeypatch):
    monkeypatch.setattr(random_walk, "FLOOR", 0)
    wn, step = wordnet(), graph().transitions

    def plain(text):
        here, passage = np.zeros(len(wn)), read(text)
        for word in (passage.words[i] for i in passage.content):
            at = wn.lemmas.senses.positions(word.entries).values
            counts = wn.entry_counts[at] + 0.1
            np.add.at(
                here, wn.lemmas.senses.values[at], idf(stem(word.form)) * counts / counts.sum()
            )
        total = here.copy()
        for _ in range(random_walk.STEPS):
            total += (here := 0.9 * here @ step)
        return total / total.sum()

    p, q = map(plain, PAIRS[2])
    expected = cosine(p, q), np.minimum(p, q).sum(), 1 - jensenshannon(p, q, base=2) ** 2
    ours = [
        stsim.similarity(*PAIRS[2], f"walk:{v}", corpus=TEXTS) for v in ("cosine", "dice", "js")
    ]
    assert ours == pytest.approx(expected, abs=1e-3)


def test_random_is_uniform_and_follows_the_seed():
    pairs = [(f"a {n}", "b") for n in range(2000)]
    first, second = (np.array(scores("random", pairs, settings=Settings(seed=n))) for n in (0, 1))
    assert np.histogram(first, 4, (0, 1))[0].min() > 450
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.1


def test_a_small_file_gets_the_glosses_added_and_a_large_one_does_not():
    trace = stsim.explain("The rare wombat", "A wombat digs", "tfidf")
    assert "glosses" in trace.corpus and trace.score > 0.5
    assert stsim.similarity("The rare wombat", "A wombat digs", "tfidf", corpus="pairs") == 0
    many = PAIRS * 100
    assert scores("tfidf", many, corpus=None) == scores("tfidf", many, corpus="pairs")
    assert scores("tfidf", many[1:], corpus=None) != scores("tfidf", many[1:], corpus="pairs")


def test_an_outside_corpus_ignores_the_other_pairs():
    outside = Settings(idf="outside")
    alone = [stsim.similarity(*pair, "svsm", settings=outside) for pair in PAIRS]
    assert scores("svsm", corpus=None, settings=outside) == pytest.approx(alone)


@pytest.mark.parametrize("corpus", ["bnc", [], [1, 2], load_pairs("sample")])
def test_a_bad_corpus_is_refused(corpus):
    with pytest.raises(StsimError, match="corpus"):
        stsim.similarity("a dog", "a cat", "tfidf", corpus=corpus)


def test_stemming_is_a_setting():
    assert stsim.similarity("dogs", "dog", "dice") == 1
    assert stsim.similarity("dogs", "dog", "dice", settings=Settings(stemming=False)) == 0


def test_another_language_has_its_own_stems_and_no_english_stop_list():
    german = Settings(language="german")
    trace = stsim.explain("Also die Häuser", "also das Haus", "dice", settings=german)
    assert trace.shared == ("also", "haus")
    trace = stsim.explain("Also die Häuser", "also das Haus", "tfidf", settings=german)
    assert trace.score == pytest.approx(2 / 3) and "weighs the same" in trace.corpus
    with pytest.raises(StsimError, match="outside corpus is English"):
        stsim.similarity(
            "Haus", "Haus", "svsm", settings=Settings(language="german", idf="outside")
        )


def test_threads_wait_for_one_build():
    builds = []

    @once(maxsize=1)
    def build():
        builds.append(time.sleep(0.05))
        return object()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: build(), range(8)))) == len(builds) == 1


def accuracy(pairs, measure, threshold, **options):
    ours = np.array(scores(measure, pairs, corpus=None, **options))
    return 100 * (predict(ours, threshold) == pairs["label"]).mean()


@pytest.mark.parametrize("table", [printed.TABLE_3, printed.SVSM_TABLE_1, printed.SVSM_TABLE_2])
def test_accuracy_beside_the_papers(data, table):
    pairs = load_pairs("msrp", table.split)
    for row in table.rows:
        if not row.substitute:
            own = row.measure.partition(":")[0] in ("svsm", "tfidf", "dice", "resemblance")
            ours = accuracy(pairs, row.measure, row.threshold)
            assert ours == pytest.approx(row.accuracy, abs=1.2 if own else 3), row.title


def test_words_in_order_is_the_longest_common_subsequence():
    for a, b in [("abcbdab", "bdcaba"), ("aaa", "aa"), ("abc", "xyz"), ("abc", "cba")]:
        assert blend._in_order(a, b) == subsequence(a, b)


def test_the_alignments_trace_adds_up(model):
    trace = stsim.explain(
        "The doctor hired 20 nurses.", "A physician hired 90 nurses.", "alignment"
    )
    by_word = {match.word: match for match in trace.matches[0]}
    assert by_word["doctor"].match == "physician" and "synonyms" in by_word["doctor"].relations
    assert by_word["20"].counted < 0.5 < by_word["doctor"].counted
    coverage = np.mean([sum(m.weight * m.counted for m in each) for each in trace.matches])
    share = trace.sentence_share
    assert trace.score == pytest.approx(share * trace.sentence_cosine + (1 - share) * coverage)


def test_the_blends_parts_add_up(model):
    trace = stsim.explain(*PAIRS[0], "blend")
    assert trace.score == pytest.approx(1 / (1 + exp(-trace.log_odds)))
    parts = {part.name: part.value for part in trace.parts}
    assert parts["lin"] == stsim.similarity(*PAIRS[0], "lin")
    assert parts["length ratio"] == 6 / 9


def test_the_fitted_measures_beat_the_sentence_cosine(data, model):
    """On a part of each set, for speed. benchmarks/measures.py runs the whole."""
    graded, binary = load_pairs("stsb", "dev")[::4], load_pairs("msrp", "train")[::12]
    ours = stsim.score_pairs(graded, ["embedding", "alignment"])
    plain, aligned = (correlation(ours[m].values, graded["label"].values, "spearman") for m in ours)
    assert aligned.value > plain.value + 0.01 > 0.85
    assert accuracy(binary, "blend", 0.5) > 77


def test_the_compare_command(capsys):
    assert main(["compare", *PAIRS[0], "--measure", "lin", "--measure", "svsm"]) == 0
    _, with_wsi, without, svsm, _, corpus = capsys.readouterr().out.splitlines()
    assert with_wsi.split()[:3] == ["lin", "gloss-context", f"{stsim.similarity(*PAIRS[0]):.4f}"]
    assert "first-sense" in without and svsm.startswith("svsm") and "glosses" in corpus

    assert main(["compare", *PAIRS[0], "--measure", "dice", "--json", "--stemming", "no"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert row["trace"]["shared"] == [] and row["settings"]["stemming"] == "no"

    assert main(["compare", "a", "b", "--measure", "mihalcea:far"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_soft_senses_average_over_each_words_probabilities(model):
    a, b = "The crane lifted the beam.", "A heron waded in the marsh."
    crane, heron = (
        {c.sense: c.score for c in stsim.identify(text, "embedding").word(word).candidates}
        for text, word in [(a, "crane"), (b, "heron")]
    )

    def expected(p, q):
        return sum(p[s] * q[t] * stsim.word_similarity(s, t) for s in p for t in q)

    plain = expected(crane, heron) / (expected(crane, crane) * expected(heron, heron)) ** 0.5
    assert stsim.explain(a, b, "soft", "embedding").grid.values[0, 0] == pytest.approx(plain, 0.05)
    forced = stsim.explain(a, b, "soft", "embedding", overrides={"crane": "crane.n.05"})
    assert forced.grid.values[0, 0] == pytest.approx(1 / 3, 0.05)


def test_soft_senses_let_a_word_match_itself_in_any_sense():
    overrides = {"bank": "bank.n.01"}, {"banks": "bank.n.02"}
    assert stsim.similarity("bank", "banks", "soft", overrides=overrides) == 1
    assert stsim.similarity("bank", "banks", "mihalcea:path", overrides=overrides) < 0.2
