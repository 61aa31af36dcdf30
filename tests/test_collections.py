"""Collections by function and by command: the same scores as `similarity`, and sound groups."""

import csv
import io
import subprocess
import sys
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import normalized_mutual_info_score as nmi

import stsim_core as stsim
from stsim_core import MEASURES, Settings, StsimError
from stsim_core.collections import collection_study, nearest_texts, score_blocks
from stsim_core.collections.agreement import agreement
from stsim_core.collections.collection_study import CollectionStudy
from stsim_core.collections.moves import moves
from stsim_core.corpora.text_rows import TextCollection, load_collection
from stsim_core.evaluation.systems import system
from stsim_core.measures import union_set_matrix

pytestmark = pytest.mark.filterwarnings("ignore:No scores for what")

SAMPLE = load_collection("sample")
SPANISH = "El banco está cerca del río."
ODD = [
    "A dog bit the cat.",
    "",
    "Who is it?",
    SPANISH,
    "!!!",
    "The wolf xqzt ran to a bank",
    "xqzt",
]
ODD += ["help", "dog dog cats", "good purple money", "The hot dog isn't hot.", "A dog bit the cat."]
SETTINGS = [
    Settings(),
    Settings(drop="dog help", scaling="normalise", multiwords=True, use_pos=True, ic="semcor"),
    Settings(stop_list="none", stemming=False, check_language=False, window=1),
    Settings(language="spanish"),
]
WITH_MATRIX = [each for each in MEASURES.spellings() if MEASURES[each].matrix]
PETS = ["My dog barks.", "Dogs bark at night.", "The dog barked at a cat."]
PRICES = ["Prices rose again.", "High prices hurt.", "The price rose."]


