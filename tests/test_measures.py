"""The measures against plain implementations of their papers, and against the printed figures."""

import json
import tracemalloc
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from itertools import product
from math import exp, hypot, log, log2, tanh

import numpy as np
import pytest
from nltk.stem.snowball import SnowballStemmer
from scipy.spatial.distance import jensenshannon
from snowballstemmer import stemmer
from snowballstemmer.english_stemmer import EnglishStemmer

import stsim_core as stsim
from stsim_core import Settings, StsimError
from stsim_core.cli import main
from stsim_core.corpora.pair_sets import load_pairs
from stsim_core.evaluation import printed
from stsim_core.evaluation.binary import auc, predict
from stsim_core.evaluation.comparison import Comparison
from stsim_core.evaluation.graded import correlation
from stsim_core.lexicon import wordnet
from stsim_core.lexicon.graph import graph
from stsim_core.measures import associations, blend_features, glosses, random_walk, sts, word_tables
from stsim_core.measures.idf_corpus import benchmark_corpus
from stsim_core.measures.terms import Analyser, Index, Rules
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


def senses_of(oracle, word, chosen):
    """All of a word's senses, or the first, which is what these tests' sense method chooses."""
    return [] if word in wordnet().smart else list(oracle.candidates(word))[: 1 if chosen else None]


@pytest.mark.parametrize("chosen", ["", "-chosen"])
@pytest.mark.parametrize("name", ["path", "wup", "lin", "jcn"])
def test_mihalcea(oracle, name, chosen):
    def alike(v, w):
        both = product(senses_of(oracle, v, chosen), senses_of(oracle, w, chosen))
        values = (1 if a == b else min(1, oracle.value(a, b, name)) for a, b in both)
        return 1 if v == w else max(values, default=0)

    def one_way(a, b):
        own = set(content(a))
        total = sum(idf(stem(v)) * max(alike(v, w) for w in content(b)) for v in own)
        return total / sum(idf(stem(v)) for v in own)

    plain = [(one_way(a, b) + one_way(b, a)) / 2 for a, b in PAIRS]
    assert scores(f"mihalcea:{name}{chosen}") == pytest.approx(plain)


def test_a_value_links_to_the_two_senses_that_gave_it():
    trace = stsim.explain("The river bank", "A steep slope", "mihalcea:path")
    heatmap = trace.blocks()[0]
    assert len(heatmap.links) == 4
    for cell, (a, b, measure) in heatmap.links.items():
        assert stsim.word_similarity(a, b, measure) == pytest.approx(trace.grid.values[cell])


def test_long_texts_are_compared_in_parts(monkeypatch):
    names = ["li", "mihalcea", "soft"]
    whole = stsim.score_pairs(PAIRS, names).to_numpy()
    monkeypatch.setattr(word_tables, "_SIDE", 3)
    assert stsim.score_pairs(PAIRS, names).to_numpy() == pytest.approx(whole)


@pytest.mark.parametrize("chosen", ["", ":chosen"])
def test_li(oracle, chosen):
    counts = Counter(word for text in TEXTS for word in words(text))

    def information(word):
        return 1 - log(counts[word] + 1) / log(counts.total() + 1)

    def between(a, b):
        up_a, up_b = oracle.ancestors(a), oracle.ancestors(b)
        words_a, words_b = ({name.lower() for name in s.lemma_names()} for s in (a, b))
        for c in up_a.keys() & up_b.keys():
            length = min(up_a[c] + up_b[c], 1 if words_a & words_b else 99)
            yield exp(-0.2 * length) * tanh(0.45 * (c.max_depth() + 1))

    def alike(v, w):
        both = product(senses_of(oracle, v, chosen), senses_of(oracle, w, chosen))
        return 1 if v == w else max((x for a, b in both for x in between(a, b)), default=0)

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

    assert scores(f"li{chosen}") == pytest.approx([plain(*pair) for pair in PAIRS])


@pytest.mark.parametrize(
    ("a", "b", "published"),
    [
        ("Red alcoholic drink.", "A bottle of wine.", 0.585),
        ("Dogs are animals.", "They are common pets.", 0.738),
    ],
)
def test_li_comes_near_its_authors_examples(a, b, published):
    assert stsim.similarity(a, b, "li") == pytest.approx(published, abs=0.1)


def test_lis_rules_for_one_word_one_sense_and_senses_that_share_a_word():
    def value(*senses):
        overrides = tuple({word: sense} for word, sense in senses)
        trace = stsim.explain(senses[0][0], senses[1][0], "li:chosen", overrides=overrides)
        return trace.grid.values[0, 0]

    assert value(("bank", "bank.n.01"), ("bank", "bank.n.02")) == 1
    assert value(("buy", "buy.v.01"), ("purchase", "buy.v.01")) == pytest.approx(tanh(0.45 * 2))
    # A motor car and a railway car meet at wheeled_vehicle.n.01, the ninth sense from the top.
    assert value(("auto", "car.n.01"), ("railcar", "car.n.02")) == pytest.approx(
        exp(-0.2) * tanh(0.45 * 9)
    )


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
    table = np.array([[0.9, 0.8], [0.7, 0.1], [0, 0]])
    assert sts.one_to_one(table, [1, 1, 1], [1, 1]) == [(0, 0), (1, 1)]
    assert sts.one_to_one(table, [3, 1, 1], [2, 2]) == [(0, 0), (0, 0), (0, 1), (1, 1)]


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


def test_the_pairs_are_the_corpus_only_when_asked():
    own = scores("tfidf", corpus="pairs")
    assert own == scores("tfidf", corpus=None, settings=Settings(idf="pairs"))
    assert own == scores("tfidf", corpus=TEXTS) != scores("tfidf", corpus=None)
    assert scores("tfidf", corpus=None) == scores("tfidf", corpus="glosses")


@pytest.mark.parametrize("measure", ["svsm", "tfidf", "mihalcea", "li", "walk", "soft"])
def test_a_name_that_the_corpus_lacks_counts(measure):
    a = "Xqzt met Vrrp."
    same, one, neither = scores(
        measure, [(a, a), (a, "Xqzt met Bnnk."), (a, "Jjkl met Bnnk.")], corpus=None
    )
    assert same == pytest.approx(1) and same > one > neither


@pytest.mark.parametrize(("name", "split"), [("sample", None), ("msrp", "train"), ("stsb", "dev")])
def test_a_benchmarks_corpus_gives_one_pair_its_score_in_the_set(request, name, split):
    if name != "sample":
        request.getfixturevalue("data")
    pairs, corpus = load_pairs(name, split), benchmark_corpus(name, split, Settings(idf="pairs"))
    alone = stsim.similarity(*pairs.loc[1, ["text1", "text2"]], "svsm", corpus=corpus)
    assert alone == pytest.approx(scores("svsm", pairs)[1]) and alone > 0
    assert benchmark_corpus(name, split) == (corpus if name == "msrp" else None)
    assert benchmark_corpus(name, split, Settings(idf="outside")) is None


def test_a_corpus_is_indexed_once_for_many_calls(monkeypatch):
    built, build = [], Index.of
    monkeypatch.setattr(Index, "of", lambda *given: built.append(1) or build(*given))
    for pair in PAIRS:
        stsim.similarity(*pair, "tfidf", corpus=[*TEXTS, "Indexed here alone."])
    assert len(built) == 1


def test_a_percentile_and_a_threshold_belong_to_a_corpus():
    (usual,), (given,) = (Comparison(*PAIRS[0], corpus=c).rows(["svsm"]) for c in (None, TEXTS))
    assert usual.scores[0].percentile is not None and given.scores[0].percentile is None
    assert (usual.measure.threshold, given.measure.threshold) == (0.37, 0.7)


@pytest.mark.parametrize("measure", ["svsm", "sts", "li", "mihalcea", "mihalcea:pmi"])
def test_the_longest_texts_need_little_memory(measure):
    draw, settings = np.random.default_rng(0), Settings(check_language=False)
    pairs = [
        [" ".join(map(str, draw.integers(n, size=2500)))[:5000] for _ in "ab"]
        for n in (10, 1000, 1000)
    ]
    scores(measure, corpus=None)  # which loads what stays loaded
    tracemalloc.start()
    try:
        scores(measure, pairs, corpus=None, settings=settings)
        assert tracemalloc.get_traced_memory()[1] < 100 << 20
    finally:
        tracemalloc.stop()


def test_the_stemmer_in_python_agrees_with_the_one_in_use():
    """Where PyStemmer has no wheel, the same stems must come from snowballstemmer itself."""
    some = sorted(glosses.gloss_index(False).ids)[::20]
    assert EnglishStemmer().stemWords(some) == stemmer("english").stemWords(some)


def test_lsa_is_the_same_everywhere():
    assert association(associations.lsa, "doctor", "nurse") == pytest.approx(0.386, abs=1e-3)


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
        stsim.similarity("Haus", "Haus", "svsm", corpus="glosses", settings=german)


def accuracy(pairs, measure, threshold):
    ours = np.array(scores(measure, pairs))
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
        assert blend_features._in_order(a, b) == subsequence(a, b)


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
    graded, binary = load_pairs("stsb", "dev")[::4], load_pairs("msrp", "test")[::6]
    ours = stsim.score_pairs(graded, ["embedding", "alignment"])
    plain, aligned = (correlation(ours[m].values, graded["label"].values, "spearman") for m in ours)
    assert aligned.value > plain.value + 0.01 > 0.85
    ours = stsim.score_pairs(binary, ["embedding", "blend:quick"])
    plain, blended = (auc(ours[m].values, binary["label"].values) for m in ours)
    assert blended.value > plain.value + 0.04 > 0.7


def test_the_compare_command_says_why_a_score_is_missing_or_0(capsys):
    texts = "El banco está cerca del río.", "El banco está lejos de la casa grande."
    assert main(["compare", *texts, "--measure", "li", "--measure", "dice", "--json"]) == 0
    li, dice = json.loads(capsys.readouterr().out)
    assert (li["score"], li["note"]) == (None, "not English") and dice["score"] > 0
    assert main(["compare", *texts, "--measure", "li"]) == 1
    assert "not English" in capsys.readouterr().err
    assert main(["compare", "a dog", "?!", "--measure", "dice"]) == 0
    assert "text 2 has no words" in capsys.readouterr().out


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
    assert stsim.similarity("bank", "banks", "mihalcea:path-chosen", overrides=overrides) < 0.2