@pytest.fixture
def usable(request):
    def check(measure):
        if MEASURES[measure].needs_model:
            request.getfixturevalue("model")

    return check


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a few texts take the paths of very many."""
    monkeypatch.setattr(score_blocks, "_CELLS", 1)
    monkeypatch.setattr(score_blocks, "_FEWEST_ROWS", 5)
    monkeypatch.setattr(union_set_matrix, "_CELLS", 900)
    shares = lambda rows, seconds: [slice(at, at + 17) for at in range(0, rows, 17)]  # noqa: E731
    monkeypatch.setattr(collection_study, "_shares", shares)


def pair_by_pair(texts, measure, **options):
    pairs = [(a, b) for a in texts for b in texts]
    scores = stsim.score_pairs(pairs, [measure], warn=False, **options)
    return scores.to_numpy().reshape(len(texts), -1)


def rows_of(printed):
    return list(csv.DictReader(io.StringIO(printed.out)))


@pytest.mark.parametrize("measure", WITH_MATRIX)
def test_a_matrix_form_equals_the_pairs(measure, usable, small_blocks):
    usable(measure)
    for settings in SETTINGS:
        found = stsim.similarity_matrix(ODD, measure, settings=settings)
        np.testing.assert_allclose(found, pair_by_pair(ODD, measure, settings=settings), atol=1e-6)


def test_the_matrix_follows_the_sense_method(method):
    texts = [*SAMPLE.texts[:4], "Who is it?"]
    expected = [[stsim.similarity(a, b, "lin", method) for b in texts] for a in texts]
    np.testing.assert_allclose(stsim.similarity_matrix(texts, "lin", method), expected, atol=1e-6)


def test_idf_from_the_pairs_is_idf_from_the_collection():
    found = stsim.similarity_matrix(ODD, "tfidf", settings=Settings(idf="pairs"))
    np.testing.assert_allclose(found, pair_by_pair(ODD, "tfidf", corpus=ODD), atol=1e-6)


@pytest.mark.parametrize("measure", [each.name for each in MEASURES if not each.matrix])
def test_every_other_measure_works(measure, usable):
    usable(measure)
    texts = [PETS[0], "", SPANISH, PRICES[0], PETS[1]]
    expected = pair_by_pair(texts, measure)
    np.testing.assert_allclose(stsim.similarity_matrix(texts, measure), expected, atol=1e-6)
    assert stsim.cluster(texts, 2, measure).cluster.max() == 1


@pytest.mark.parametrize("measure", ["lin", "dice", "li"])
def test_nearest_is_the_top_of_the_matrix(measure, small_blocks):
    texts, queries = [*SAMPLE.texts[:45], *ODD], ["Who is it?", "A dog bit the cat.", SPANISH, ""]
    matrix = stsim.similarity_matrix([*queries, *texts], measure)[:4, 4:]
    found = stsim.nearest(queries, texts, 7, measure)
    for query, scores in enumerate(matrix):
        best = [i for i in np.argsort(-scores, kind="stable") if not np.isnan(scores[i])][:7]
        own = found[found["query"] == query]
        assert list(own["index"]) == best
        assert list(own["rank"]) == list(range(1, len(best) + 1))
        np.testing.assert_allclose(own["score"], scores[best], atol=1e-6)


@pytest.mark.parametrize(("measure", "threshold"), [("wup", 0.6), ("tfidf", 0.2), ("lin", 1)])
def test_duplicates_are_all_the_pairs_that_reach_the_threshold(measure, threshold, small_blocks):
    from scipy.sparse.csgraph import connected_components

    texts = [*SAMPLE.texts, *ODD, *(f"A dog bit the cat{'!' * n}" for n in range(30)), *ODD]
    matrix = stsim.similarity_matrix(texts, measure)
    reached = np.triu(matrix >= threshold - 1e-6, 1)
    found = stsim.duplicates(texts, threshold, measure)
    assert sorted(zip(found.index1, found.index2, strict=True)) == [
        *zip(*reached.nonzero(), strict=True)
    ]
    np.testing.assert_allclose(found.score, matrix[found.index1, found.index2], atol=1e-6)
    assert found.score.is_monotonic_decreasing

    study = CollectionStudy(TextCollection(texts), system(measure, "gloss-context"))
    groups, chained = study.duplicate_groups(threshold), connected_components(reached)[1]
    assert list(groups >= 0) == list(np.bincount(chained)[chained] > 1)
    assert nmi(groups[groups >= 0], chained[groups >= 0]) == pytest.approx(1)


def test_a_function_may_be_lopsided_and_on_any_scale():
    def shorter_first(a, b):
        return len(b) - len(a)

    texts = ["a long text", "tiny", "the longest text", "tiny"]
    assert stsim.similarity_matrix(texts, shorter_first)[0].tolist() == [0, -7, 5, -7]
    found = stsim.duplicates(texts, 0, shorter_first)
    assert found.values.tolist() == [[1, 2, 12], [0, 2, 5], [1, 3, 0]]

    def closeness(a, b):
        return -abs(len(a) - len(b))

    words = ["a" * size for size in (1, 2, 3, 4, 30, 31, 32, 33)]
    assert list(stsim.cluster(words, 2, closeness).cluster) == [0] * 4 + [1] * 4


def test_a_large_collection_is_shortlisted_and_says_so(monkeypatch):
    monkeypatch.setattr(collection_study, "_RERANKING_SECONDS", 0)
    with pytest.warns(UserWarning, match="reranks a shortlist.*30 nearest under Tf-idf"):
        found = stsim.nearest("The jury found him guilty.", SAMPLE.texts, 1, "mihalcea")
    assert SAMPLE.texts[found["index"][0]] == "The jury found the defendant guilty."
    with pytest.warns(UserWarning, match="drawn at random"):
        assert nmi(SAMPLE.labels, stsim.cluster(SAMPLE.texts, 8, "random").cluster) < 0.3


def test_clusters_keep_and_mark_every_row():
    texts = pd.Series([*PETS, *PRICES, None, SPANISH, PETS[0], "?!"], index=list("abcdefghij"))
    found = stsim.cluster(texts, measure="path", senses="first-sense")
    assert list(found.index) == list(texts.index)
    assert list(found.cluster) == [0, 0, 0, 1, 1, 1, -1, -1, 0, -1]
    assert list(found.note[6:]) == ["empty", "not English", "repeated", "no words"]
    assert found.name["a"].startswith(("dog (dog.n.01)", "barks (bark.n.01)"))
    assert list(found.cluster[found.typical]) == [0, 1]


@pytest.mark.parametrize("texts", [[], [""], ["one"], ["a cat"] * 3, ["cat", "sun", "law", "tea"]])
def test_the_smallest_collections(texts):
    assert len(stsim.cluster(texts, measure="tfidf")) == len(texts)
    assert stsim.similarity_matrix(texts).shape == (len(texts), len(texts))
    assert len(stsim.nearest("cat", texts, 9, "tfidf")) == len(texts)
    repeats = [(i, j) for i, j in combinations(range(len(texts)), 2) if texts[i] == texts[j]]
    assert len(stsim.duplicates(texts, measure="tfidf")) == len(repeats)


@pytest.mark.parametrize("count", [1, 2, 11, 40, 96])
def test_there_are_as_many_clusters_as_asked_for(count):
    assert set(stsim.cluster(SAMPLE.texts, count, "dice").cluster) == {-1, *range(count)}


def test_the_default_is_the_best_installed(model, monkeypatch):
    found = stsim.cluster(SAMPLE.texts)
    assert found.cluster.max() == 7
    assert nmi(SAMPLE.labels, found.cluster) > 0.9
    monkeypatch.setattr(stsim.neural, "ready", lambda: False)
    assert stsim.cluster(SAMPLE.texts).equals(stsim.cluster(SAMPLE.texts, measure="tfidf"))


def test_banking77_without_the_encoder(data):
    study = CollectionStudy(load_collection("banking77"), system("tfidf"))
    assert agreement(study, 77).nmi > 0.68


def test_agreement_and_moves():
    texts = TextCollection([*PETS, *PRICES, "Cats purr."], [*"ppprrp", ""])
    study = CollectionStudy(texts, system("tfidf"))
    by_row = study.clusters(2).by_row
    assert agreement(study, 2).nmi == pytest.approx(nmi(texts.labels[:6], by_row[:6]))
    assert agreement(study, 2).nearest < 5 / 6  # the wrong label, and whoever is nearest to it

    before = CollectionStudy(SAMPLE, system("svsm"))
    now = before.under(system("dice"))
    assert not len(moves(before, before, 8).rows)
    moved = moves(before, now, 8)
    stayed = np.setdiff1d(np.arange(len(SAMPLE)), moved.rows)
    assert 0 < len(moved.rows) < len(SAMPLE)
    assert nmi(*(each.clusters(8).by_row[stayed] for each in (before, now))) == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: stsim.cluster("one text"), "as a list"),
        (lambda: stsim.cluster(pd.DataFrame({"text": PETS})), "one column"),
        (lambda: stsim.cluster([*PETS, [7]]), "Text 3 must be a string"),
        (lambda: stsim.cluster(PETS, 4, "dice"), "Ask for at most 3"),
        (lambda: stsim.cluster(PETS, 0), "whole number"),
        (lambda: stsim.nearest("dog", PETS, k=1.5), "whole number"),
        (lambda: stsim.duplicates(PETS, "lin"), "must be a number"),
        (lambda: stsim.duplicates(PETS, float("nan"), "dice"), "must be a number"),
        (lambda: stsim.duplicates(["cat"] * 4000, measure="dice"), "More than 5,000,000 pairs"),
        (lambda: stsim.similarity_matrix(["cat"] * 50_000), "20.0 GB"),
    ],
)
def test_wrong_calls_say_what_to_do(call, said):
    with pytest.raises(StsimError, match=said):
        call()


def test_groups_need_no_list_of_their_pairs(monkeypatch, small_blocks):
    monkeypatch.setattr(nearest_texts, "MOST_PAIRS", 3_000)
    texts = TextCollection([f"cat{'!' * n}" for n in range(100)])
    assert set(CollectionStudy(texts, system("dice")).duplicate_groups(0.9)) == {0}


@pytest.fixture
def own(tmp_path):
    texts = [*PETS, "=1+1 prices", *PRICES, "", PETS[0]]
    frame = pd.DataFrame({"cluster": range(9), "said": texts, "topic": [*"pppmmmm", "", "p"]})
    frame.to_csv(path := tmp_path / "own.csv", index=False, sep=";")
    return path


def test_cluster_keeps_the_columns_and_reads_its_own_file(run, own):
    printed = run("cluster", own, "--measure", "tfidf", "--clusters", 2)
    rows = rows_of(printed)
    assert [row["cluster"] for row in rows] == list("012345678")
    assert [row["cluster (2)"] for row in rows] == [*"0001111", "", "0"]
    assert [row["stsim note"] for row in rows[-2:]] == ["empty", "repeated"]
    assert rows[3]["said"] == "'=1+1 prices"
    assert "NMI 100.0" in printed.err
    own.write_text(printed.out, "utf-8")
    again = rows_of(run("duplicates", own, "--measure", "dice", "--threshold", 1))
    assert [row["said"] for row in again] == [row["said"] for row in rows]
    assert [row["duplicate group (2)"] for row in again] == ["0", "", "", "", "1", "", "1", "", "0"]


def test_search_lists_each_measure(run, own):
    measures = "--measure", "dice", "--measure", "lin"
    rows = rows_of(run("search", own, "barking dogs", "-k", 2, *measures))
    assert [(row["measure"], row["rank"]) for row in rows] == [
        (measure, rank) for measure in ("dice", "lin gloss-context") for rank in "12"
    ]
    assert float(rows[2]["score"]) == pytest.approx(
        stsim.similarity("barking dogs", rows[2]["said"])
    )
    assert "not English" in run("search", own, SPANISH, "--measure", "lin", status=1).err


def test_the_table_has_each_measure_with_and_without_wsi(run, own):
    printed = run("cluster", own, "--evaluate", "--measure", "lin", "--measure", "tfidf").out
    assert all(row in printed for row in ("Lin with WSI", "Lin without WSI", "Tf-idf"))
    assert "column of labels" in run("cluster", own, "--evaluate", "--no-label", status=1).err


def test_a_plug_in_serves_the_commands(run, own, tmp_path):
    code = "import stsim_core\n@stsim_core.measure\ndef ends(a, b): return a[-2:] == b[-2:]"
    (plugin := tmp_path / "mine.py").write_text(code)
    rows = rows_of(run("duplicates", own, "--plugin", plugin))
    assert [row["duplicate group"] for row in rows] == ["1", "0", "0", "", "", "0", "", "", "1"]
    plugin.write_text("def last(word, text, candidates): return candidates[-1]")
    assert rows_of(run("search", own, "dog", "--plugin", plugin))[0]["measure"] == "lin last"
    table = run("cluster", own, "--evaluate", "--measure", "lin", "--plugin", plugin).out
    assert all(row in table for row in ("last", "Lin without WSI"))


def test_a_number_among_the_texts_is_a_text():
    found = stsim.cluster(pd.Series([*PETS, 42, np.nan]), measure="dice")
    assert list(found.text[3:]) == ["42", ""]


def test_every_run_is_the_same_and_only_clustering_loads_scikit_learn(monkeypatch):
    code = """import sys
from stsim_core.cli import main
main(["duplicates", "sample", "--measure", "dice"])
assert "sklearn" not in sys.modules
main(["cluster", "sample", "--measure", "lin"])"""
    printed = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        printed.add(
            subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
        )
    assert len(printed) == 1
